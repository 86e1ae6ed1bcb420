//! Bridge hands, their files and their odds.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use flipdeck_bridge::internal::Noted;
use flipdeck_bridge::{
    BridgeHand, Budget, Card, Condition, Dealer, Exhausted, Found, Measure, Rank, ReadError, Statistic, Suit,
    SyntaxError, Value, internal,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::{invalid, raise_bridge, raise_in_file};
use crate::file::File;
use crate::solver::Solver;
use crate::values::{Arg, text, whole};
use crate::work::interruptibly;

/// The hands that are dealt between two looks at Python's signals.
const BATCH: usize = 1 << 10;

#[pyclass(frozen, eq, hash, module = "flipdeck._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Hand(BridgeHand);

#[pymethods]
impl Hand {
    #[new]
    fn new(hand: Arg) -> PyResult<Self> {
        text("a hand", hand)?.parse().map(Self).map_err(invalid)
    }

    /// Each card is the letters of its suit and its rank.
    #[staticmethod]
    fn of_cards(cards: Vec<(char, char)>) -> PyResult<Self> {
        let card = |(suit, rank)| Some(Card::new(Rank::from_char(rank)?, Suit::from_char(suit)?));
        let cards: Option<Vec<_>> = cards.into_iter().map(card).collect();
        BridgeHand::new(cards.ok_or_else(|| invalid("this is not a card"))?).map(Self).map_err(invalid)
    }

    fn cards(&self) -> Vec<(char, char)> {
        self.0.cards().map(|card| (card.suit().letter(), card.rank().letter())).collect()
    }

    fn measure(&self, name: &str) -> PyResult<u8> {
        let measure = Measure::ALL.iter().find(|measure| measure.name() == name);
        measure.map(|measure| measure.of(self.0)).ok_or_else(|| invalid("this is not a measure"))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

/// What a [`HandReader`] yields, as a dict.
#[derive(IntoPyObject)]
enum Entry {
    Hand {
        hand: Hand,
        board: Option<String>,
        seat: Option<char>,
        line: u64,
    },
    /// About something that was passed over.
    Note {
        note: String,
    },
    Fault {
        fault: String,
    },
}

#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct HandReader {
    path: PathBuf,
    reader: Mutex<flipdeck_bridge::HandReader<File>>,
}

#[pymethods]
impl HandReader {
    #[new]
    fn new(path: PathBuf, file: Py<PyAny>) -> Self {
        Self { path, reader: flipdeck_bridge::HandReader::new(File(file)).into() }
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<Entry>> {
        let mut reader =
            self.reader.try_lock().map_err(|_| PyRuntimeError::new_err("the iterator is in use"))?;
        let placed =
            |error: SyntaxError| format!("{}: {error}", flipdeck_text::escape(&self.path.to_string_lossy()));
        let entry = |found| match found {
            Ok(Found::Hand(record)) => Ok(Entry::Hand {
                hand: Hand(record.hand()),
                board: record.board().map(str::to_owned),
                seat: record.seat().map(|seat| seat.letter()),
                line: record.line(),
            }),
            Ok(Found::Note(note)) => Ok(Entry::Note { note: placed(note) }),
            Err(ReadError::Syntax(error)) => Ok(Entry::Fault { fault: placed(error) }),
            Err(error) => Err(raise_in_file(error.into(), &self.path)),
        };
        reader.next().map(entry).transpose()
    }
}

/// Reads a condition or a measure. Its notes become warnings to the caller of the public function.
fn parse<T: Noted>(name: &str, value: Arg) -> PyResult<T> {
    let parsed: T = text(name, value)?.parse().map_err(invalid)?;
    for note in parsed.notes() {
        let message = CString::new(format!("{name}: {note}"))?;
        PyErr::warn(value.py(), &value.py().get_type::<PyUserWarning>(), &message, 2)?;
    }
    Ok(parsed)
}

fn within_limits<T: Send>(
    py: Python,
    limits: &Solver,
    work: impl FnOnce(&Budget) -> Result<T, flipdeck_bridge::Error> + Send,
) -> PyResult<T> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let budget = internal::budget(limits.time_limit, limits.solver.memory_limit());
    let budget = budget.with_cancel_flag(Arc::clone(&cancelled));
    interruptibly(py, || cancelled.store(true, Ordering::Relaxed), || work(&budget))?.map_err(raise_bridge)
}

/// The hands that match, and all hands.
#[pyfunction]
pub(crate) fn odds(py: Python, limits: &Solver, condition: Arg) -> PyResult<(u64, u64)> {
    let condition: Condition = parse("condition", condition)?;
    let odds = within_limits(py, limits, |budget| flipdeck_bridge::odds(&condition, budget))?;
    Ok((odds.hands(), odds.of()))
}

/// For each value, its hands and all hands of the table.
#[pyfunction]
pub(crate) fn table(
    py: Python,
    limits: &Solver,
    measure: Arg,
    given: Option<Arg>,
) -> PyResult<Vec<(Py<PyAny>, u64, u64)>> {
    let measure: Statistic = parse("measure", measure)?;
    let given: Option<Condition> = given.map(|given| parse("given", given)).transpose()?;
    let row = |row: flipdeck_bridge::Row| {
        let value = match row.value() {
            Value::Number(number) => number.into_py_any(py),
            other => other.to_string().into_py_any(py),
        };
        Ok((value?, row.odds().hands(), row.odds().of()))
    };
    within_limits(py, limits, |budget| flipdeck_bridge::table(&measure, given.as_ref(), budget))?
        .into_iter()
        .map(row)
        .collect()
}

/// Matching hands; with `pbn`, the pieces of a PBN file of whole deals.
#[pyfunction]
pub(crate) fn deal_hands<'py>(
    py: Python<'py>,
    limits: &Solver,
    condition: Option<Arg>,
    count: Arg,
    seed: Arg,
    pbn: bool,
) -> PyResult<Bound<'py, PyList>> {
    let condition: Condition =
        condition.map(|text| parse("condition", text)).transpose()?.unwrap_or_default();
    let (count, seed) = (whole("count", count)?, whole("seed", seed)?);
    let deadline = limits.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let dealer = within_limits(py, limits, |budget| Dealer::new(&condition, budget))?;
    if !pbn {
        return gather(py, deadline, dealer.hands(seed).take(count).map(Hand));
    }
    gather(py, deadline, internal::pbn_file(dealer.deals(seed).take(count)).map(|piece| piece.to_string()))
}

fn gather<'py, T: IntoPyObject<'py> + Send>(
    py: Python<'py>,
    deadline: Option<Instant>,
    mut items: impl Iterator<Item = T> + Send,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::empty(py);
    loop {
        py.check_signals()?;
        let batch: Vec<T> = py.detach(|| items.by_ref().take(BATCH).collect());
        if batch.is_empty() {
            return Ok(list);
        }
        if deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(raise_bridge(flipdeck_bridge::Error::Exhausted(Exhausted::Time)));
        }
        batch.into_iter().try_for_each(|item| list.append(item))?;
    }
}
