//! `crpuzzle._native`, the compiled half of the Python package.
//!
//! It only carries questions to the library and answers back. The names that users see, with their
//! defaults and docstrings, are in `python/crpuzzle`, and `_native.pyi` there gives this module's
//! types. Reports cross as JSON; what has to be fast crosses as objects, in batches.

mod convert;
mod error;
mod functions;
mod grade;
mod graph;
mod job;
mod proof;
mod report;
mod settings;
mod solution;
mod solver;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::functions::{
        compare, comparison_page, drunken_steps, euler_series, find, integer, merge, nested_mazes,
        plate, puzzles, shorten, sift, split,
    };
    #[pymodule_export]
    use crate::grade::{
        Grade, check_bytes, check_file, check_moves, check_record, check_text, trace,
    };
    #[pymodule_export]
    use crate::proof::{verify, verify_file};
    #[pymodule_export]
    use crate::{solution::Cursor, solution::Gray, solution::Solved, solver::Solver};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
