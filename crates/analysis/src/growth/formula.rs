//! Formulas as trees, so that one value can be printed as text or typeset.

use std::fmt;

use crpuzzle_algebra::{Polynomial, Recurrence};
use crpuzzle_core::num::{IBig, Sign, UBig, UnsignedAbs};
use serde::{Serialize, Serializer};

/// A mathematical expression. It displays and serialises as text such as `2^(m+2) - 2*m - 4`,
/// which computer algebra systems read.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    /// A whole number.
    Number(UBig),
    /// The first digits of an irrational number.
    Decimal(f64),
    /// A rounded number, with just the digits that are to be shown.
    Rounded(String),
    /// A letter.
    Variable(char),
    /// Terms, each added or taken away.
    Sum(Vec<(Sign, Formula)>),
    /// Two or more factors.
    Product(Vec<Formula>),
    /// A numerator and a denominator.
    Quotient(Box<Formula>, Box<Formula>),
    /// A base and an exponent.
    Power(Box<Formula>, Box<Formula>),
    /// The square root of a whole number.
    SquareRoot(UBig),
    /// A function's letter and its argument, as in `a(m-1)`.
    Applied(char, Box<Formula>),
    /// Two sides that are equal.
    Equation(Box<Formula>, Box<Formula>),
    /// The largest real root of a polynomial.
    LargestRoot(Box<Formula>),
}

/// How tightly a formula holds together. As a part of one that binds tighter, it needs brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    /// A sum, or anything looser.
    Sum,
    /// A product or a quotient.
    Product,
    /// A power.
    Power,
    /// What never needs brackets.
    Atom,
}

impl Formula {
    /// The formula 0.
    pub const ZERO: Self = Self::Number(UBig::ZERO);
    /// The formula 1, which a product leaves out.
    pub const ONE: Self = Self::Number(UBig::ONE);

    /// An integer of either sign.
    pub fn integer(number: impl Into<IBig>) -> Self {
        Self::combination([(number.into(), Self::ONE)])
    }

    /// The sum of the terms, each times its coefficient.
    pub fn combination(terms: impl IntoIterator<Item = (IBig, Self)>) -> Self {
        let signed = |(coefficient, term): (IBig, Self)| {
            let sign = coefficient.sign();
            let size = Self::Number(coefficient.unsigned_abs());
            (sign, Self::product([size, term]))
        };
        let present = terms.into_iter().filter(|(c, _)| !c.is_zero());
        let mut terms: Vec<(Sign, Self)> = present.map(signed).collect();
        match terms[..] {
            [] => Self::ZERO,
            [(Sign::Positive, _)] => terms.remove(0).1,
            _ => Self::Sum(terms),
        }
    }

    /// The product of the factors.
    pub fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for factor in factors {
            match factor {
                Self::Product(inner) => kept.extend(inner),
                factor if factor == Self::ONE => {}
                factor => kept.push(factor),
            }
        }
        if kept.len() > 1 {
            return Self::Product(kept);
        }
        kept.pop().unwrap_or(Self::ONE)
    }

    /// `variable` plus a constant.
    pub fn shifted(variable: char, shift: impl Into<IBig>) -> Self {
        Self::combination([
            (IBig::ONE, Self::Variable(variable)),
            (shift.into(), Self::ONE),
        ])
    }

    /// This, to the power `exponent`.
    pub fn to_the(self, exponent: Self) -> Self {
        if self == Self::ONE || exponent == Self::ZERO {
            Self::ONE
        } else if exponent == Self::ONE {
            self
        } else {
            Self::Power(Box::new(self), Box::new(exponent))
        }
    }

    /// This, over a whole number.
    pub fn over(self, denominator: impl Into<UBig>) -> Self {
        self.divided_by(Self::Number(denominator.into()))
    }

    /// This, over `denominator`.
    pub fn divided_by(self, denominator: Self) -> Self {
        if denominator == Self::ONE {
            return self;
        }
        Self::Quotient(Box::new(self), Box::new(denominator))
    }

    /// How tightly it holds together.
    pub fn binding(&self) -> Binding {
        match self {
            Self::Sum(_) | Self::Equation(..) | Self::LargestRoot(_) => Binding::Sum,
            Self::Product(_) | Self::Quotient(..) => Binding::Product,
            Self::Power(..) => Binding::Power,
            _ => Binding::Atom,
        }
    }

    /// Whether it is a number, a surd, or a multiple of one.
    fn is_plain_number(&self) -> bool {
        match self {
            Self::Number(_) | Self::SquareRoot(_) => true,
            Self::Product(factors) => factors.iter().all(Self::is_plain_number),
            _ => false,
        }
    }

    /// The text, in brackets if it binds less tightly than `least`. `space` stands around the
    /// signs of a sum; exponents, arguments and numbers such as 1+sqrt(3) have none.
    fn text(&self, least: Binding, space: &str) -> String {
        if self.binding() < least {
            return format!("({})", self.text(Binding::Sum, space));
        }
        match self {
            Self::Number(number) => number.to_string(),
            Self::Decimal(number) => format!("{number:.6}…"),
            Self::Rounded(digits) => digits.clone(),
            Self::Variable(letter) => letter.to_string(),
            Self::Sum(terms) => {
                let is_number = terms.iter().all(|(_, term)| term.is_plain_number());
                sum_text(terms, if is_number { "" } else { space })
            }
            Self::Product(factors) => {
                let texts = factors.iter().map(|of| of.text(Binding::Power, space));
                texts.collect::<Vec<_>>().join("*")
            }
            Self::Quotient(above, below) => {
                let below = below.text(Binding::Power, space);
                format!("{}/{below}", above.text(Binding::Product, space))
            }
            Self::Power(base, exponent) => {
                let base = base.text(Binding::Atom, space);
                format!("{base}^{}", exponent.text(Binding::Atom, ""))
            }
            Self::SquareRoot(number) => format!("sqrt({number})"),
            Self::Applied(letter, to) => format!("{letter}({})", to.text(Binding::Sum, "")),
            Self::Equation(left, right) => format!("{left} = {right}"),
            Self::LargestRoot(polynomial) => format!("the largest root of {polynomial}"),
        }
    }
}

/// The polynomial in x, from its highest power down.
impl From<&Polynomial> for Formula {
    fn from(polynomial: &Polynomial) -> Self {
        let power = |power| Self::Variable('x').to_the(Self::integer(power));
        let terms = polynomial.0.iter().enumerate().rev();
        Self::combination(terms.map(|(exponent, c)| (c.clone(), power(exponent))))
    }
}

/// The recurrence as an equation.
impl From<&Recurrence> for Formula {
    fn from(recurrence: &Recurrence) -> Self {
        let term = |back: i64| Self::Applied('a', Box::new(Self::shifted('m', -back)));
        let earlier = recurrence.coefficients.iter().cloned().zip((1..).map(term));
        Self::Equation(Box::new(term(0)), Box::new(Self::combination(earlier)))
    }
}

fn sum_text(terms: &[(Sign, Formula)], space: &str) -> String {
    let mut text = String::new();
    for (sign, term) in terms {
        text += &match (text.is_empty(), sign) {
            (true, Sign::Positive) => String::new(),
            (true, Sign::Negative) => "-".to_owned(),
            (false, Sign::Positive) => format!("{space}+{space}"),
            (false, Sign::Negative) => format!("{space}-{space}"),
        };
        text += &term.text(Binding::Product, space);
    }
    text
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text(Binding::Sum, " "))
    }
}

/// A formula equals its own text.
impl PartialEq<&str> for Formula {
    fn eq(&self, text: &&str) -> bool {
        self.text(Binding::Sum, " ") == *text
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
