use std::path::{Path, PathBuf};

use clap::Args;
use flipdeck::Summary;
use flipdeck_app::questions::merge;

use super::census::summary;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::input::{Source, Sources};
use crate::output::Output;
use crate::plot;

/// Put the shards of a census together
#[derive(Args)]
#[command(after_help = "Example:
  flipdeck census --cards 30 --shard 0/2 --format json > 0.json
  flipdeck census --cards 30 --shard 1/2 --format json > 1.json
  flipdeck merge 0.json 1.json")]
pub(crate) struct MergeArgs {
    /// The saved output of `census --shard`, in any order; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Draw the distribution
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl MergeArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let shards = self.files.iter().flat_map(|path| match read(path, Sources::new(context)) {
            Ok(shards) => shards.into_iter().map(Ok).collect(),
            Err(failure) => vec![Err(failure)],
        });
        summary::write(&merge(shards)??, self.plot.as_deref(), out)
    }
}

/// The summaries of a file, each with the file's name.
fn read(path: &Path, sources: Sources) -> Outcome<Vec<(String, Summary)>> {
    let Source { name, reader } = sources.open(path)?;
    let summaries = Summary::read(reader).map_err(|error| Failure::at(&name, error))?;
    Ok(summaries.into_iter().map(|summary| (name.clone(), summary)).collect())
}
