//! Arguments in, with errors that say what was wanted, and arrays out.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use numpy::ndarray::{ArrayD, IxDyn};
use numpy::{Element, IntoPyArray};
use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{IntoPyObjectExt, PyTypeInfo};
use stackwell_engine::{Buttons, Spin};

/// Any Python object.
pub type Any<'py> = Bound<'py, PyAny>;

pub fn value_error(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn type_error(name: &str, wanted: &str, given: &Any) -> PyErr {
    let kind = given.get_type().name().map_or(String::new(), |name| name.to_string());
    PyTypeError::new_err(format!("`{name}` must be {wanted}, not {kind}"))
}

pub fn within<T: TryFrom<i64>>(name: &str, number: i64, range: RangeInclusive<i64>) -> PyResult<T> {
    let (least, most) = (range.start(), range.end());
    let fitted = T::try_from(number).ok().filter(|_| range.contains(&number));
    fitted.ok_or_else(|| value_error(format!("`{name}` must be from {least} to {most}, not {number}")))
}

/// The meaning of one of a few words.
pub fn word<T: Copy>(name: &str, given: &str, words: &[(&str, T)]) -> PyResult<T> {
    let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(given.trim()));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let words: Vec<_> = words.iter().map(|(word, _)| format!("{word:?}")).collect();
        value_error(format!("`{name}` must be one of {}, not {given:?}", words.join(", ")))
    })
}

pub fn buttons_of_bits(bits: i64) -> PyResult<Buttons> {
    within("buttons", bits, 0..=Buttons::from_bits(u16::MAX).bits().into()).map(Buttons::from_bits)
}

/// A `Button`, or letters as in `sim`.
pub fn buttons(given: &Any) -> PyResult<Buttons> {
    let Ok(letters) = given.cast::<PyString>() else {
        let bits = given.extract().map_err(|_| type_error("buttons", "a Button or its letters", given))?;
        return buttons_of_bits(bits);
    };
    let letters = letters.to_str()?.chars().filter(|&letter| !letter.is_whitespace() && letter != '-');
    letters.into_iter().try_fold(Buttons::NONE, |all, letter| {
        let why = || value_error(format!("{letter:?} is no button: use L, R, D, U, A, B, X, H or F"));
        Ok(all | Buttons::from_letter(letter).ok_or_else(why)?)
    })
}

pub fn spin_name(spin: Spin) -> Option<&'static str> {
    match spin {
        Spin::Mini => Some("mini"),
        Spin::Full => Some("full"),
        _ => None,
    }
}

pub fn spin_named(name: Option<&str>) -> Spin {
    [Spin::Mini, Spin::Full].into_iter().find(|&spin| spin_name(spin) == name).unwrap_or_default()
}

/// What `__reduce__` returns: a function, and its arguments.
pub type Reduced<'py> = (Any<'py>, Any<'py>);

/// A pickle that calls the class's `_restore` with this tuple.
pub fn reduced<'py, T: PyTypeInfo>(
    py: Python<'py>,
    arguments: impl IntoPyObject<'py>,
) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<T>().getattr("_restore")?, arguments.into_bound_py_any(py)?))
}

/// An array that takes over `cells`, whose length is that of the shape.
pub fn array<'py, T: Element>(py: Python<'py>, shape: &[usize], cells: Vec<T>) -> PyResult<Any<'py>> {
    Ok(ArrayD::from_shape_vec(IxDyn(shape), cells).map_err(value_error)?.into_pyarray(py).into_any())
}

/// The kind of `OSError` that Python itself would raise, with the file's name.
pub fn file_error(path: &Path, error: io::Error) -> PyErr {
    let (why, name) = (error.to_string(), path.display().to_string());
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(number) => PyOSError::new_err((number, why.split(" (os").next().map(str::to_owned), name)),
        None => io::Error::new(error.kind(), format!("{name}: {why}")).into(),
    }
}

pub fn read_file(path: &Path, most: usize) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| file_error(path, error))? > most {
        return Err(value_error(format!(
            "{}: it is too large: the limit is {} MB",
            path.display(),
            most >> 20
        )));
    }
    Ok(bytes)
}
