//! Formulas as mathematics: MathML for a page, and LaTeX for a paper.

use std::fmt::Display;

use crpuzzle_analysis::growth::{Binding, Formula};
use crpuzzle_core::num::Sign;

/// A fraction with more characters than this is written with a slash, so that it can be broken.
const LONGEST_FRACTION: usize = 30;

/// HTML made of `<math>` elements, which browsers typeset by themselves. A formula holds no user's text.
pub fn mathml(formula: &Formula) -> String {
    MATHML.whole.around(MATHML.write(formula, Binding::Sum))
}

/// The formula for LaTeX's mathematics mode, without the dollar signs.
pub fn latex(formula: &Formula) -> String {
    LATEX.whole.around(LATEX.write(formula, Binding::Sum))
}

/// MathML for a growth that is known only as text, such as `Θ(sqrt(m)*2^sqrt(2m))`. It is `None` if
/// the text has more than numbers, letters, brackets, `sqrt` and the signs `+ - * ^`.
pub fn mathml_of_text(mut text: &str) -> Option<String> {
    let markup = read_row(&mut text)?;
    text.is_empty().then(|| MATHML.whole.around(markup))
}

/// Reads up to a closing bracket or the end.
fn read_row(text: &mut &str) -> Option<String> {
    let mut row = String::new();
    while !text.is_empty() && !text.starts_with(')') {
        let atom = read_atom(text)?;
        row += &match text.strip_prefix('^') {
            Some(rest) => {
                *text = rest;
                MATHML.power.around(atom, read_atom(text)?)
            }
            None => atom,
        };
    }
    Some(row)
}

fn read_atom(text: &mut &str) -> Option<String> {
    for (opening, tags) in [("sqrt(", MATHML.square_root), ("(", MATHML.brackets)] {
        if let Some(rest) = text.strip_prefix(opening) {
            *text = rest;
            let inside = read_row(text)?;
            *text = text.strip_prefix(')')?;
            return Some(tags.around(inside));
        }
    }
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let number = &text[..text.len() - after_number.len()];
    if !number.is_empty() {
        *text = after_number;
        return Some(MATHML.number.around(number));
    }
    let mut characters = text.chars();
    let atom = match characters.next()? {
        '+' => MATHML.plus.to_owned(),
        '-' => MATHML.minus.to_owned(),
        '*' => MATHML.times.to_owned(),
        letter if letter.is_alphabetic() => MATHML.letter(letter),
        _ => return None,
    };
    *text = characters.as_str();
    Some(atom)
}

/// What stands before a part, and after it.
#[derive(Clone, Copy)]
struct Tags(&'static str, &'static str);

impl Tags {
    fn around(self, part: impl Display) -> String {
        format!("{}{part}{}", self.0, self.1)
    }
}

/// What stands before two parts, between them, and after them.
#[derive(Clone, Copy)]
struct PairTags(&'static str, &'static str, &'static str);

impl PairTags {
    fn around(self, first: String, second: String) -> String {
        format!("{}{first}{}{second}{}", self.0, self.1, self.2)
    }
}

/// How a language writes each construct.
#[derive(Clone, Copy)]
struct Markup {
    whole: Tags,
    /// A place where the line may be broken; empty if there can be none.
    line_break: &'static str,
    number: Tags,
    letter: Tags,
    theta: &'static str,
    decimal: Tags,
    plus: &'static str,
    minus: &'static str,
    negative: &'static str,
    times: &'static str,
    slash: &'static str,
    equals: &'static str,
    brackets: Tags,
    quotient: PairTags,
    power: PairTags,
    square_root: Tags,
    largest_root: &'static str,
}

const MATHML: Markup = Markup {
    whole: Tags("<math>", "</math>"),
    // A browser never breaks a line inside an element.
    line_break: "</math><wbr><math>",
    number: Tags("<mn>", "</mn>"),
    letter: Tags("<mi>", "</mi>"),
    theta: r#"<mi mathvariant="normal">Θ</mi>"#,
    decimal: Tags("<mn>", "…</mn>"),
    plus: r#"<mo form="infix">+</mo>"#,
    minus: r#"<mo form="infix">−</mo>"#,
    negative: r#"<mo form="prefix">−</mo>"#,
    times: "<mo>⋅</mo>",
    slash: "<mo>/</mo>",
    equals: r#"<mo form="infix">=</mo>"#,
    brackets: Tags(
        r#"<mo form="prefix" stretchy="false">(</mo>"#,
        r#"<mo form="postfix" stretchy="false">)</mo>"#,
    ),
    quotient: PairTags("<mfrac><mrow>", "</mrow><mrow>", "</mrow></mfrac>"),
    power: PairTags("<msup><mrow>", "</mrow><mrow>", "</mrow></msup>"),
    square_root: Tags("<msqrt>", "</msqrt>"),
    largest_root: "<mtext>the largest root of&#160;</mtext>",
};

const LATEX: Markup = Markup {
    whole: Tags("", ""),
    line_break: "",
    number: Tags("", ""),
    letter: Tags("", ""),
    theta: r"\Theta",
    decimal: Tags("{", r"\ldots}"),
    plus: " + ",
    minus: " - ",
    negative: "-",
    times: r" \cdot ",
    slash: "/",
    equals: " = ",
    brackets: Tags(r"\left(", r"\right)"),
    quotient: PairTags(r"\frac{", "}{", "}"),
    power: PairTags("", "^{", "}"),
    square_root: Tags(r"\sqrt{", "}"),
    largest_root: r"\text{the largest root of } ",
};

impl Markup {
    /// The formula, in brackets if it binds less tightly than `least`.
    fn write(&self, formula: &Formula, least: Binding) -> String {
        if formula.binding() < least {
            return self.brackets.around(self.write(formula, Binding::Sum));
        }
        let bare = |part: &Formula| self.write(part, Binding::Sum);
        let unbroken = Self {
            line_break: "",
            ..*self
        };
        let inner = |part: &Formula| unbroken.write(part, Binding::Sum);
        match formula {
            Formula::Number(number) => self.number.around(number),
            Formula::Decimal(number) => self.decimal.around(format!("{number:.6}")),
            Formula::Rounded(digits) => self.number.around(digits),
            Formula::Variable(letter) => self.letter(*letter),
            Formula::Sum(terms) => self.terms(terms),
            Formula::Product(factors) => self.factors(factors),
            Formula::Quotient(above, below) if self.must_break(formula) => {
                self.write(above, Binding::Product)
                    + self.slash
                    + self.line_break
                    + &self.write(below, Binding::Power)
            }
            Formula::Quotient(above, below) => self.quotient.around(inner(above), inner(below)),
            Formula::Power(base, exponent) => self
                .power
                .around(unbroken.write(base, Binding::Atom), inner(exponent)),
            Formula::SquareRoot(number) => self.square_root.around(self.number.around(number)),
            Formula::Applied(letter, to) => self.letter(*letter) + &self.brackets.around(inner(to)),
            Formula::Equation(left, right) => {
                bare(left) + self.equals + self.line_break + &bare(right)
            }
            Formula::LargestRoot(polynomial) => {
                [self.largest_root, self.line_break, &bare(polynomial)].concat()
            }
        }
    }

    fn must_break(&self, fraction: &Formula) -> bool {
        !self.line_break.is_empty() && fraction.to_string().len() > LONGEST_FRACTION
    }

    fn letter(&self, letter: char) -> String {
        match letter {
            'Θ' => self.theta.to_owned(),
            _ => self.letter.around(letter),
        }
    }

    fn terms(&self, terms: &[(Sign, Formula)]) -> String {
        let signed = |(index, (sign, term)): (usize, &(Sign, Formula))| {
            let sign = match (index, sign) {
                (0, Sign::Positive) => "",
                (0, Sign::Negative) => self.negative,
                (_, Sign::Positive) => self.plus,
                (_, Sign::Negative) => self.minus,
            };
            sign.to_owned() + &self.write(term, Binding::Product)
        };
        Vec::from_iter(terms.iter().enumerate().map(signed)).join(self.line_break)
    }

    /// Factors stand side by side, unless two numbers would run together.
    fn factors(&self, factors: &[Formula]) -> String {
        let factor = |(index, factor): (usize, &Formula)| {
            let first = match factor {
                Formula::Power(base, _) => base,
                _ => factor,
            };
            let before = match first {
                _ if index == 0 => "",
                Formula::Number(_) | Formula::Decimal(_) | Formula::Rounded(_) => self.times,
                Formula::Sum(_) => self.line_break,
                _ => "",
            };
            before.to_owned() + &self.write(factor, Binding::Power)
        };
        factors.iter().enumerate().map(factor).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn power(base: i32) -> Formula {
        Formula::integer(base).to_the(Formula::Variable('m'))
    }

    #[test]
    fn brackets_and_dots_stand_where_they_are_needed() {
        let terms = [
            (6.into(), power(2)),
            ((-1).into(), power(-1)),
            ((-3).into(), Formula::Variable('m')),
        ];
        let formula = Formula::combination(terms).over(2u8);
        assert_eq!(formula, "(6*2^m - (-1)^m - 3*m)/2");
        assert_eq!(
            latex(&formula),
            r"\frac{6 \cdot 2^{m} - \left(-1\right)^{m} - 3m}{2}"
        );
    }

    #[test]
    fn a_growth_in_plain_text_is_typeset_or_left_alone() {
        let typeset = mathml_of_text("Θ(sqrt(m)*2^sqrt(2m))").unwrap();
        assert!(typeset.contains(
            "<msup><mrow><mn>2</mn></mrow><mrow><msqrt><mn>2</mn><mi>m</mi></msqrt></mrow></msup>"
        ));
        assert_eq!(mathml_of_text("2^m"), Some(mathml(&power(2))));
        for text in ["<b>", "2^", "(m", "m)", "two words"] {
            assert_eq!(mathml_of_text(text), None, "{text}");
        }
    }

    #[test]
    fn a_line_may_break_between_the_terms_of_a_sum() {
        let formula = Formula::combination([(1.into(), power(2)), ((-1).into(), Formula::ONE)]);
        assert_eq!(
            mathml(&formula),
            "<math><msup><mrow><mn>2</mn></mrow><mrow><mi>m</mi></mrow></msup></math><wbr>\
             <math><mo form=\"infix\">−</mo><mn>1</mn></math>"
        );
    }
}
