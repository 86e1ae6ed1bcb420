//! Hands a lazy Rust iterator to Python a batch at a time.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use flipdeck::{BoardSummary, Chance, Count, Deal, Error, Monitor, Record, SampledDeal};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::raise;
use crate::values::{to_int, to_json};
use crate::work::interruptibly;

/// Batches grow from one item to this many, so that little is worked out that nobody asks for.
const MAX_BATCH: usize = 1 << 12;
/// A batch that has taken this long goes out as it is.
const MAX_WAIT: Duration = Duration::from_millis(2);

/// What a stream can hold.
pub(crate) enum Item {
    Order(Vec<usize>),
    Deal(Deal),
    Record(Record),
    Sampled(SampledDeal),
    BoardSummary(Box<BoardSummary>),
}

impl Item {
    fn into_python(self, py: Python) -> PyResult<Py<PyAny>> {
        let record = |deal: Deal, winnable: Option<bool>, orders: Option<Count>, chance: Option<Chance>| {
            let orders = orders.map(|orders| to_int(py, &orders)).transpose()?;
            (deal.to_string(), winnable, orders, chance.map(Chance::to_f64)).into_py_any(py)
        };
        match self {
            Self::Order(order) => order.into_py_any(py),
            Self::Deal(deal) if deal.has_names() => deal.to_names().into_py_any(py),
            Self::Deal(deal) => deal.to_string().into_py_any(py),
            Self::BoardSummary(summary) => to_json(&summary)?.into_py_any(py),
            Self::Record(Record { deal, winnable, orders, chance, .. }) => {
                record(deal, Some(winnable), orders, chance)
            }
            Self::Sampled(SampledDeal { deal, winnable, orders, chance, .. }) => {
                record(deal, winnable, orders, chance)
            }
        }
    }
}

/// How long the next item can take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// No time to speak of, so a thread would cost more than the work.
    Quick,
    /// Usually little.
    Steady,
    /// Any time, so no item may be held back while the next is looked for.
    Sparse,
}

struct Source {
    items: Box<dyn Iterator<Item = Result<Item, Error>> + Send>,
    batch: usize,
    /// An error waits here until the items before it are out.
    failure: Option<Error>,
}

impl Source {
    fn take(&mut self) -> Result<Vec<Item>, Error> {
        let (started, mut items) = (Instant::now(), Vec::new());
        while self.failure.is_none()
            && items.len() < self.batch
            && (items.is_empty() || started.elapsed() < MAX_WAIT)
        {
            match self.items.next() {
                Some(Ok(item)) => items.push(item),
                Some(Err(error)) => self.failure = Some(error),
                None => break,
            }
        }
        self.failure.take_if(|_| items.is_empty()).map_or(Ok(items), Err)
    }
}

#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Stream {
    source: Mutex<Source>,
    pace: Pace,
    monitor: Monitor,
}

impl Stream {
    /// `monitor` is the one that `items` obeys.
    pub(crate) fn new<T: 'static>(
        items: impl Iterator<Item = Result<T, Error>> + Send + 'static,
        wrap: fn(T) -> Item,
        pace: Pace,
        monitor: &Monitor,
    ) -> Self {
        let items = Box::new(items.map(move |item| item.map(wrap)).fuse());
        Self { source: Source { items, batch: 1, failure: None }.into(), pace, monitor: monitor.clone() }
    }
}

#[pymethods]
impl Stream {
    /// The next items; none at the end.
    fn take(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        let mut guard =
            self.source.try_lock().map_err(|_| PyRuntimeError::new_err("the iterator is in use"))?;
        let source = &mut *guard;
        let items = match self.pace {
            Pace::Quick => source.take(),
            _ => interruptibly(py, || self.monitor.cancel(), || source.take())?,
        };
        if self.pace != Pace::Sparse {
            source.batch = MAX_BATCH.min(2 * source.batch);
        }
        items.map_err(raise)?.into_iter().map(|item| item.into_python(py)).collect()
    }
}
