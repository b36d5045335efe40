//! A proved upper bound on the length, where the length itself is not proved.

use crpuzzle_core::num::UBig;
use crpuzzle_core::{Cancel, Result};
use serde::Serialize;

use super::{TERMS_IN_JSON, as_terms};
use crate::growth::{Evidence, Fit, Formula, Growth, Rate, Recurrence, Sequence};
use crate::theorem::Theorem;

/// A sequence that the length never exceeds. It says nothing of a size at which it has no term.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UpperBound {
    /// The bound's growth. Its text is in O notation, with the base rounded up.
    pub growth: Growth,
    /// That text as a formula.
    #[serde(skip)]
    pub big_o: Formula,
    /// The bound's recurrence. Sizes with no term count as 0 in it.
    pub recurrence: Recurrence,
    /// Always `proved`.
    pub evidence: Evidence,
    /// Whether every size from some point on has a term.
    pub covers_large_sizes: bool,
    /// The bound from m = 1.
    #[serde(serialize_with = "as_terms")]
    pub first_terms: Vec<Option<UBig>>,
}

impl UpperBound {
    /// The bound that a theorem states; `None` if it has no term at any large size.
    pub fn of(theorem: &Theorem, cancel: &Cancel) -> Result<Option<Self>> {
        let sequence = Sequence::proved(theorem);
        let first_terms = sequence.terms(TERMS_IN_JSON, cancel)?;
        let fit = Fit::proved(&sequence, &first_terms, cancel)?;
        let (Some(rate), Some(recurrence), None) =
            (fit.growth.rate(), fit.recurrence, fit.unsolvable_from)
        else {
            return Ok(None);
        };
        let big_o = big_o(&rate);
        let mut growth = fit.growth;
        growth.text = Some(big_o.to_string());
        growth.residues.clear();
        Ok(Some(Self {
            growth,
            big_o,
            recurrence,
            evidence: Evidence::Proved,
            covers_large_sizes: theorem.claim().unsolvable.residues.is_empty(),
            first_terms,
        }))
    }

    /// Whether it shows that the length grows more slowly than `base`^m.
    pub fn is_below(&self, base: u8) -> bool {
        self.covers_large_sizes && self.growth.base.is_some_and(|own| own < base.into())
    }
}

/// A base that is rounded up also covers any power of m.
fn big_o(rate: &Rate) -> Formula {
    match rate.formula() {
        _ if rate.base.fract() != 0.0 => {
            let power = Formula::Rounded(rounded_up(rate.base)).to_the(Formula::Variable('m'));
            Formula::Applied('O', Box::new(power))
        }
        Formula::Applied(_, order) => Formula::Applied('O', order),
        zero => zero,
    }
}

/// A base to two decimals, or as many more as keep it below the next whole number. It is never less
/// than the base, whatever the error of floating point.
pub fn rounded_up(base: f64) -> String {
    const SLACK: f64 = 1e-9;
    if base.fract() == 0.0 {
        return base.to_string();
    }
    let up = |decimals: usize| {
        let scale = 10f64.powi(decimals as i32);
        ((base + SLACK) * scale).ceil() / scale
    };
    let decimals = (2..8)
        .find(|&decimals| up(decimals) < base.ceil())
        .unwrap_or(8);
    format!("{:.decimals$}", up(decimals))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_is_rounded_up_but_not_to_a_whole_number() {
        let rounded = [2f64.sqrt(), 1.7001, 1.9932, 2.0].map(rounded_up);
        assert_eq!(rounded, ["1.42", "1.71", "1.994", "2"]);
    }
}
