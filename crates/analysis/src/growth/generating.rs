//! The generating function: the sum of a(m)·x^m from m = 1.
//!
//! Multiplied by the characteristic polynomial with its coefficients reversed, the sum loses every
//! term at which the recurrence holds. What is left is the numerator.

use crpuzzle_algebra::{Polynomial, recurrence};
use crpuzzle_core::Cancel;
use crpuzzle_core::num::IBig;

use super::factors::{Factor, factorise};
use super::{Formula, Sequence};

/// A numerator with more terms than this is shortened by a recurrence of its first ones.
const LONG: usize = 100;

/// The function, with its denominator in these factors of the characteristic polynomial, if any.
pub(super) fn function(
    sequence: &Sequence,
    factors: Option<&[Factor]>,
    cancel: &Cancel,
) -> Option<Formula> {
    let count = sequence.recurrence().from - 1;
    let first = sequence.integers(count, cancel).ok()?;
    let mut characteristic = sequence.characteristic();
    let terms = Polynomial([&[IBig::ZERO], &first[..]].concat());
    let mut numerator = terms.times(&reversed(&characteristic));
    numerator.0.truncate(count + 1);
    let Some(extra) = shortening(&numerator) else {
        return Some(fraction(&numerator, &characteristic, factors));
    };
    numerator = numerator.times(&reversed(&extra));
    characteristic = characteristic.times(&extra);
    let factors = factorise(&characteristic, cancel);
    Some(fraction(&numerator, &characteristic, factors.as_deref()))
}

fn fraction(
    numerator: &Polynomial,
    characteristic: &Polynomial,
    factors: Option<&[Factor]>,
) -> Formula {
    let power = |factor: &Factor| {
        let multiplicity = Formula::integer(factor.multiplicity);
        rising(&reversed(&factor.polynomial).0).to_the(multiplicity)
    };
    let denominator = match factors {
        Some(factors) => Formula::product(factors.iter().rev().map(power)),
        None => rising(&reversed(characteristic).0),
    };
    let Some(lowest) = numerator.0.iter().position(|c| !c.is_zero()) else {
        return Formula::ZERO;
    };
    let numerator = match rising(&numerator.0[lowest..]) {
        sum @ Formula::Sum(_) => Formula::product([x_to_the(lowest), sum]),
        number => Formula::product([number, x_to_the(lowest)]),
    };
    numerator.divided_by(denominator)
}

/// A rule that changes its ways at m = 3000 has as many terms in its numerator, which follow a
/// recurrence of their own. This is its characteristic polynomial, if that cancels most of them.
fn shortening(numerator: &Polynomial) -> Option<Polynomial> {
    let terms = |of: &Polynomial| of.0.iter().filter(|c| !c.is_zero()).count();
    let early = recurrence::fit(numerator.0.get(..LONG)?)?;
    let extra = Polynomial::characteristic(&early.coefficients);
    (2 * terms(&numerator.times(&reversed(&extra))) < terms(numerator)).then_some(extra)
}

fn reversed(polynomial: &Polynomial) -> Polynomial {
    Polynomial(polynomial.0.iter().rev().cloned().collect())
}

/// The polynomial with these coefficients, written from its constant up.
fn rising(coefficients: &[IBig]) -> Formula {
    Formula::combination(coefficients.iter().cloned().zip((0..).map(x_to_the)))
}

fn x_to_the(power: usize) -> Formula {
    Formula::Variable('x').to_the(Formula::integer(power))
}
