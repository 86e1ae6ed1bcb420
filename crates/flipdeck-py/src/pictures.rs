//! Pictures and charts as the text of an SVG file, and the tables of a game.

use std::path::{Path, PathBuf};

use flipdeck::{Analysis, Deal, Picture};
use flipdeck_app::charts::{Chart, SampleFigures};
use flipdeck_app::questions::{Solve, picture_of_findings};
use flipdeck_app::steps::Steps;
use pyo3::prelude::*;

use crate::board::Board;
use crate::error::{invalid, raise, raise_in_file};
use crate::puzzle::Puzzle;
use crate::values::{Arg, truth};

/// What the foot of a chart names as its source.
const SOURCE: &str = concat!("flipdeck ", env!("CARGO_PKG_VERSION"));

/// What an `Analysis` or a `Verdict` needs to draw itself.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Findings {
    deal: Deal,
    by_name: bool,
    analysis: Analysis,
}

impl Findings {
    pub(crate) fn of(puzzle: flipdeck_app::Puzzle<'_>, analysis: &Analysis) -> Self {
        Self { deal: puzzle.deal().clone(), by_name: puzzle.has_names(), analysis: analysis.clone() }
    }
}

#[pymethods]
impl Findings {
    /// From a pickle.
    #[new]
    fn new(deal: &str, board: &Board, by_name: bool, analysis: &str) -> PyResult<Self> {
        let deal = Deal::parse(deal, Some(&board.0)).map_err(invalid)?;
        Ok(Self { deal, by_name, analysis: serde_json::from_str(analysis).map_err(invalid)? })
    }

    fn __getnewargs__(&self) -> PyResult<(String, Board, bool, String)> {
        let deal = if self.deal.has_names() { self.deal.to_names() } else { self.deal.to_string() };
        let analysis = serde_json::to_string(&self.analysis).map_err(invalid)?;
        Ok((deal, Board(self.deal.board().clone()), self.by_name, analysis))
    }

    fn fits_a_picture(&self) -> bool {
        Picture::check_size(&self.deal, 1).is_ok()
    }

    fn to_svg(&self, py: Python, names: Option<Arg>) -> PyResult<String> {
        let puzzle = flipdeck_app::Puzzle::new(&self.deal, truth(names)?.unwrap_or(self.by_name));
        py.detach(|| picture_of_findings(puzzle, &self.analysis).map(|picture| picture.to_svg()))
            .map_err(raise)
    }
}

/// The deal as it is, or with these moves.
#[pyfunction]
pub(crate) fn draw_moves(py: Python, puzzle: &Puzzle, moves: Option<Arg>, steps: bool) -> PyResult<String> {
    let picture = match moves {
        Some(moves) => {
            Solve { steps }.picture_of_order(puzzle.view(), &puzzle.order_of(moves)?).map_err(raise)?
        }
        None => puzzle.view().label(Picture::deal(puzzle.deal()).map_err(raise)?),
    };
    Ok(py.detach(|| picture.to_svg()))
}

pub(crate) fn chart_to_svg(chart: &Chart) -> PyResult<String> {
    chart.to_svg(SOURCE).map_err(raise)
}

#[pyfunction]
pub(crate) fn draw_sample(sample: Arg) -> PyResult<String> {
    chart_to_svg(&Chart::of_sample(&SampleFigures {
        board: sample.getattr("board")?.extract()?,
        cards: sample.getattr("cards")?.extract()?,
        sampled: sample.getattr("sampled")?.extract()?,
        winnable: sample.getattr("winnable")?.extract()?,
        unknown: sample.getattr("unknown")?.extract()?,
        interval: sample.getattr("interval")?.extract()?,
    }))
}

#[pyfunction]
pub(crate) fn draw_rows(cards: usize) -> PyResult<String> {
    chart_to_svg(&Chart::of_rows(cards).map_err(raise)?)
}

/// The path of a plot, which is checked before the work starts.
#[pyfunction]
pub(crate) fn svg_path(path: PathBuf) -> PyResult<PathBuf> {
    flipdeck_app::svg_path(&path).map_err(invalid)
}

pub(crate) fn save(py: Python, picture: &Picture, path: &Path) -> PyResult<()> {
    py.detach(|| picture.save(path)).map_err(raise)
}

#[pyfunction]
pub(crate) fn replace_file(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| flipdeck_runtime::replace_file(&path, text.as_bytes()))
        .map_err(|error| raise_in_file(error.into(), &path))
}

/// The table after each move.
#[pyfunction]
pub(crate) fn write_steps(puzzle: &Puzzle, moves: Arg, numbered: bool) -> PyResult<String> {
    let (order, mut text) = (puzzle.order_of(moves)?, Vec::new());
    let mut steps = Steps::start(puzzle.view(), numbered, &mut text)?;
    for position in order {
        moves.py().check_signals()?;
        steps.remove(position, &mut text).map_err(raise)?;
    }
    Ok(String::from_utf8_lossy(&text).trim_matches('\n').to_owned())
}
