//! Odds, tables and draws.

use std::ffi::CString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use flipdeck::Count;
use flipdeck_bridge::internal::{self, Drawn, Form, Inputs};
use flipdeck_bridge::{
    Budget, DealOdds, Error, ReadError, Script, Seat, Seed, Statistic, SyntaxError, Value,
};
use flipdeck_charts::Chart;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::Hand;
use super::source::{Source, decoded, in_python_words};
use crate::error::{invalid, raise_bridge, raise_in_file};
use crate::pictures::chart_to_svg;
use crate::solver::Solver;
use crate::values::{Arg, big, optional, text, to_int, whole};
use crate::work::interruptibly;

/// The draws that are made on the working thread before they become Python's objects.
const BATCH: usize = 1 << 12;

/// An exact probability, as a dict.
#[derive(IntoPyObject)]
struct Share {
    count: u128,
    of: u128,
}

impl From<DealOdds> for Share {
    fn from(odds: DealOdds) -> Self {
        Self { count: odds.deals(), of: odds.of() }
    }
}

/// A value of a table, with its share.
type Row = (Py<PyAny>, Share);

/// The attributes of Python's `Estimate`, as a dict.
#[derive(IntoPyObject)]
struct Estimate {
    probability: f64,
    interval: (f64, f64),
    deals: u64,
    of: u64,
    seed: Py<PyAny>,
}

#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Request(internal::Request);

#[pymethods]
impl Request {
    /// `script` is a name for messages and a file that is open for bytes.
    #[new]
    fn new(
        py: Python,
        condition: Option<(String, Bound<PyAny>)>,
        given: Option<Arg>,
        predeals: Vec<Bound<PyAny>>,
        script: Option<(PathBuf, Py<PyAny>)>,
        encoding: Option<Arg>,
        as_dealer: bool,
    ) -> PyResult<Self> {
        let read = |(path, file)| read_script(py, path, decoded(file, encoding)?, as_dealer);
        let inputs = Inputs {
            condition: condition.map(|(name, text)| parse(&name, &text)).transpose()?,
            given: given.map(|text| parse("given", text)).transpose()?,
            predeals: predeals.iter().map(|text| parse("predeal", text)).collect::<PyResult<_>>()?,
            script: script.map(read).transpose()?,
        };
        internal::Request::new(inputs).map(Self).map_err(raise_bridge)
    }

    fn odds(&self, py: Python, limits: &Solver) -> PyResult<Share> {
        Work::new(limits).run(py, |budget| self.0.odds(budget)).map(Share::from)
    }

    fn estimate(&self, py: Python, limits: &Solver, sample: Arg, seed: Option<Arg>) -> PyResult<Estimate> {
        let sample =
            NonZeroU64::new(whole("sample", sample)?).ok_or_else(|| invalid("sample must be 1 or more"))?;
        let seed = seed_or_fresh(seed)?;
        let estimate = Work::new(limits).run(py, |budget| self.0.query().estimate(sample, seed, budget))?;
        let [low, high] = estimate.interval();
        Ok(Estimate {
            probability: estimate.probability(),
            interval: (low, high),
            deals: estimate.deals(),
            of: estimate.of(),
            seed: to_int(py, &Count::from_le_bytes(&seed.to_le_bytes()))?.unbind(),
        })
    }

    /// The rows, and their chart if `known` has the words for what they are conditional on.
    fn table(
        &self,
        py: Python,
        limits: &Solver,
        measure: Arg,
        known: Option<Vec<String>>,
    ) -> PyResult<(Vec<Row>, Option<String>)> {
        let measure: Statistic = parse("measure", measure)?;
        let rows = Work::new(limits).run(py, |budget| self.0.table(&measure, budget))?;
        let chart =
            known.map(|known| Chart::of_bridge_table(&measure, &known, self.0.unit(Some(&measure)), &rows));
        let chart = chart.map(|chart| chart_to_svg(&chart.map_err(invalid)?)).transpose()?;
        let value = |value| match value {
            Value::Number(number) => number.into_py_any(py),
            other => other.to_string().into_py_any(py),
        };
        let rows = rows.into_iter().map(|row| Ok((value(row.value())?, row.odds().into())));
        Ok((rows.collect::<PyResult<_>>()?, chart))
    }

    /// Hands, or deals as lists of four hands; with `pbn`, the pieces of a file.
    fn draws<'py>(
        &self,
        py: Python<'py>,
        limits: &Solver,
        count: Option<Arg>,
        seed: Option<Arg>,
        pbn: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let (count, seed) = (optional("count", count)?, seed_or_fresh(seed)?);
        let form = if pbn { Form::Pbn } else { Form::Plain };
        let work = Work::new(limits);
        let mut draws = work.run(py, |budget| self.0.draws(count, seed, form, budget))?;
        let list = PyList::empty(py);
        loop {
            py.check_signals()?;
            let batch: Vec<Drawn> = work.run(py, |_| draws.by_ref().take(BATCH).collect())?;
            let is_last = batch.len() < BATCH;
            for drawn in batch {
                match drawn {
                    Drawn::Hand(hand) => list.append(Hand(hand))?,
                    Drawn::Deal(deal) => list.append(Seat::ALL.map(|seat| Hand(deal.hand(seat))))?,
                    Drawn::Pbn(piece) => list.append(piece)?,
                }
            }
            if is_last {
                return Ok(list);
            }
        }
    }
}

/// A budget that Ctrl-C cancels.
struct Work {
    budget: Budget,
    cancelled: Arc<AtomicBool>,
}

impl Work {
    fn new(limits: &Solver) -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let budget =
            internal::budget(limits.time_limit, limits.solver.memory_limit(), limits.solver.threads());
        Self { budget: budget.with_cancel_flag(Arc::clone(&cancelled)), cancelled }
    }

    fn run<T: Send>(&self, py: Python, work: impl FnOnce(&Budget) -> Result<T, Error> + Send) -> PyResult<T> {
        let cancel = || self.cancelled.store(true, Ordering::Relaxed);
        interruptibly(py, cancel, || work(&self.budget))?.map_err(raise_bridge)
    }
}

/// Reads a condition, a measure or a predeal.
fn parse<T: FromStr<Err = SyntaxError>>(name: &str, value: Arg) -> PyResult<T> {
    text(name, value)?.parse().map_err(invalid)
}

fn seed_or_fresh(seed: Option<Arg>) -> PyResult<Seed> {
    let Some(seed) = seed else { return Ok(Seed::fresh()?) };
    let (given, mut bytes) = (big("seed", seed)?.to_le_bytes(), [0; 32]);
    let room = bytes.get_mut(..given.len()).ok_or_else(|| invalid("seed must be below 2**256"))?;
    room.copy_from_slice(&given);
    Ok(Seed::from_le_bytes(bytes))
}

/// The notes on the script become warnings.
fn read_script(py: Python, path: PathBuf, source: Source, as_dealer: bool) -> PyResult<Script> {
    // Python's `_request` and the public function lie between this and the caller.
    const CALLER: i32 = 3;

    let place = flipdeck_text::escape(&path.to_string_lossy());
    let script = if as_dealer { Script::read_as_dealer(source) } else { Script::read(source) };
    let script = script.map_err(|error| match error {
        ReadError::Syntax(error) => invalid(format!("{place}: {}", in_python_words(&error.to_string()))),
        error => raise_in_file(error.into(), &path),
    })?;
    for note in script.notes() {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(format!("{place}: {note}"))?, CALLER)?;
    }
    Ok(script)
}
