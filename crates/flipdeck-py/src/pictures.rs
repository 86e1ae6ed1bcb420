//! Pictures and charts as the text of an SVG file, and the tables of a game.

use std::path::PathBuf;

use flipdeck::internal::{self, Findings, StepStyle, Steps};
use flipdeck::{Deal, Error, Picture};
use flipdeck_charts::{Chart, SampleFigures};
use pyo3::prelude::*;

use crate::board;
use crate::error::{invalid, raise, raise_in_file};
use crate::game::Game;
use crate::values::{Arg, text};

/// What the foot of a chart names as its source.
const SOURCE: &str = concat!("flipdeck ", env!("CARGO_PKG_VERSION"));

fn to_svg(py: Python, picture: Result<Picture, Error>, game: &Game, names: bool) -> PyResult<String> {
    let picture = picture.map_err(raise)?.with_labels(game.labels(py)?.unwrap_or_default());
    let picture = if names { picture.with_names() } else { picture };
    Ok(py.detach(|| picture.to_svg()))
}

/// The game as it is, or with the moves at these positions.
#[pyfunction]
pub(crate) fn draw_game(
    py: Python,
    game: &Game,
    order: Option<Vec<usize>>,
    steps: bool,
    names: bool,
) -> PyResult<String> {
    let picture = match order {
        None => Picture::deal(game.deal()),
        Some(order) if steps => Picture::steps(game.deal(), &order),
        Some(order) => Picture::solution(game.deal(), &order),
    };
    to_svg(py, picture, game, names)
}

/// `findings` is the JSON of an analysis or a verdict.
#[pyfunction]
pub(crate) fn draw_findings(py: Python, game: &Game, findings: &str, names: bool) -> PyResult<String> {
    let findings: Findings = serde_json::from_str(findings).map_err(invalid)?;
    to_svg(py, findings.picture(game.deal()), game, names)
}

/// The sheet of the deals that a seed gave.
#[pyfunction]
pub(crate) fn draw_deals(
    py: Python,
    deals: Vec<String>,
    board: Option<Arg>,
    seed: u64,
    difficulty: Option<Arg>,
) -> PyResult<String> {
    let (board, nodes) = board.map(board::read).transpose()?.map(|read| (read.board, read.nodes)).unzip();
    let deals = deals.iter().map(|deal| Deal::parse(deal, board.as_ref()).map_err(invalid));
    let difficulty = difficulty.map(|name| text("difficulty", name)?.parse().map_err(raise)).transpose()?;
    let sheet =
        internal::sheet_of_deals(&deals.collect::<PyResult<Vec<_>>>()?, seed, difficulty).map_err(raise)?;
    let sheet = sheet.with_labels(board::labels(py, nodes.flatten().as_ref())?.unwrap_or_default());
    Ok(py.detach(|| sheet.to_svg()))
}

pub(crate) fn chart_to_svg(chart: &Chart) -> PyResult<String> {
    chart.to_svg(SOURCE).map_err(invalid)
}

#[pyfunction]
pub(crate) fn draw_summary(summary: &str) -> PyResult<String> {
    chart_to_svg(&Chart::of_summary(&serde_json::from_str(summary).map_err(invalid)?))
}

#[pyfunction]
pub(crate) fn draw_sample(sample: Arg) -> PyResult<String> {
    chart_to_svg(&Chart::of_sample(&SampleFigures {
        board: sample.getattr("board")?.extract()?,
        cards: sample.getattr("cards")?.to_string(),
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

#[pyfunction]
pub(crate) fn replace_file(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    py.detach(|| internal::replace_file(&path, text.as_bytes()))
        .map_err(|error| raise_in_file(error.into(), &path))
}

/// The table after each of the moves at these positions.
#[pyfunction]
pub(crate) fn write_steps(
    py: Python,
    game: &Game,
    order: Vec<usize>,
    names: bool,
    numbered: bool,
) -> PyResult<String> {
    let (style, mut text) = (StepStyle { names, numbered, labels: game.labels(py)? }, Vec::new());
    let mut steps = Steps::start(game.deal(), style, &mut text).map_err(raise)?;
    for position in order {
        py.check_signals()?;
        steps.remove(position, &mut text).map_err(raise)?;
    }
    Ok(String::from_utf8_lossy(&text).trim_matches('\n').to_owned())
}
