//! Mazes for a rule or to order, and the parts to cut for them.

use crpuzzle_core::mazes::{Mazes, layout};
use crpuzzle_core::{Definition, Error, Result, Spec};
use crpuzzle_render::plate::{Cut, Plate};
use serde::Serialize;

use crate::Solver;

/// A puzzle as mazes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// `slider` or `chain`.
    pub kind: &'static str,
    /// The size.
    pub pieces: usize,
    /// The picture of each of a slider's mazes, highest piece first, or a chain's one picture.
    pub pictures: Vec<String>,
    /// The text of its puzzle file.
    pub rules: String,
    #[serde(skip)]
    mazes: Mazes,
}

impl Solver {
    /// Mazes with the puzzle's length, at its size and between its ends: its own if it was drawn,
    /// or else a slider if one is found, or else a chain. If none is found, the error is of the
    /// kind `Unsolvable`, and gives the reason.
    ///
    /// ```
    /// use crpuzzle::{Definition, Solver};
    ///
    /// let layout = Solver::open("kugellager")?.mazes()?;
    /// let drawn = Solver::new(Definition::parse(&layout.rules, "mazes")?);
    /// assert_eq!(drawn.counting("hand")?.length()?.length, Some(1249u16.into()));
    /// # Ok::<(), crpuzzle::Error>(())
    /// ```
    pub fn mazes(&self) -> Result<Layout> {
        self.naming_a_size(Self::lay_out)
    }

    fn lay_out(&self) -> Result<Layout> {
        let start = self.start()?;
        let drawn = match self.goal.only_state(start.pieces()) {
            Some(goal) => self
                .definition()
                .as_mazes(&start, &goal, &mut self.budget()),
            None => Err(Error::Unsolvable(format!(
                "the goal `{}` is not one tuple of that size, and a pin has one goal",
                self.goal
            ))),
        };
        let name = self.definition().name();
        let size = self.encoding().count(start.pieces());
        match drawn {
            Err(Error::Unsolvable(why)) => Err(Error::Unsolvable(format!(
                "no mazes were found for {name} with {size}: {why}"
            ))),
            drawn => Ok(Layout::of(&drawn?)),
        }
    }
}

/// Nested mazes on a slider, with these odd numbers of levels, highest piece first. The moves by
/// hand are one fewer than twice the product of the numbers.
///
/// ```
/// let plate = crpuzzle::nested_mazes(&[7, 5, 3])?.plate(Default::default())?;
/// assert!(plate.to_string().starts_with("<svg"));
/// # Ok::<(), crpuzzle::Error>(())
/// ```
pub fn nested_mazes(levels: &[usize]) -> Result<Layout> {
    let spec = Spec {
        name: "Nested mazes".to_owned(),
        ..layout::nested(levels)?
    };
    Ok(Layout::of(&Definition::new(spec)?))
}

impl Layout {
    fn of(drawn: &Definition) -> Self {
        const DRAWN: &str = "a layout has mazes and a size";
        let (spec, mazes) = (drawn.spec(), drawn.mazes().expect(DRAWN));
        let pictures = spec.slider.iter().flatten().chain(&spec.chain);
        Self {
            kind: mazes.key(),
            pieces: spec.pieces.expect(DRAWN),
            pictures: pictures.cloned().collect(),
            rules: drawn.to_toml(),
            mazes: mazes.clone(),
        }
    }

    /// The slider and its cover, as outlines to cut. A chain has neither, which is an error.
    pub fn plate(&self, cut: Cut) -> Result<Plate> {
        match &self.mazes {
            Mazes::Slider(slider) => Plate::new(slider, cut),
            Mazes::Chain(_) => Err(Error::input(
                "these mazes are a chain, whose pieces interlock; only a slider can be cut flat",
            )),
        }
    }
}
