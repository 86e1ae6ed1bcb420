//! The files of `--plot`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flipdeck::{Error, Picture, Sheet};
use flipdeck_app::charts::Chart;
use flipdeck_runtime::replace_file;

use crate::failure::{Failure, Outcome};
use crate::input::Deals;
use crate::output::Output;
use crate::signals;
use crate::values::shell_word;

/// The value of `--plot`. It is checked before the work starts, which may take hours.
pub(crate) fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = flipdeck_app::svg_path(Path::new(text))?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if folder.is_none_or(Path::is_dir) { Ok(path) } else { Err("its folder does not exist") }
}

/// The chart names the command that made it.
pub(crate) fn save_chart(chart: &Chart, path: &Path, out: &mut Output) -> Outcome<()> {
    save(|| chart.to_svg(&command_line()).map_err(refusal), path, out)
}

/// Replaces the file atomically. The answer is written first, so that a failure to draw it cannot cost it.
pub(crate) fn save(svg: impl FnOnce() -> Outcome<String>, path: &Path, out: &mut Output) -> Outcome<()> {
    static IS_STOPPED: AtomicBool = AtomicBool::new(false);
    out.outlive_reader();
    out.flush()?;
    let svg = svg()?;
    // An end between the draft and its renaming would leave the draft behind.
    _ = signals::on_stop(|| IS_STOPPED.store(true, Ordering::Relaxed));
    replace_file(path, svg.as_bytes()).map_err(|error| Failure::at(path.display(), error))?;
    if IS_STOPPED.load(Ordering::Relaxed) { Err(Error::Cancelled.into()) } else { Ok(()) }
}

pub(crate) fn refusal(error: impl Into<Failure>) -> Failure {
    match error.into() {
        Failure::BadInput(cause) => Failure::at("--plot", cause),
        failure => failure,
    }
}

/// What `--plot` asks of `solve` or `analyze`: the picture of one deal, or a sheet for a batch.
#[derive(Clone)]
pub(crate) struct Plot {
    path: PathBuf,
    drawn: Arc<Mutex<Drawn>>,
}

enum Drawn {
    One(Option<Picture>),
    Sheet(Sheet),
    /// A picture could not be drawn. The answers go on without the plot.
    Failed(flipdeck_app::Error),
}

impl Plot {
    /// Refuses a single deal that is too large to draw `frames` times.
    pub(crate) fn new(path: &Path, deals: &Deals, frames: usize, out: &mut Output) -> Outcome<Self> {
        let drawn = match deals {
            Deals::One(deal) => {
                Picture::check_size(deal, frames).map(|()| Drawn::One(None)).map_err(refusal)?
            }
            Deals::Batch(..) => Drawn::Sheet(Sheet::new()),
        };
        out.outlive_reader();
        Ok(Self { path: path.to_owned(), drawn: Arc::new(drawn.into()) })
    }

    fn drawn(&self) -> MutexGuard<'_, Drawn> {
        self.drawn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the picture of the next deal.
    pub(crate) fn add(&self, draw: impl FnOnce() -> Result<Picture, flipdeck_app::Error>) {
        let mut drawn = self.drawn();
        let added = match &mut *drawn {
            Drawn::One(only) => draw().map(|picture| *only = Some(picture)),
            Drawn::Sheet(sheet) => draw().and_then(|picture| Ok(sheet.add(picture)?)),
            Drawn::Failed(_) => Ok(()),
        };
        if let Err(error) = added {
            *drawn = Drawn::Failed(error);
        }
    }

    /// Leaves out the number of a bad line.
    pub(crate) fn skip(&self) {
        if let Drawn::Sheet(sheet) = &mut *self.drawn() {
            sheet.skip();
        }
    }

    pub(crate) fn save(&self, out: &mut Output) -> Outcome<()> {
        let picture = match std::mem::replace(&mut *self.drawn(), Drawn::One(None)) {
            Drawn::One(None) => return Ok(()),
            Drawn::One(Some(only)) => Ok(only),
            Drawn::Sheet(sheet) => Ok(sheet.finish()),
            Drawn::Failed(error) => Err(refusal(error)),
        };
        save(|| Ok(picture?.to_svg()), &self.path, out)
    }
}

fn command_line() -> String {
    let quoted = |word: std::ffi::OsString| format!(" {}", shell_word(&word.to_string_lossy()));
    std::iter::once("flipdeck".to_owned()).chain(std::env::args_os().skip(1).map(quoted)).collect()
}
