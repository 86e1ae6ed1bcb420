//! Summaries of censuses, as they are stored and merged.

use std::path::PathBuf;

use flipdeck_app::charts::Chart;
use flipdeck_app::questions::Summed;
use flipdeck_app::record::Answer;
use pyo3::prelude::*;

use crate::error::{exceeded, invalid, raise, raise_in_file};
use crate::file::reader;
use crate::pictures::chart_to_svg;
use crate::record::{Objects, figure};
use crate::settings::Settings;
use crate::values::Arg;

/// What Python's `Summary` was made from. It has the figures that only merging needs.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Summary(Summed);

impl Summary {
    /// Python's `Summary`.
    pub(crate) fn result(py: Python<'_>, summed: Summed) -> PyResult<Bound<'_, PyAny>> {
        if let Some((bounds, spent)) = summed.bounds_record().zip(summed.spent()) {
            return Err(exceeded(spent, "bounds", Objects::new(py).record(&bounds)?));
        }
        figure(summed.summary())?;
        Objects::new(py).record_from(&summed.record(), Self(summed.clone()))
    }

    pub(crate) fn figures(&self) -> PyResult<&flipdeck::Summary> {
        figure(self.0.summary())
    }
}

#[pymethods]
impl Summary {
    /// From a pickle, which holds the stored form.
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        serde_json::from_str::<flipdeck::Summary>(json).map(|summary| Self(summary.into())).map_err(invalid)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.to_json(),)
    }

    fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.0.write_json(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn to_result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Self::result(py, self.0.clone())
    }

    fn to_svg(&self) -> PyResult<String> {
        if self.figures()?.winnable_by_face_up.is_empty() {
            return Err(invalid("the winnable deals of this board were not counted by their face-up cards"));
        }
        chart_to_svg(&Chart::of_summary(self.figures()?))
    }
}

/// The summaries in an open shard file.
#[pyfunction]
pub(crate) fn read_shards<'py>(
    py: Python<'py>,
    settings: &Settings,
    path: PathBuf,
    file: Py<PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let summaries = flipdeck::Summary::read(reader(file, settings.reading.encoding));
    let summaries = summaries.map_err(|error| raise_in_file(error, &path))?;
    summaries.into_iter().map(|summary| Summary::result(py, summary.into())).collect()
}

/// The census that these named summaries make up.
#[pyfunction]
pub(crate) fn merge<'py>(shards: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
    let read = |shard: PyResult<Bound<PyAny>>| -> PyResult<_> {
        shards.py().check_signals()?;
        let (name, summary): (PathBuf, PyRef<Summary>) = shard?.extract()?;
        Ok((name.display().to_string(), summary.figures()?.clone()))
    };
    let merged = flipdeck_app::questions::merge(shards.try_iter()?.map(read))?;
    Summary::result(shards.py(), merged.map_err(raise)?)
}
