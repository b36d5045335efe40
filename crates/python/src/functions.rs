//! The jobs that belong to no one puzzle.

use crpuzzle::drunken::{self, Room};
use crpuzzle::num::{self, UBig};
use crpuzzle::render::Cut;
use crpuzzle::report::Comparison;
use crpuzzle::{Cancel, Definition, Error, Finder, Partial, Result};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::convert::{GivenLimits, int, natural};
use crate::error::exception;
use crate::job::run;
use crate::report::{Views, json, json_of_each};
use crate::solver::Solver;

/// Reads a decimal of any length, which Python's own `int` refuses to do.
#[pyfunction]
pub(crate) fn integer<'py>(py: Python<'py>, digits: &str) -> PyResult<Bound<'py, PyAny>> {
    let number = digits.parse::<UBig>();
    let number = number.map_err(|error| exception(Error::input(error.to_string())))?;
    int(py, &number)
}

/// A number for a reader: a long one loses its middle.
#[pyfunction]
pub(crate) fn shorten(number: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(num::shorten(&natural(number)?))
}

#[pyfunction]
pub(crate) fn puzzles() -> PyResult<Vec<String>> {
    Ok(crpuzzle::list()
        .map_err(exception)?
        .iter()
        .map(json)
        .collect())
}

fn with_comparison(
    py: Python<'_>,
    solvers: &[Py<Solver>],
    sizes: (usize, usize),
    terms: usize,
    show: fn(&Comparison) -> String,
) -> PyResult<String> {
    let solvers = Vec::from_iter(solvers.iter().map(|one| one.get().inner()));
    run(py, move |cancel| {
        let solvers = solvers.into_iter().map(|one| one.cancelled_by(cancel));
        let comparison = crpuzzle::compare(&Vec::from_iter(solvers), sizes.0..=sizes.1, terms)?;
        Ok(show(&comparison))
    })
}

#[pyfunction]
pub(crate) fn compare(
    py: Python<'_>,
    solvers: Vec<Py<Solver>>,
    sizes: (usize, usize),
    terms: usize,
) -> PyResult<String> {
    with_comparison(py, &solvers, sizes, terms, |comparison| {
        Views::comparison(comparison).around(comparison)
    })
}

#[pyfunction]
pub(crate) fn comparison_page(
    py: Python<'_>,
    solvers: Vec<Py<Solver>>,
    sizes: (usize, usize),
    terms: usize,
) -> PyResult<String> {
    with_comparison(py, &solvers, sizes, terms, Comparison::html)
}

fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::input(error.to_string()))
}

fn finder(wish: &str, limits: GivenLimits, cancel: &Cancel) -> Result<Finder> {
    let finder = Finder::new(read(wish)?)?;
    Ok(finder.limits(limits.limits()).cancelled_by(cancel))
}

#[pyfunction]
pub(crate) fn find(py: Python<'_>, wish: String, limits: GivenLimits) -> PyResult<String> {
    run(py, move |cancel| {
        let findings = finder(&wish, limits, cancel)?.find()?;
        Ok(Views::findings(&findings).around(&findings))
    })
}

#[pyfunction]
pub(crate) fn split(py: Python<'_>, wish: String, parts: usize) -> PyResult<Vec<String>> {
    run(py, move |cancel| {
        json_of_each(Finder::new(read(&wish)?)?.split(parts)?, cancel)
    })
}

#[pyfunction]
pub(crate) fn sift(py: Python<'_>, wish: String, limits: GivenLimits) -> PyResult<String> {
    run(py, move |cancel| {
        Ok(json(&finder(&wish, limits, cancel)?.sift()?))
    })
}

#[pyfunction]
pub(crate) fn merge(
    py: Python<'_>,
    wish: String,
    limits: GivenLimits,
    partials: Vec<String>,
) -> PyResult<String> {
    run(py, move |cancel| {
        let partials: Result<Vec<Partial>> = partials.iter().map(|json| read(json)).collect();
        let findings = finder(&wish, limits, cancel)?.merge(partials?)?;
        Ok(Views::findings(&findings).around(&findings))
    })
}

#[pyfunction]
pub(crate) fn nested_mazes(py: Python<'_>, levels: Vec<usize>) -> PyResult<String> {
    let layout = run(py, move |_| crpuzzle::nested_mazes(&levels))?;
    Ok(Views::text(&layout.rules).around(&layout))
}

/// The parts to cut for the mazes that a puzzle file draws.
#[pyfunction]
pub(crate) fn plate(py: Python<'_>, rules: String, pitch: f64, kerf: f64) -> PyResult<String> {
    run(py, move |cancel| {
        let drawn = crpuzzle::Solver::new(Definition::parse(&rules, "mazes")?);
        let plate = drawn
            .cancelled_by(cancel)
            .mazes()?
            .plate(Cut { pitch, kerf })?;
        let svg = Some(plate.to_string());
        Ok(Views {
            svg,
            ..Views::default()
        }
        .around(&plate))
    })
}

#[pyfunction]
pub(crate) fn drunken_steps<'py>(
    py: Python<'py>,
    pieces: usize,
    room: &Bound<'py, PyAny>,
    rods: [Bound<'py, PyAny>; 3],
) -> PyResult<Bound<'py, PyAny>> {
    let rods = [natural(&rods[0])?, natural(&rods[1])?, natural(&rods[2])?];
    let room = Room::new(natural(room)?, rods).map_err(exception)?;
    int(py, &run(py, move |_| room.expected_steps(pieces))?)
}

#[pyfunction]
pub(crate) fn euler_series(py: Python<'_>, terms: usize) -> PyResult<u32> {
    run(py, move |_| drunken::euler_series(terms))
}
