use std::path::{Path, PathBuf};

use clap::Args;
use flipdeck::{Summary, internal};

use crate::failure::{Failure, Outcome, Status};
use crate::input::Source;
use crate::output::Output;
use crate::output::summary;
use crate::plot;

/// Put the shards of a census together
#[derive(Args)]
#[command(after_help = "Example:
  flipdeck census --cards 30 --shard 0/2 --format json > 0.json
  flipdeck census --cards 30 --shard 1/2 --format json > 1.json
  flipdeck merge 0.json 1.json")]
pub(crate) struct Merge {
    /// The saved output of `census --shard`, in any order; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Draw the distribution
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

impl Merge {
    pub(crate) fn run(&self, out: &mut Output) -> Outcome {
        let shards = self.files.iter().flat_map(|path| match read(path) {
            Ok(shards) => shards.into_iter().map(Ok).collect(),
            Err(failure) => vec![Err(failure)],
        });
        let merged = internal::merge_as_read(shards)?;
        summary::write(&merged?, self.plot.as_deref(), out).map(|()| Status::Answered)
    }
}

/// The summaries of a file, each with the file's name.
fn read(path: &Path) -> Outcome<Vec<(String, Summary)>> {
    let Source { name, reader } = Source::open(path)?;
    let summaries = Summary::read(reader).map_err(|error| Failure::at(&name, error))?;
    Ok(summaries.into_iter().map(|summary| (name.clone(), summary)).collect())
}
