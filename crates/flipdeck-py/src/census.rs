//! Censuses, their shards, and the statistics of rows.

use std::path::{Path, PathBuf};

use flipdeck::internal::{self, CensusOptions, Heading};
use flipdeck::{Filter, Sample, Stats, Summary};
use pyo3::prelude::*;
use serde::Serialize;

use crate::board;
use crate::error::{invalid, raise, raise_in_file};
use crate::file::File;
use crate::solver::Solver;
use crate::stream::{Item, Pace, Stream};
use crate::values::{Arg, optional, text, to_json, whole};

/// A census that has been checked, and has not been run.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Census {
    census: flipdeck::Census,
    solver: Py<Solver>,
}

#[pymethods]
impl Census {
    #[new]
    fn new(
        solver: Py<Solver>,
        cards: Option<Arg>,
        board: Option<Arg>,
        orders: bool,
        chance: bool,
        shard: Option<Arg>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let board = board::or_row(board)?;
        solver.get().solver.engine_for(&board).map_err(raise)?;
        let cards = optional("cards", cards)?;
        let shard = shard.map(|shard| text("shard", shard)?.parse().map_err(raise)).transpose()?;
        let options = CensusOptions { cards, orders, chance, shard, checkpoint };
        Ok(Self { census: options.census(board).map_err(raise)?, solver })
    }

    /// The summary, as JSON.
    fn run(&self, py: Python) -> PyResult<String> {
        to_json(&self.solver.get().run(py, |solver| solver.census(&self.census))?)
    }

    fn records(&self, py: Python, only: Option<Arg>) -> PyResult<Stream> {
        let filter =
            only.map(|only| text("only", only)?.parse().map_err(raise)).transpose()?.unwrap_or_default();
        let solver = self.solver.get();
        let records = solver.run(py, |solver| solver.records(&self.census, filter))?;
        let pace = if filter == Filter::LostDespiteParity { Pace::Sparse } else { Pace::Steady };
        Ok(Stream::new(records, Item::Record, pace, &solver.monitor))
    }

    /// Refuses a summary from `path` that is not the result of this census.
    fn check(&self, path: PathBuf, summary: &str) -> PyResult<()> {
        let checked = self.solver.get().solver.check_summary(&self.census, &parse(summary)?);
        checked.map_err(|error| raise_in_file(error, &path))
    }
}

/// The summary of each census as JSON, worked out side by side.
#[pyfunction]
pub(crate) fn census_boards(solver: &Solver, censuses: Vec<PyRef<Census>>) -> Stream {
    let censuses: Vec<_> = censuses.iter().map(|one| one.census.clone()).collect();
    let item = |summary| Item::BoardSummary(Box::new(summary));
    Stream::new(solver.solver.census_boards(censuses), item, Pace::Steady, &solver.monitor)
}

fn parse(summary: &str) -> PyResult<Summary> {
    serde_json::from_str(summary).map_err(invalid)
}

#[derive(Serialize)]
struct SampleRecord {
    #[serde(flatten)]
    heading: Heading,
    seed: u64,
    #[serde(flatten)]
    sample: Sample,
}

/// An estimate in place of a census, as JSON.
#[pyfunction]
pub(crate) fn sample(
    py: Python,
    solver: &Solver,
    cards: Option<Arg>,
    board: Option<Arg>,
    deals: Arg,
    seed: Arg,
    max_islands: Option<Arg>,
) -> PyResult<String> {
    let (board, cards) = (board::or_row(board)?, optional("cards", cards)?);
    let deals = whole("sample", deals)?;
    let seed = whole("seed", seed)?;
    let max_islands = optional("max_islands", max_islands)?;
    let sample = solver.run(py, |solver| match max_islands {
        Some(islands) => solver.clone().with_max_islands(islands).sample(&board, cards, deals, seed),
        None => solver.sample(&board, cards, deals, seed),
    })?;
    let heading = Heading::new(&solver.solver, &board, cards, None).map_err(raise)?;
    to_json(&SampleRecord { heading, seed, sample })
}

/// The summaries in an open shard file, each as JSON.
#[pyfunction]
pub(crate) fn read_shards(path: PathBuf, file: Py<PyAny>) -> PyResult<Vec<String>> {
    Summary::read(File(file)).map_err(|error| raise_in_file(error, &path))?.iter().map(to_json).collect()
}

/// The census that these named summaries make up, as JSON.
#[pyfunction]
pub(crate) fn merge(shards: Arg) -> PyResult<String> {
    let read = |shard: PyResult<Bound<PyAny>>| -> PyResult<_> {
        shards.py().check_signals()?;
        let (name, summary): (PathBuf, String) = shard?.extract()?;
        Ok((Path::display(&name).to_string(), parse(&summary)?))
    };
    let merged = internal::merge_as_read(shards.try_iter()?.map(read))?;
    to_json(&merged.map_err(raise)?)
}

/// The statistics of a row, as JSON.
#[pyfunction]
pub(crate) fn stats(py: Python, cards: Arg) -> PyResult<String> {
    let cards = whole("cards", cards)?;
    to_json(&py.detach(|| Stats::of_row(cards)).map_err(raise)?)
}
