//! Checks Python's values on the way in, and builds them on the way out.

use std::fmt::Display;
use std::str::FromStr;

use flipdeck::Count;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt};

use crate::error::invalid;

/// An argument that is checked here rather than by PyO3, so that the refusal names it.
pub(crate) type Arg<'a, 'py> = &'a Bound<'py, PyAny>;

pub(crate) fn wrong_type(name: &str, wanted: &str, value: Arg) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {wanted}, not {found}")),
        Err(error) => error,
    }
}

pub(crate) fn text<'a>(name: &str, value: Arg<'a, '_>) -> PyResult<&'a str> {
    value.cast::<pyo3::types::PyString>().map_err(|_| wrong_type(name, "a string", value))?.to_str()
}

/// The value of an option that is written as a word, such as an engine.
pub(crate) fn parsed<T: FromStr<Err: Display>>(name: &str, value: Option<Arg>) -> PyResult<Option<T>> {
    value.map(|value| text(name, value)?.parse().map_err(invalid)).transpose()
}

pub(crate) fn number(name: &str, expected: &str, value: Arg) -> PyResult<f64> {
    let number = value.extract::<f64>().ok().filter(|_| !value.is_instance_of::<PyBool>());
    number.ok_or_else(|| wrong_type(name, expected, value))
}

/// An option that is true or false as Python's `if` has it, or `None`.
pub(crate) fn truth(value: Option<Arg>) -> PyResult<Option<bool>> {
    value.map(PyAnyMethods::is_truthy).transpose()
}

/// Takes NumPy's integers too, but not `True` or `False`.
fn natural<'py>(name: &str, value: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
    let index = intern!(value.py(), "__index__");
    if value.is_instance_of::<PyBool>() || !value.hasattr(index)? {
        return Err(wrong_type(name, "an integer", value));
    }
    let number = value.call_method0(index)?;
    if number.lt(0)? { Err(invalid(format!("{name} cannot be negative"))) } else { Ok(number) }
}

pub(crate) fn whole<T: TryFrom<u64>>(name: &str, value: Arg) -> PyResult<T> {
    let number = natural(name, value)?.extract::<u64>().ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| invalid(format!("{name} must be below 2**{}", 8 * size_of::<T>())))
}

pub(crate) fn optional<T: TryFrom<u64>>(name: &str, value: Option<Arg>) -> PyResult<Option<T>> {
    value.map(|value| whole(name, value)).transpose()
}

pub(crate) fn big(name: &str, value: Arg) -> PyResult<Count> {
    let number = natural(name, value)?;
    let length = number.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
    Ok(Count::from_le_bytes(
        number.call_method1("to_bytes", (length, "little"))?.cast::<PyBytes>()?.as_bytes(),
    ))
}

/// Goes by way of bytes, since Python refuses to parse more than 4,300 digits.
pub(crate) fn to_int<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    if let Some(small) = count.to_u128().and_then(|count| u64::try_from(count).ok()) {
        return Ok(PyInt::new(py, small).into_any());
    }
    let bytes = PyBytes::new(py, &count.to_le_bytes());
    py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), (bytes, intern!(py, "little")))
}
