//! Certificates: made for a puzzle, and checked without one.

use std::io::Read;
use std::path::PathBuf;

use crpuzzle::proof::{Figure, Proof};
use crpuzzle::report::Verification;
use crpuzzle::{Cancel, Error, Result, Solver};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::json;

use crate::convert::{GivenLimits, open};
use crate::job::run;
use crate::report::Views;

/// The report of the claim, or else what stopped the proof; and the certificate.
pub(crate) fn prove(
    solver: &Solver,
    figure: Figure,
    or_bound: bool,
) -> Result<(String, Option<String>)> {
    let mut proof = solver.prove(figure)?;
    if or_bound && figure == Figure::Length && proof.theorem().is_none() {
        proof = solver.prove_bound()?;
    }
    let theorem = match proof {
        Proof::Found(theorem) => theorem,
        Proof::NotFound(why) => {
            let views = Views::text(format!("not proved: {why}"));
            return Ok((views.around(&json!({"valid": false, "fault": why})), None));
        }
    };
    let mut certificate = Vec::new();
    let written = theorem.certificate().write(&mut certificate);
    written.map_err(Error::io("cannot write the certificate"))?;
    let certificate = String::from_utf8_lossy(&certificate).into_owned();
    let claim = Verification::of(&theorem)?;
    let report = Views::verification(&claim).around(&claim);
    Ok((report, Some(certificate)))
}

fn verification(certificate: impl Read, limits: GivenLimits, cancel: &Cancel) -> Result<String> {
    let mut limits = limits.limits();
    limits.cancel = cancel.clone();
    let verification = crpuzzle::verify(certificate, &limits)?;
    Ok(Views::verification(&verification).around(&verification))
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    certificate: PyBackedBytes,
    limits: GivenLimits,
) -> PyResult<String> {
    run(py, move |cancel| {
        verification(&certificate[..], limits, cancel)
    })
}

#[pyfunction]
pub(crate) fn verify_file(py: Python<'_>, path: PathBuf, limits: GivenLimits) -> PyResult<String> {
    run(py, move |cancel| verification(open(&path)?, limits, cancel))
}
