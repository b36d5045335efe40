//! Grades answers. A function that returns a `String` returns JSON.

use std::path::PathBuf;

use crpuzzle::render::text;
use crpuzzle::{Result, report};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::convert::{GivenMove, open};
use crate::error::{exception, words};
use crate::job::run;
use crate::report::{Views, json, json_of_each};
use crate::solver::Solver;

/// It is put into words and JSON only if more than its verdict is asked for.
#[pyclass(frozen, module = "crpuzzle._native")]
pub(crate) struct Grade {
    grade: report::Grade,
    solver: crpuzzle::Solver,
}

impl Grade {
    fn new(mut grade: report::Grade, solver: &Solver) -> Self {
        let remedy = grade.unreadable.as_ref().and_then(|fault| fault.remedy);
        grade.notes.extend(remedy.and_then(words).map(From::from));
        let solver = solver.inner();
        Self { grade, solver }
    }
}

#[pymethods]
impl Grade {
    fn verdict(&self) -> &'static str {
        self.grade.verdict.name()
    }

    fn report(&self) -> String {
        Views::text(text::grade(&self.grade, self.solver.encoding())).around(&self.grade)
    }
}

/// A model's answer may be cut off in the middle of a surrogate pair.
fn lossy(text: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(text.cast::<PyString>()?.to_string_lossy().into_owned())
}

#[pyfunction]
pub(crate) fn check_text(
    py: Python<'_>,
    solver: &Solver,
    #[pyo3(from_py_with = lossy)] text: String,
) -> PyResult<Grade> {
    let grade = solver.run_brief(py, move |solver| solver.check_text(&text))?;
    Ok(Grade::new(grade, solver))
}

#[pyfunction]
pub(crate) fn check_bytes(
    py: Python<'_>,
    solver: &Solver,
    bytes: PyBackedBytes,
) -> PyResult<Grade> {
    let grade = solver.run_brief(py, move |solver| solver.check(&bytes[..]))?;
    Ok(Grade::new(grade, solver))
}

#[pyfunction]
pub(crate) fn check_file(py: Python<'_>, solver: &Solver, path: PathBuf) -> PyResult<Grade> {
    let grade = solver.run(py, move |solver| solver.check(open(&path)?))?;
    Ok(Grade::new(grade, solver))
}

#[pyfunction]
pub(crate) fn check_moves(
    py: Python<'_>,
    solver: &Solver,
    moves: Vec<GivenMove>,
) -> PyResult<Grade> {
    let moves: Result<Vec<_>> = moves.iter().map(GivenMove::checked).collect();
    let moves = moves.map_err(exception)?;
    let grade = solver.run_brief(py, move |solver| solver.check_moves(&moves))?;
    Ok(Grade::new(grade, solver))
}

#[pyfunction]
pub(crate) fn check_record(
    py: Python<'_>,
    solver: &Solver,
    #[pyo3(from_py_with = lossy)] record: String,
    line: u64,
) -> PyResult<String> {
    let mut result = solver.run_brief(py, move |solver| solver.check_record(&record))?;
    result.line = line;
    Ok(json(&result))
}

#[pyfunction]
pub(crate) fn trace(
    py: Python<'_>,
    solver: &Solver,
    #[pyo3(from_py_with = lossy)] text: String,
) -> PyResult<Vec<String>> {
    let solver = solver.inner();
    run(py, move |cancel| {
        let solver = solver.cancelled_by(cancel);
        let mut rows = Vec::new();
        solver.check_and_trace(text.as_bytes(), |row| {
            rows.push(row);
            Ok(())
        })?;
        json_of_each(rows, cancel)
    })
}
