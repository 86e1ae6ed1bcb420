//! The files of `--plot`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use flipdeck::internal::{Load, check_size};
use flipdeck::{Deal, Error, Picture, Solver};
use flipdeck_charts::Chart;

use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome};
use crate::input::Deals;
use crate::output::Output;
use crate::values::shell_word;

/// The value of `--plot`. It is checked before the work starts, which may take hours.
pub(crate) fn svg_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err("plots are SVG, so the name has to end in .svg".to_owned());
    }
    if !folder_of(&path).is_dir() {
        return Err("its folder does not exist".to_owned());
    }
    Ok(path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces the file atomically. The chart names the command that made it.
/// The result is written first, so that a failure to draw it cannot cost it.
pub(crate) fn save_chart(chart: &Chart, path: &Path, out: &mut Output) -> Outcome<()> {
    out.outlive_reader();
    out.flush()?;
    let svg = chart.to_svg(&command_line()).map_err(|error| Failure::at(path.display(), error))?;
    flipdeck::internal::replace_file(path, svg.as_bytes()).map_err(|error| Failure::at(path.display(), error))
}

pub(crate) fn refusal(error: Error) -> Failure {
    match error {
        Error::Invalid(cause) => Failure::at("--plot", cause),
        error => error.into(),
    }
}

/// What `--plot` asks of `solve` or `analyze`: the picture of one deal, or a sheet for a batch.
#[derive(Clone)]
pub(crate) struct Plot {
    path: PathBuf,
    by_name: bool,
    gathered: Arc<Mutex<Gathered>>,
}

#[derive(Default)]
struct Gathered {
    pictures: Vec<Picture>,
    load: Load,
    /// The first picture that could not be drawn. The answers go on without the sheet.
    fault: Option<Error>,
}

impl Plot {
    pub(crate) fn new(path: &Path, by_name: bool) -> Self {
        Self { path: path.to_owned(), by_name, gathered: Arc::default() }
    }

    /// Takes the picture of the next deal.
    pub(crate) fn add(&self, deal: &Deal, draw: impl FnOnce() -> Result<Picture, Error>) {
        let mut gathered = self.gathered.lock().unwrap_or_else(PoisonError::into_inner);
        if gathered.fault.is_none() {
            match gathered.load.add(deal, 1).and_then(|()| draw()) {
                Ok(picture) => gathered.pictures.push(picture),
                Err(error) => gathered.fault = Some(error),
            }
        }
    }

    /// Runs a question that adds to a clone of this. The plot comes last, so that a failure to draw it cannot cost the
    /// answers.
    pub(crate) fn run(
        &self,
        question: impl Question,
        deals: Deals,
        solver: &Solver,
        out: &mut Output,
    ) -> Outcome {
        let is_batch = match &deals {
            Deals::One(deal) => check_size(deal, 1).map(|()| false).map_err(refusal)?,
            Deals::Batch(..) => true,
        };
        out.outlive_reader();
        let outcome = batch::run(question, deals, solver, out);
        if matches!(outcome, Ok(_) | Err(Failure::Unknown(_))) {
            out.flush()?;
            self.save(is_batch).map_err(refusal)?;
        }
        outcome
    }

    fn save(&self, is_batch: bool) -> Result<(), Error> {
        let Gathered { mut pictures, fault, .. } =
            std::mem::take(&mut *self.gathered.lock().unwrap_or_else(PoisonError::into_inner));
        fault.map_or(Ok(()), Err)?;
        let picture = match pictures.pop_if(|_| !is_batch) {
            Some(only) => only,
            None => Picture::sheet(pictures)?,
        };
        if self.by_name { picture.with_names() } else { picture }.save(&self.path)
    }
}

fn command_line() -> String {
    let quoted = |word: std::ffi::OsString| format!(" {}", shell_word(&word.to_string_lossy()));
    std::iter::once("flipdeck".to_owned()).chain(std::env::args_os().skip(1).map(quoted)).collect()
}
