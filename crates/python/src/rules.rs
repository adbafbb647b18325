use connect4_engine::{RuleNumbers, Rules};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::errors::invalid;

/// The size of the board, the length of a winning line and the number of players.
///
/// They are given by name, since boards are spoken of as columns x rows, and arrays the other way.
#[pyclass(name = "Rules", module = "connect4_rs", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyRules(pub Rules);

pub fn or_standard(rules: Option<PyRules>) -> Rules {
    rules.map_or(Rules::STANDARD, |rules| rules.0)
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (*, columns=7, rows=6, connect=4, seats=2))]
    fn new(columns: i64, rows: i64, connect: i64, seats: i64) -> PyResult<Self> {
        let size = |name, value: i64| {
            usize::try_from(value).map_err(|_| invalid(format!("{name} cannot be {value}")))
        };
        let (columns, rows) = (size("columns", columns)?, size("rows", rows)?);
        let (connect, seats) = (size("connect", connect)?, size("seats", seats)?);
        RuleNumbers { columns, rows, connect, seats }.checked().map(Self).map_err(invalid)
    }

    #[getter]
    fn columns(&self) -> usize {
        self.0.columns()
    }

    #[getter]
    fn rows(&self) -> usize {
        self.0.rows()
    }

    #[getter]
    fn connect(&self) -> usize {
        self.0.connect()
    }

    #[getter]
    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(py), RuleNumbers::from(self.0).named().into_py_dict(py)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    pub fn __repr__(&self) -> String {
        format!(
            "Rules({})",
            RuleNumbers::from(self.0)
                .named()
                .map(|(name, size)| format!("{name}={size}"))
                .join(", ")
        )
    }
}
