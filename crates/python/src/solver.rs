//! The jobs of one puzzle. A method that returns a `String` returns JSON, unless it says otherwise.

use std::path::PathBuf;

use crpuzzle::render::{self, text};
use crpuzzle::report::{Counting, Extras};
use crpuzzle::{Definition, Limit, Limits, Reason, Result};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{GivenDraw, GivenMove, GivenState, int, member, move_object, state_tuple};
use crate::error::exception;
use crate::graph::Graph;
use crate::job::{run, run_brief};
use crate::proof;
use crate::report::{Range, Views, json, json_of_each};
use crate::settings::Settings;
use crate::solution::{Gray, Solved};

/// A task is held as JSON here, as JSON in Python, and then as its fields.
const COPIES_OF_A_TASK: f64 = 3.0;

#[pyclass(frozen, module = "crpuzzle._native")]
pub(crate) struct Solver {
    solver: crpuzzle::Solver,
    max_memory: u64,
}

impl From<crpuzzle::Solver> for Solver {
    fn from(solver: crpuzzle::Solver) -> Self {
        let max_memory = Limits::default().memory;
        Self { solver, max_memory }
    }
}

impl Solver {
    pub(crate) fn inner(&self) -> crpuzzle::Solver {
        self.solver.clone()
    }

    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&crpuzzle::Solver) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let solver = self.inner();
        run(py, move |cancel| job(&solver.cancelled_by(cancel)))
    }

    pub(crate) fn run_brief<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl Fn(&crpuzzle::Solver) -> Result<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let solver = self.inner();
        run_brief(py, move |cancel| job(&solver.clone().cancelled_by(cancel)))
    }
}

#[pymethods]
impl Solver {
    #[staticmethod]
    fn built_in(py: Python<'_>, name: String) -> PyResult<Self> {
        run_brief(py, move |_| crpuzzle::Solver::built_in(&name)).map(Self::from)
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        run(py, move |_| crpuzzle::Solver::open(path)).map(Self::from)
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: String, name: String) -> PyResult<Self> {
        let definition = run(py, move |_| Definition::parse(&text, &name))?;
        Ok(crpuzzle::Solver::new(definition).into())
    }

    fn with_pieces(&self, pieces: usize) -> Self {
        let solver = self.solver.clone().pieces(pieces);
        Self { solver, ..*self }
    }

    fn with_settings(&self, settings: Settings) -> PyResult<Self> {
        let max_memory = settings.limits.limits().memory;
        let solver = settings.applied_to(self.inner())?;
        Ok(Self { solver, max_memory })
    }

    /// Plain text.
    fn name(&self) -> &str {
        self.solver.definition().name()
    }

    fn positions(&self) -> u8 {
        self.solver.definition().positions()
    }

    /// The text of a puzzle file.
    fn file(&self) -> String {
        self.solver.definition().to_toml()
    }

    fn start<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        state_tuple(py, &self.solver.start().map_err(exception)?)
    }

    fn state<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyTuple>> {
        state_tuple(py, &self.solver.state(text).map_err(exception)?)
    }

    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, move |solver| {
            let description = solver.describe()?;
            let text = text::description(solver.encoding(), &description);
            Ok(Views::text(text).around(&description))
        })
    }

    /// The length, and whether it is optimal.
    fn length<'py>(&self, py: Python<'py>) -> PyResult<(Option<Bound<'py, PyAny>>, bool)> {
        let found = self.run_brief(py, crpuzzle::Solver::length)?;
        let length = found.length.map(|length| int(py, &length));
        Ok((length.transpose()?, found.optimal))
    }

    fn lengths(
        &self,
        py: Python<'_>,
        sizes: (usize, usize),
        convention: String,
        measure: bool,
    ) -> PyResult<Range> {
        self.run(py, move |solver| {
            let convention = &convention;
            let counting = Counting {
                convention,
                measure,
            };
            let mut range = Range::default();
            let ended = solver.for_each_length(sizes.0..=sizes.1, counting, |length| {
                range.rows.push(json(&[length]));
                Ok(())
            });
            Ok(range.ended(ended))
        })
    }

    fn solve(&self, py: Python<'_>) -> PyResult<Solved> {
        Ok(Solved {
            solved: self.run_brief(py, crpuzzle::Solver::solve)?,
            solver: self.inner(),
            max_memory: self.max_memory,
        })
    }

    fn gray(&self, py: Python<'_>) -> PyResult<Gray> {
        self.run(py, crpuzzle::Solver::gray).map(Gray)
    }

    fn explain(&self, py: Python<'_>) -> PyResult<String> {
        let explanation = self.run(py, crpuzzle::Solver::explain)?;
        let origin = render::origin(&explanation);
        let lines = explanation.lines.join("\n");
        let text = format!("{}: {origin}\n{lines}", explanation.name);
        Ok(Views::text(text).around(&explanation))
    }

    fn classify(&self, py: Python<'_>, of: &str, terms: usize) -> PyResult<String> {
        let figure = member(of)?;
        let class = self.run(py, move |solver| solver.classify_figure(figure, terms))?;
        Ok(Views::classification(&class).around(&class))
    }

    fn paper(&self, py: Python<'_>, of: &str, terms: usize) -> PyResult<String> {
        let figure = member(of)?;
        let paper = self.run(py, move |solver| solver.paper(figure, terms))?;
        Ok(Views::text(&paper.latex).around(&paper))
    }

    fn prove(
        &self,
        py: Python<'_>,
        of: &str,
        or_bound: bool,
    ) -> PyResult<(String, Option<String>)> {
        let figure = member(of)?;
        self.run(py, move |solver| proof::prove(solver, figure, or_bound))
    }

    fn mazes(&self, py: Python<'_>) -> PyResult<String> {
        let layout = self.run(py, crpuzzle::Solver::mazes)?;
        Ok(Views::text(&layout.rules).around(&layout))
    }

    fn stats(&self, py: Python<'_>, layers: bool, detail: bool) -> PyResult<String> {
        self.run(py, move |solver| {
            let stats = solver.stats(Extras { layers, detail })?;
            Ok(Views::text(text::stats(solver.definition(), &stats)).around(&stats))
        })
    }

    fn stats_over(
        &self,
        py: Python<'_>,
        sizes: (usize, usize),
        layers: bool,
        detail: bool,
    ) -> PyResult<Range> {
        self.run(py, move |solver| {
            let mut range = Range::default();
            let mut all = Vec::new();
            let ended =
                solver.for_each_stats(sizes.0..=sizes.1, Extras { layers, detail }, |stats| {
                    let views = Views::text(text::stats(solver.definition(), &stats));
                    range.rows.push(views.around(&stats));
                    all.push(stats);
                    Ok(())
                });
            range.table = text::stats_table(&all).to_string();
            Ok(range.ended(ended))
        })
    }

    fn walk(&self, py: Python<'_>, walks: Option<u64>, seed: u64) -> PyResult<String> {
        self.run(py, move |solver| {
            let walk = match walks {
                Some(walks) => solver.simulate(walks, seed)?,
                None => solver.walk()?,
            };
            Ok(Views::text(text::walk(solver.definition(), &walk)).around(&walk))
        })
    }

    fn graph<'py>(&self, py: Python<'py>) -> PyResult<Graph<'py>> {
        Graph::of(py, &self.run(py, crpuzzle::Solver::graph)?)
    }

    /// SVG.
    fn graph_picture(&self, py: Python<'_>) -> PyResult<String> {
        self.run(py, move |solver| Ok(solver.graph_picture()?.to_string()))
    }

    /// SVG.
    fn draw(&self, state: GivenState) -> PyResult<String> {
        let state = state.state(&self.solver).map_err(exception)?;
        Ok(self.solver.draw(&state).map_err(exception)?.to_string())
    }

    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        state: GivenState,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let state = state.state(&self.solver).map_err(exception)?;
        let moves = self.solver.legal_moves(&state).map_err(exception)?;
        moves
            .into_iter()
            .map(|step| move_object(py, step))
            .collect()
    }

    fn apply<'py>(
        &self,
        py: Python<'py>,
        state: GivenState,
        step: GivenMove,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let state = state.state(&self.solver).map_err(exception)?;
        let step = step.checked().map_err(exception)?;
        state_tuple(py, &self.solver.apply(&state, step).map_err(exception)?)
    }

    fn distance<'py>(
        &self,
        py: Python<'py>,
        source: GivenState,
        target: GivenState,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let distance = self.run_brief(py, move |solver| {
            solver.distance(&source.state(solver)?, &target.state(solver)?)
        })?;
        distance.map(|distance| int(py, &distance)).transpose()
    }

    fn hint(&self, py: Python<'_>, state: GivenState) -> PyResult<String> {
        let hint = self.run_brief(py, move |solver| solver.hint(&state.state(solver)?))?;
        Ok(Views::text(text::hint(self.solver.definition(), &hint)).around(&hint))
    }

    fn scramble(&self, py: Python<'_>, draw: GivenDraw) -> PyResult<String> {
        self.run(py, move |solver| Ok(json(&draw.scramble(solver)?)))
    }

    fn tasks(&self, py: Python<'_>, draw: GivenDraw) -> PyResult<Vec<String>> {
        let (solver, allowed) = (self.inner(), self.max_memory);
        run(py, move |cancel| {
            let solver = solver.cancelled_by(cancel);
            let scramble = draw.scramble(&solver)?;
            let mut tasks = solver.tasks(&scramble)?.peekable();
            let each = tasks.peek().map_or(0, |task| json(task).len());
            let needed = COPIES_OF_A_TASK * each as f64 * scramble.states.len() as f64;
            if needed > allowed as f64 {
                let reason = Reason::Memory {
                    needed: Some(needed),
                    allowed,
                };
                return Err(Limit::new("memory", reason).into());
            }
            json_of_each(tasks, cancel)
        })
    }
}
