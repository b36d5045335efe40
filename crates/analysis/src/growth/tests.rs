use super::*;
use crpuzzle_core::num::{IBig, UBig, UnsignedAbs};
use crpuzzle_core::{Cancel, Error};

fn fit_to(count: usize, term: impl Fn(usize) -> Option<UBig>) -> Fit {
    Fit::of(&(1..=count).map(term).collect::<Vec<_>>())
}

fn fit(term: impl Fn(usize) -> Option<UBig>) -> Fit {
    fit_to(80, term)
}

fn two(m: usize) -> UBig {
    UBig::ONE << m
}

fn fibonacci(m: usize) -> UBig {
    let first = (UBig::ZERO, UBig::ONE);
    (0..m).fold(first, |(a, b), _| (b.clone(), a + b)).0
}

#[test]
fn closed_forms_are_tidy() {
    let form = |term: &dyn Fn(usize) -> UBig| fit(|m| Some(term(m))).closed_form.unwrap();
    assert_eq!(form(&|m| two(m + 2) - 2 * m - 4u8), "2^(m+2) - 2*m - 4");
    assert_eq!(form(&|m| two(m + 1) / 3u8), "(2^(m+2) - (-1)^m - 3)/6");
    assert_eq!(form(&|m| two(m) * m * 3u8), "3*m*2^m");
    assert_eq!(form(&|m| (m * (m + 1) / 2).into()), "(m^2 + m)/2");
    assert_eq!(form(&|_| UBig::ZERO), "0");
}

#[test]
fn surds_are_named_exactly() {
    let fit = fit(|m| Some(fibonacci(m)));
    assert_eq!(fit.growth.exact.unwrap(), "(1+sqrt(5))/2");
    assert_eq!(
        fit.closed_form.unwrap(),
        "(sqrt(5)*((1+sqrt(5))/2)^m - sqrt(5)*((1-sqrt(5))/2)^m)/5"
    );
}

#[test]
fn a_negative_root_as_large_as_the_base_does_not_hide_it() {
    let fit = fit(|m| Some(fibonacci(m) * (1 + m % 2)));
    assert_eq!(fit.growth.to_string(), "Θ(((1+sqrt(5))/2)^m)");
}

#[test]
fn several_largest_roots_give_a_formula_for_each_residue() {
    let fit = fit(|m| Some(two(m / 3) + m));
    assert_eq!(fit.growth.to_string(), "Θ((2^(1/3))^m)");
    assert!(fit.closed_form.is_none());
    let formulas = fit.residue_forms.into_iter().flat_map(|form| form.formula);
    assert_eq!(
        formulas.collect::<Vec<_>>(),
        ["2^k + 3*k + 1", "2^k + 3*k + 2", "2^(k+1) + 3*k + 3"]
    );
}

#[test]
fn each_residue_has_its_own_growth() {
    let parity = fit(|m| Some(if m % 2 == 0 { two(m) } else { m.into() }));
    assert_eq!(
        parity.growth.to_string(),
        "Θ(2^m) for even m, Θ(m) for odd m"
    );
    assert_eq!(
        (parity.class, parity.growth.base),
        (Class::Binary, Some(2.0))
    );

    // The slower residues part again, by a period that the largest roots do not show.
    let nested = fit_to(200, |m| match m % 6 {
        0 | 2 | 4 => Some(two(m)),
        1 => Some((m * m).into()),
        3 => Some(7u8.into()),
        _ => None,
    });
    assert_eq!(
        nested.growth.to_string(),
        "Θ(2^m) for even m, Θ(m^2) for m mod 6 = 1, Θ(1) for m mod 6 = 3"
    );

    let degrees = fit(|m| Some(two(m) * if m % 3 == 0 { m } else { 1 }));
    assert_eq!(
        degrees.growth.to_string(),
        "Θ(m*2^m) for m mod 3 = 0, Θ(2^m) for m mod 3 = 1 or 2"
    );
}

#[test]
fn the_class_is_that_of_the_solvable_sizes_if_they_recur() {
    assert_eq!(fit(|m| (m % 3 == 1).then(|| two(m))).class, Class::Binary);
    assert_eq!(
        fit(|m| m.is_power_of_two().then(|| two(m))).class,
        Class::Unknown
    );
}

#[test]
fn solutions_that_end_have_no_growth() {
    let long = fit(|m| (m < 9).then(|| two(m)));
    assert_eq!(
        (long.class, long.unsolvable_from),
        (Class::Unsolvable, Some(9))
    );
    assert_eq!(
        (long.evidence, long.growth.text),
        (Evidence::Confirmed, None)
    );
    assert_eq!(fit(|_| None).unsolvable_from, Some(1));

    let short = fit_to(11, |m| (m < 9).then(|| two(m)));
    assert_eq!(
        (short.class, short.trend),
        (Class::Unknown, Some(Trend::UnsolvedFrom(9)))
    );
}

#[test]
fn a_polynomial_needs_many_spare_terms_and_is_never_given_a_base() {
    let square = |m: usize| Some((m * m + 5 * m - 2).into());
    let long = fit_to(26, square);
    assert_eq!(
        (long.class, long.evidence),
        (Class::Polynomial, Evidence::Conjectured)
    );
    for count in 7..26 {
        let short = fit_to(count, square);
        assert_eq!(
            (short.class, short.trend),
            (Class::Unknown, Some(Trend::Polynomial(2)))
        );
    }
    let halves = fit_to(9, |m| Some((3 * m / 2).into()));
    assert_eq!(halves.trend, Some(Trend::Polynomial(1)));
}

#[test]
fn a_fit_is_withdrawn_short_of_the_horizon_or_by_one_wrong_term() {
    let terms: Vec<_> = (1..=80).map(|m| Some(two(m))).collect();
    let cancel = &Cancel::default();
    assert_eq!(Fit::past(70, &terms, cancel).unwrap().class, Class::Binary);
    let short = Fit::past(80, &terms, cancel).unwrap();
    assert_eq!((short.class, short.trend), (Class::Unknown, None));

    let tested = |exact| {
        Fit::of(&terms)
            .tested(&[(300, Some(exact))], cancel)
            .unwrap()
    };
    assert_eq!(tested(two(300)).class, Class::Binary);
    let wrong = tested(two(200));
    assert_eq!(
        (wrong.doubt, wrong.closed_form),
        (Some(Doubt::WrongAt(300)), None)
    );
}

#[test]
fn a_long_period_is_told_apart_too() {
    let fit = fit_to(700, |m| Some(if m % 120 == 7 { two(m) } else { UBig::ONE }));
    let fastest = &fit.growth.residues[0];
    assert_eq!(
        (fastest.rate.base, fastest.sizes.to_string()),
        (2.0, "m mod 120 = 7".to_owned())
    );
}

#[test]
fn a_root_just_beside_an_integer_is_on_its_own_side_of_it() {
    for order in [12, 18, 20, 22, 26, 27, 28, 30, 32, 45, 70] {
        // a(m) = 2·a(m-1) + sign·a(m-order) has a root within 2^(1-order) of 2, on that side.
        for (sign, class) in [(-1, Class::Binary), (1, Class::NonInteger)] {
            let mut near: Vec<IBig> = (0..order).map(|m| two(m).into()).collect();
            for m in order..=8 * order + 40 {
                near.push(&near[m - 1] * 2 + &near[m - order] * sign);
            }
            let near = |m: usize| (&near[m]).unsigned_abs();
            let sum = fit_to(8 * order, |m| Some(near(m) + two(m)));
            assert_eq!(sum.class, class, "{order} {sign}");
            let gap = (sum.growth.base.unwrap() - 2.0) * 2f64.powi(order as i32 - 1);
            assert!(
                sign < 0 || order > 45 || (gap - 1.0).abs() < 0.01,
                "{order}"
            );
            if order <= 32 {
                let apart = fit_to(8 * order, |m| {
                    Some(if m % 2 == 0 { two(m) } else { near(m) })
                });
                let is_two = |of: &ResidueRate| of.rate.exact == "2" && of.sizes.remainders == [0];
                let place = apart.growth.residues.iter().position(is_two);
                assert_eq!(
                    (&apart.class, place),
                    (&class, Some(usize::from(sign > 0))),
                    "{order}"
                );
            }
        }
    }
}

#[test]
fn a_cancelled_description_is_an_error_and_not_a_weaker_answer() {
    let terms: Vec<_> = (1..=80).map(|m| Some(fibonacci(m))).collect();
    let sequence = Sequence::guess(&terms).unwrap();
    let cancel = &Cancel::default();
    cancel.cancel();
    for outcome in [
        sequence.terms(80, cancel).map(drop),
        Fit::proved(&sequence, &terms, cancel).map(drop),
        Fit::past(0, &terms, cancel).map(drop),
        Fit::of(&terms).tested(&[(90, None)], cancel).map(drop),
    ] {
        assert!(matches!(outcome, Err(Error::Cancelled)));
    }
    assert!(factors::factorise(&sequence.characteristic(), cancel).is_none());
}

#[test]
fn terms_that_are_all_zero_do_not_grow() {
    assert_eq!(fit(|_| Some(UBig::ZERO)).growth.to_string(), "0");
    let even = fit(|m| Some(two(m) * (1 - m % 2)));
    assert_eq!(even.growth.to_string(), "Θ(2^m) for even m, 0 for odd m");
}

#[test]
fn generating_functions_begin_at_one() {
    let function = |term: fn(usize) -> Option<UBig>| fit(term).generating_function.unwrap();
    assert_eq!(function(|m| Some(two(m) - 1u8)), "x/((1 - x)*(1 - 2*x))");
    assert_eq!(function(|m| Some(fibonacci(m))), "x/(1 - x - x^2)");
    assert_eq!(function(|m| Some((m * m).into())), "x*(1 + x)/(1 - x)^3");
    assert_eq!(function(|m| (m > 2).then(|| two(m))), "8*x^3/(1 - 2*x)");
    assert_eq!(function(|m| (m < 3).then(|| two(m))), "x*(2 + 4*x)");
    assert_eq!(function(|_| None), "0");
    let late = fit_to(700, |m| Some(m.min(300).into()));
    assert_eq!(late.generating_function.unwrap(), "x*(1 - x^300)/(1 - x)^2");
    let by_twos = fit_to(700, |m| Some(m.min(300).div_ceil(2).into()));
    assert_eq!(
        by_twos.generating_function.unwrap(),
        "x*(1 - x^300)/((1 + x)*(1 - x)^2)"
    );
}

#[test]
fn a_recurrence_prints_as_its_formula() {
    for coefficients in [&[][..], &[1], &[-1, 0, 11], &[21, -1, 1, -11]] {
        let recurrence = Recurrence {
            coefficients: coefficients.iter().map(|&c: &i64| c.into()).collect(),
            from: 9,
        };
        assert_eq!(Formula::from(&recurrence), &*recurrence.to_string());
    }
}
