//! Phrases that the facts and the tables share.

use crpuzzle_analysis::classify::UpperBound;
use crpuzzle_analysis::growth::{Class, Fit, Formula, ResidueRate, Trend};
use crpuzzle_core::num::{UBig, shorten};

use crate::phrase::Phrase;

/// n^m.
pub(super) fn tuples(positions: u8) -> Phrase {
    Formula::integer(positions)
        .to_the(Formula::Variable('m'))
        .into()
}

/// The growth, or what little is known of it.
pub(super) fn growth(fit: &Fit) -> Phrase {
    if fit.class == Class::OneSize {
        let term = fit.only_term.as_ref().map_or("unknown".to_owned(), shorten);
        return format!("{term} at m = {}", fit.terms).into();
    }
    let along = |of: &ResidueRate| Phrase::from(of.rate.formula()) + format!(" for {}", of.sizes);
    let by_residue = fit.growth.residues.iter().map(along);
    if let Some(all) = by_residue.reduce(|all, next| all + ", " + next) {
        return all;
    }
    if let Some(rate) = fit.growth.rate() {
        return rate.formula().into();
    }
    match fit.trend {
        _ if fit.class == Class::Unsolvable => "none".into(),
        Some(Trend::Exponential(base)) => {
            let power = Formula::Rounded(format!("{base:.2}")).to_the(Formula::Variable('m'));
            Phrase::from("about ") + power + " (estimated)"
        }
        Some(Trend::Polynomial(degree)) => format!("of degree {degree} so far (estimated)").into(),
        Some(Trend::UnsolvedFrom(size)) => format!("none from m = {size} to {}", fit.terms).into(),
        _ if fit.source.is_some() => Phrase::spelled(&fit.growth),
        _ => fit.growth.to_string().into(),
    }
}

/// A bound's growth, and the sizes of which it speaks if those are not all.
pub(super) fn big_o(bound: &UpperBound) -> Phrase {
    let sizes = if bound.covers_large_sizes {
        ""
    } else {
        " at the sizes where the bound has a term"
    };
    Phrase::from(bound.big_o.clone()) + sizes
}

/// The closed form, with the size from which it holds.
pub(super) fn closed_form(fit: &Fit) -> Option<Phrase> {
    let formula = Phrase::from(fit.closed_form.clone()?);
    Some(match fit.closed_form_from {
        Some(from @ 2..) => formula + format!(", from m = {from}"),
        _ => formula,
    })
}

/// How long this many seconds are: `4.2 minutes`, `585 billion years`.
pub(super) fn duration(seconds: &UBig) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    let units = [
        (1e12 * YEAR, "trillion years"),
        (1e9 * YEAR, "billion years"),
        (1e6 * YEAR, "million years"),
        (YEAR, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    let value = seconds.to_f64().value();
    match units.iter().find(|(size, _)| value >= 1.5 * size) {
        _ if value >= 1e20 * YEAR => format!("{} years", shorten(&(seconds / YEAR as u64))),
        Some((size, unit)) if value < 10.0 * size => format!("{:.1} {unit}", value / size),
        Some((size, unit)) => format!("{:.0} {unit}", value / size),
        None if seconds.is_one() => "1 second".to_owned(),
        None => format!("{seconds} seconds"),
    }
}
