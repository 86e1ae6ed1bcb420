//! Censuses, their shards, and the statistics of rows.

use std::path::{Path, PathBuf};

use flipdeck::internal::{self, CensusOptions, Heading, SampleOptions};
use flipdeck::{Filter, Hardest, OddCounts, Sample, Stats, Summary};
use pyo3::prelude::*;
use serde::Serialize;

use crate::board;
use crate::error::{invalid, raise, raise_in_file, resource_name};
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
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `census`")]
    fn new(
        solver: Py<Solver>,
        cards: Option<Arg>,
        board: Option<Arg>,
        orders: bool,
        chance: bool,
        shard: Option<Arg>,
        shard_format: Option<Arg>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let board = board::or_row(board)?;
        solver.get().solver.engine_for(&board).map_err(raise)?;
        let cards = optional("cards", cards)?;
        let shard = shard.map(|shard| text("shard", shard)?.parse().map_err(raise)).transpose()?;
        let shard_format: Option<u64> = optional("shard_format", shard_format)?;
        let shard_format =
            shard_format.map(|number| number.to_string().parse().map_err(raise)).transpose()?;
        let options = CensusOptions { cards, orders, chance, shard, shard_format, checkpoint };
        Ok(Self { census: options.census(board).map_err(raise)?, solver })
    }

    /// The summary, as JSON.
    fn run(&self, py: Python) -> PyResult<String> {
        to_json(&self.solver.get().run(py, |solver| solver.census(&self.census))?)
    }

    fn records(&self, py: Python, only: Option<Arg>) -> PyResult<Stream> {
        let ((filter, pace), solver) = (filter(only)?, self.solver.get());
        let records = solver.run(py, |solver| solver.records(&self.census, filter))?;
        Ok(Stream::new(records, Item::Record, pace, &solver.monitor))
    }

    /// Refuses a summary from `path` that is not the result of this census.
    fn check(&self, path: PathBuf, summary: &str) -> PyResult<()> {
        let checked = self.solver.get().solver.check_summary(&self.census, &parse(summary)?);
        checked.map_err(|error| raise_in_file(error, &path))
    }
}

fn filter(only: Option<Arg>) -> PyResult<(Filter, Pace)> {
    let filter = only.map(|only| text("only", only)?.parse().map_err(raise)).transpose()?.unwrap_or_default();
    Ok((filter, if filter == Filter::LostDespiteParity { Pace::Sparse } else { Pace::Steady }))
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
struct SampleRecord<'a> {
    #[serde(flatten)]
    heading: &'a Heading,
    seed: u64,
    #[serde(flatten)]
    sample: Sample,
}

/// A sample that has not been drawn.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Sampling {
    sampling: flipdeck::Sampling,
    heading: Heading,
    seed: u64,
    max_islands: Option<u64>,
    solver: Py<Solver>,
}

impl Sampling {
    fn limited(&self, solver: &flipdeck::Solver) -> flipdeck::Solver {
        self.max_islands.into_iter().fold(solver.clone(), flipdeck::Solver::with_max_islands)
    }
}

#[pymethods]
impl Sampling {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `census`")]
    fn new(
        solver: Py<Solver>,
        cards: Option<Arg>,
        board: Option<Arg>,
        orders: bool,
        chance: bool,
        deals: Arg,
        seed: Arg,
        max_islands: Option<Arg>,
    ) -> PyResult<Self> {
        let (board, cards) = (board::or_row(board)?, optional("cards", cards)?);
        let (deals, seed) = (whole("sample", deals)?, whole("seed", seed)?);
        let max_islands = optional("max_islands", max_islands)?;
        let sampling =
            SampleOptions { cards, deals, seed, orders, chance }.sampling(board.clone()).map_err(raise)?;
        let heading = Heading::new(&solver.get().solver, &board, cards, None).map_err(raise)?;
        Ok(Self { sampling, heading, seed, max_islands, solver })
    }

    /// The sample as JSON, and the budget that ran out, if one did.
    fn run(&self, py: Python) -> PyResult<(String, Option<&'static str>)> {
        let sample = self.solver.get().run(py, |solver| self.limited(solver).sample_with(&self.sampling))?;
        let spent = sample.spent.map(resource_name);
        Ok((to_json(&SampleRecord { heading: &self.heading, seed: self.seed, sample })?, spent))
    }

    fn records(&self, py: Python, only: Option<Arg>) -> PyResult<Stream> {
        let ((filter, pace), solver) = (filter(only)?, self.solver.get());
        let deals = solver.run(py, |solver| self.limited(solver).sampled_deals(&self.sampling, filter))?;
        Ok(Stream::new(deals, Item::Sampled, pace, &solver.monitor))
    }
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

#[derive(Serialize)]
struct StatsRecord {
    #[serde(flatten)]
    stats: Stats,
    #[serde(flatten)]
    odd: Option<OddCounts>,
    hardest: Option<Hardest>,
}

/// The statistics of a row, as JSON.
#[pyfunction]
pub(crate) fn stats(py: Python, cards: Arg, hardest: bool, odd: bool) -> PyResult<String> {
    let cards = whole("cards", cards)?;
    let work = || {
        let stats = Stats::of_row(cards)?;
        let odd = odd.then(|| stats.odd_counts()).transpose()?;
        Ok(StatsRecord { stats, odd, hardest: hardest.then(|| Hardest::of_row(cards)).transpose()? })
    };
    to_json(&py.detach(work).map_err(raise)?)
}
