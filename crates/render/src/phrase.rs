//! Words with formulas among them, for a terminal and for a page alike.

use std::{fmt, ops::Add};

use askama::filters::{Html, escape};
use crpuzzle_analysis::growth::Formula;

use crate::formula::{mathml, mathml_of_text};

/// Text and formulas in turn. It displays as plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
enum Span {
    Text(String),
    Formula(Formula),
    /// A formula that is known only as text.
    Spelled(String),
}

impl Phrase {
    /// A formula that is known only as text, such as a cited growth. A page typesets it if it can.
    pub fn spelled(formula: impl ToString) -> Self {
        Self(vec![Span::Spelled(formula.to_string())])
    }

    /// The phrase as HTML, with its text escaped and its formulas in MathML.
    pub fn html(&self) -> String {
        let escaped = |text: &str| {
            let Ok(escaped) = escape(text, Html);
            escaped.to_string()
        };
        let html = |span: &Span| match span {
            Span::Text(text) => escaped(text),
            Span::Spelled(text) => mathml_of_text(text).unwrap_or_else(|| escaped(text)),
            Span::Formula(formula) => mathml(formula),
        };
        self.0.iter().map(html).collect()
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Span::Text(text)])
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Formula> for Phrase {
    fn from(formula: Formula) -> Self {
        Self(vec![Span::Formula(formula)])
    }
}

impl<T: Into<Phrase>> Add<T> for Phrase {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Text(text) | Span::Spelled(text) => f.write_str(text),
            Span::Formula(formula) => write!(f, "{formula}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_beside_a_formula() {
        let phrase = Phrase::from("<b> ") + Formula::Variable('m');
        assert_eq!(phrase.to_string(), "<b> m");
        assert_eq!(phrase.html(), "&#60;b&#62; <math><mi>m</mi></math>");
    }
}
