//! A comparison of puzzles, as a page that stands alone or as a file for a spreadsheet.

mod table;

use askama::Template;

use crate::classes::Fact;
use crate::phrase::Phrase;
use crate::picture::{Curve, Svg, chart, equal_curves};
use crate::words;
pub use table::Table;

/// The colours, type and tables that the report shares with the local web page.
pub const STYLE: &str = include_str!("../../templates/style.css");

/// The lengths on a log scale.
#[derive(Clone, Debug)]
pub struct Chart {
    picture: Svg,
    /// Which curves lie on one another, which are only bounds, and which are missing.
    notes: Vec<String>,
}

impl Chart {
    /// Draws the curves.
    pub fn new(curves: &[Curve<'_>]) -> Self {
        let equal = |group: Vec<Curve<'_>>| {
            let names = words::list(group.iter().map(|curve| curve.name.to_owned()));
            (group.len() > 1).then(|| format!("{names} have equal lengths here."))
        };
        let missing = |curve: &Curve<'_>| {
            let sizes = curve.lengths.len();
            let why = match sizes {
                0 => "none of its lengths is known".to_owned(),
                _ => format!("it has no solution from m = 1 to {sizes}"),
            };
            curve
                .is_empty()
                .then(|| format!("{} is not in the chart: {why}.", curve.name))
        };
        let bounds = curves.iter().filter(|curve| curve.is_bound);
        let bounds = bounds.map(|curve| format!("{} is drawn by its upper bounds.", curve.name));
        let notes = equal_curves(curves)
            .into_iter()
            .filter_map(equal)
            .chain(bounds);
        Self {
            picture: Svg::new(chart(curves), "Lengths on a log scale").in_page(),
            notes: notes.chain(curves.iter().filter_map(missing)).collect(),
        }
    }
}

/// A picture with its caption.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The picture.
    pub picture: Svg,
    /// What it shows.
    pub caption: String,
}

/// One puzzle's part of a [`Page`].
#[derive(Clone, Debug)]
pub struct Section {
    /// The puzzle's name.
    pub name: String,
    /// What it is.
    pub about: String,
    /// Its formula, evidence and so on, each with a label.
    pub facts: Vec<Fact>,
    /// Its pictures.
    pub figures: Vec<Figure>,
}

/// The report. Its `Display` form is HTML that loads nothing else and runs no script.
#[derive(Clone, Debug, Template)]
#[template(path = "report.html")]
pub struct Page {
    /// Sentences for the top, such as which puzzles are left out.
    pub remarks: Vec<String>,
    /// Each table, with its heading.
    pub tables: Vec<(String, Table<Phrase>)>,
    /// What the marks in the tables mean.
    pub footnotes: Vec<&'static str>,
    /// The lengths on a log scale.
    pub chart: Chart,
    /// One for each puzzle.
    pub sections: Vec<Section>,
}
