//! The options that every call shares, and the questions about one deal.

use std::num::NonZeroUsize;
use std::time::Duration;

use flipdeck::internal::{self, DealOptions, MAX_THREADS, SolverOptions};
use flipdeck::{Deal, Dealer, Engine, Error, Monitor};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::error::{invalid, raise, resource_name};
use crate::stream::{Item, Pace, Stream};
use crate::values::{Arg, big, optional, text, to_int, to_json, whole, wrong_type};
use crate::work::interruptibly;
use crate::{board, deal};

// Up to these numbers of cards a question takes about a millisecond at most, and stays on the calling thread.
const QUICK_SEARCH: usize = 10;
const QUICK_ROW_LIST: usize = 128;
const QUICK_ROW_COUNT: usize = 256;
const QUICK_ROW_SOLVE: usize = 1 << 18;

/// The settings of one call. Its threads end with it.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Solver {
    pub(crate) solver: flipdeck::Solver,
    pub(crate) monitor: Monitor,
    pub(crate) time_limit: Option<Duration>,
    engine: Engine,
}

impl Solver {
    /// Does work that can be long.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&flipdeck::Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        interruptibly(py, || self.monitor.cancel(), || work(&self.solver))?.map_err(raise)
    }

    /// `quick_row` is the longest row for which the formulas answer the question at once.
    fn pace(&self, deal: &Deal, quick_row: usize) -> Pace {
        let is_formula = self.solver.engine_for(deal.board()).is_ok_and(|engine| engine == Engine::Formula);
        // The decomposition of a small board can be wide.
        if deal.len() <= QUICK_SEARCH && self.engine != Engine::Treewidth
            || is_formula && deal.len() <= quick_row
        {
            Pace::Quick
        } else {
            Pace::Steady
        }
    }

    fn ask<T: Send>(
        &self,
        py: Python,
        pace: Pace,
        work: impl FnOnce(&flipdeck::Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if pace == Pace::Quick { work(&self.solver).map_err(raise) } else { self.run(py, work) }
    }
}

fn number(name: &str, expected: &str, value: Arg) -> PyResult<f64> {
    let number = value.extract::<f64>().ok().filter(|_| !value.is_instance_of::<PyBool>());
    number.ok_or_else(|| wrong_type(name, expected, value))
}

fn seconds(value: Arg) -> PyResult<Duration> {
    match number("time_limit", "a number of seconds", value)? {
        seconds @ 0.0.. => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err(invalid("time_limit must be 0 seconds or more")),
    }
}

fn bytes(value: Arg) -> PyResult<u64> {
    let bytes = match value.cast::<PyString>() {
        Ok(size) => flipdeck_text::byte_size(size.to_str()?),
        Err(_) => {
            Some(whole("memory_limit", value)?).filter(|&bytes| bytes > 0).ok_or("give at least 1 byte")
        }
    };
    bytes.map_err(|fix| invalid(format!("memory_limit: {fix}")))
}

fn thread_count(value: Arg) -> PyResult<NonZeroUsize> {
    let threads = internal::threads(whole("threads", value)?);
    threads.ok_or_else(|| invalid(format!("threads must be from 1 to {MAX_THREADS}")))
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        engine: Arg,
        threads: Option<Arg>,
        time_limit: Option<Arg>,
        memory_limit: Option<Arg>,
    ) -> PyResult<Self> {
        let (monitor, time_limit) = (Monitor::new(), time_limit.map(seconds).transpose()?);
        let engine = text("engine", engine)?.parse().map_err(raise)?;
        let options = SolverOptions {
            engine,
            threads: threads.map(thread_count).transpose()?,
            time_limit,
            memory_limit: memory_limit.map(bytes).transpose()?,
        };
        let solver = options.solver().with_monitor(monitor.clone());
        Ok(Self { solver, monitor, time_limit, engine })
    }

    /// In bytes.
    fn memory_limit(&self) -> u64 {
        self.solver.memory_limit()
    }

    fn solve(&self, py: Python, deal: Arg, board: Option<Arg>) -> PyResult<Option<Vec<usize>>> {
        let deal = deal::read(deal, board)?;
        self.ask(py, self.pace(&deal, QUICK_ROW_SOLVE), |solver| solver.solve(&deal))
    }

    fn count<'py>(&self, py: Python<'py>, deal: Arg, board: Option<Arg>) -> PyResult<Bound<'py, PyAny>> {
        let deal = deal::read(deal, board)?;
        to_int(py, &self.ask(py, self.pace(&deal, QUICK_ROW_COUNT), |solver| solver.count(&deal))?)
    }

    /// The figures of an estimate as JSON, its sentence, and the budget that ran out, if one did.
    fn estimate(
        &self,
        py: Python,
        deal: Arg,
        board: Option<Arg>,
        of: Arg,
        error: Arg,
        seed: Arg,
    ) -> PyResult<(String, String, Option<&'static str>)> {
        let (deal, of) = (deal::read(deal, board)?, text("of", of)?.parse().map_err(raise)?);
        let (error, seed) = (number("error", "a percentage", error)?, whole("seed", seed)?);
        let estimate = self.run(py, |solver| solver.estimate(&deal, of, error, seed))?;
        let figures = (deal.to_string(), estimate.log10, estimate.interval, estimate.is_exact());
        Ok((to_json(&figures)?, estimate.to_string(), estimate.spent.map(resource_name)))
    }

    /// The deal as bits, its analysis as JSON, and the budget that ran out, if one did.
    fn analyze(
        &self,
        py: Python,
        deal: Arg,
        board: Option<Arg>,
    ) -> PyResult<(String, String, Option<&'static str>)> {
        let deal = deal::read(deal, board)?;
        let analysis = self.ask(py, self.pace(&deal, 0), |solver| solver.analyze(&deal))?;
        Ok((deal.to_string(), to_json(&analysis)?, analysis.spent.map(resource_name)))
    }

    /// The deal as bits, and its verdict as JSON.
    fn verdict(&self, py: Python, deal: Arg, board: Option<Arg>) -> PyResult<(String, String)> {
        let deal = deal::read(deal, board)?;
        let verdict = self.ask(py, self.pace(&deal, QUICK_ROW_SOLVE), |solver| solver.verdict(&deal))?;
        Ok((deal.to_string(), to_json(&verdict)?))
    }

    fn solutions(
        &self,
        py: Python,
        deal: Arg,
        board: Option<Arg>,
        skip: Arg,
        limit: Option<Arg>,
    ) -> PyResult<Stream> {
        let (deal, skip) = (deal::read(deal, board)?, big("skip", skip)?);
        let limit = limit.map(|limit| big("limit", limit)).transpose()?;
        let limit = limit.as_ref().and_then(internal::reachable_limit);
        let limit = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
        let pace = self.pace(&deal, QUICK_ROW_LIST);
        let orders = self.ask(py, if skip.is_zero() { pace } else { self.pace(&deal, 0) }, |solver| {
            let mut orders = solver.solutions(&deal)?;
            if skip.is_zero() { Ok(orders) } else { orders.skip_orders(&skip).map(|()| orders) }
        })?;
        Ok(Stream::new(orders.take(limit), Item::Order, pace, &self.monitor))
    }

    fn random_solutions(
        &self,
        py: Python,
        deal: Arg,
        board: Option<Arg>,
        random: Arg,
        seed: Arg,
    ) -> PyResult<Stream> {
        let (deal, draws, seed) = (deal::read(deal, board)?, whole("random", random)?, whole("seed", seed)?);
        let pace = self.pace(&deal, 0);
        let orders = self.ask(py, pace, |solver| solver.random_solutions(&deal, seed))?;
        Ok(Stream::new(orders.take(draws), Item::Order, pace, &self.monitor))
    }

    #[expect(clippy::too_many_arguments, reason = "the keywords of `flipdeck.deal`")]
    fn deals(
        &self,
        py: Python,
        cards: Option<Arg>,
        shape: Option<Arg>,
        board: Option<Arg>,
        count: Arg,
        seed: Arg,
        bits: bool,
        winnable: bool,
        difficulty: Option<Arg>,
    ) -> PyResult<Stream> {
        let (count, seed) = (whole("count", count)?, whole("seed", seed)?);
        let board = board.map(board::read).transpose()?.map(|read| read.board);
        let dealer = match shape {
            Some(shape) => Dealer::from_shape(text("shape", shape)?, board.as_ref()),
            None => Dealer::new(board.unwrap_or_default(), optional("cards", cards)?),
        };
        let difficulty =
            difficulty.map(|name| text("difficulty", name)?.parse().map_err(raise)).transpose()?;
        let dealer = DealOptions { bits, winnable, difficulty }.apply(dealer.map_err(raise)?);
        let deals = self.run(py, |solver| solver.deals(&dealer, seed))?;
        Ok(Stream::new(deals.take(count), Item::Deal, Pace::Steady, &self.monitor))
    }
}
