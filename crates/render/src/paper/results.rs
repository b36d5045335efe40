//! What is known of the figure, with each statement called what it is.

use crpuzzle_analysis::classify::{ClaimRelation, Classification, Figure, UpperBound};
use crpuzzle_analysis::growth::{Class, Evidence, Fit, Formula, Recurrence, Solvable};
use crpuzzle_analysis::theorem::Theorem;
use crpuzzle_core::num::{UBig, shorten};
use crpuzzle_proof::Argument;

use super::tex::{code, display, formula, text};
use super::{Article, VERSION};

/// The terms that are listed, unless a recurrence needs more.
const TERMS: usize = 12;

pub(super) fn is_proved(class: &Classification) -> bool {
    class.fit.evidence == Evidence::Proved
}

pub(super) fn section(article: &Article<'_>) -> String {
    let class = article.class;
    let fit = &class.fit;
    if let Some(theorem) = article.theorem.filter(|_| is_proved(class)) {
        let needed = theorem.claim().lengths.len().max(TERMS);
        let terms: Vec<_> = theorem.terms_from(1).take(needed).collect();
        let (terms, formulas) = (terms_line('a', &terms), formulas(fit));
        return format!(
            "\\section{{The result}}\n\\begin{{theorem}}\nThe first values are\n{terms}{formulas}\\end{{theorem}}\n"
        );
    }
    let mut section = "\\section{What is known}\n".to_owned();
    section += &match (&fit.only_term, class.optimal) {
        (Some(term), is_exact) => format!(
            "The puzzle has only the size $m = {}$, for which $a(m) {} {term}$ was computed.\n",
            fit.terms,
            if is_exact { "=" } else { r"\leq" },
        ),
        (None, _) if fit.class == Class::OneSize => {
            format!("The puzzle has only the size $m = {}$.\n", fit.terms)
        }
        (None, is_exact) => format!(
            "No formula for $a(m)$ has been proved here. These values were computed, and are {}.\n{}",
            if is_exact {
                "exact"
            } else {
                "only upper bounds"
            },
            terms_line(
                if is_exact { 'a' } else { 'u' },
                &class.terms[..class.terms.len().min(3 * TERMS)]
            ),
        ),
    };
    if let Some((bound, theorem)) = class.at_most.as_ref().zip(article.theorem) {
        section += &upper_bound(bound, theorem);
    }
    if let Some(source) = &fit.source {
        section += &format!(
            "\nThe growth is cited, not derived here: {}.\n",
            text(source)
        );
    }
    if fit.recurrence.is_some() {
        section += &format!(
            "\\begin{{conjecture}}\n{}\\end{{conjecture}}\nThis is not proved. It is a fit to the values for $m = 1$ \
             to ${}$, of which {} were not needed to find it.\n",
            formulas(fit),
            fit.terms,
            fit.spare_terms.unwrap_or(0),
        );
    }
    section
}

fn terms_line(letter: char, terms: &[Option<UBig>]) -> String {
    let term = |term: &Option<UBig>| {
        term.as_ref().map_or(r"\text{none}".to_owned(), |term| {
            format!(r"\text{{{}}}", text(shorten(term)))
        })
    };
    let terms: Vec<String> = terms.iter().map(term).collect();
    display(&format!(
        r"{letter}(1), {letter}(2), \ldots = {}",
        terms.join(r",\allowbreak\ ")
    ))
}

fn recurrence(letter: char, recurrence: &Recurrence) -> String {
    let equation = formula(&Formula::from(recurrence)).replace("a(", &format!("{letter}("));
    format!(
        "For every $m \\geq {}$,\n{}",
        recurrence.from,
        display(&(equation + "."))
    )
}

fn formulas(fit: &Fit) -> String {
    if let Some(from) = fit.unsolvable_from {
        return format!("There is no solution for any $m \\geq {from}$.\n");
    }
    let mut formulas = fit
        .recurrence
        .as_ref()
        .map_or_else(String::new, |of| recurrence('a', of));
    if fit.solvable == Solvable::Some {
        formulas += "A size that has no solution counts as 0 in these formulas.\n";
    }
    if let Some((closed_form, from)) = fit.closed_form.as_ref().zip(fit.closed_form_from) {
        let equation = display(&format!("a(m) = {}.", formula(closed_form)));
        formulas += &format!("In closed form, for every $m \\geq {from}$,\n{equation}");
    }
    for form in &fit.residue_forms {
        formulas += &format!(
            "For $m = {}k + {}$ and $k \\geq {}$, ",
            form.period, form.residue, form.from
        );
        formulas += &match &form.formula {
            Some(of) => display(&format!("a(m) = {}.", formula(of))),
            None => "there is no solution.\n".to_owned(),
        };
    }
    if let Some(function) = &fit.generating_function {
        let equation = display(&format!(
            r"\sum_{{m \geq 1}} a(m)\,x^m = {}.",
            formula(function)
        ));
        formulas += &format!("The generating function is\n{equation}");
    }
    if let Some(rate) = fit.growth.rate() {
        formulas += &format!("So the growth is ${}$.\n", formula(&rate.formula()));
    }
    formulas
}

fn upper_bound(bound: &UpperBound, theorem: &Theorem) -> String {
    let terms: Vec<_> = theorem
        .terms_from(1)
        .take(theorem.claim().lengths.len().max(TERMS))
        .collect();
    let growth = match bound.covers_large_sizes {
        true => format!("So $a(m) = {}$.", formula(&bound.big_o)),
        false => "A size at which it is none counts as 0 in the recurrence.".to_owned(),
    };
    format!(
        "\\begin{{theorem}}[An upper bound]\nWe have $a(m) \\leq b(m)$ wherever $b(m)$ is a number, where\n{}{}{growth}\n\\end{{theorem}}\n",
        terms_line('b', &terms),
        recurrence('b', &bound.recurrence),
    )
}

/// The section that cites a certificate.
pub(super) fn by_computer(theorem: &Theorem) -> String {
    let claim = theorem.claim();
    let kind = match &theorem.certificate().argument {
        Argument::Induction(_) => {
            "an induction over the levels of a decision diagram that holds the distances"
        }
        Argument::Weighted(_) => {
            "a weighted automaton that gives the distance of every state from one end"
        }
        _ if claim.relation == ClaimRelation::AtMost => {
            "a list of procedures that solve every size"
        }
        _ => {
            "a list of procedures for every size, with a table of distances that no solution can beat"
        }
    };
    let options = [
        (claim.count != "steps").then(|| format!(" --count {}", claim.count)),
        (claim.of != Figure::Length).then(|| format!(" --of {}", claim.of)),
        (claim.relation == ClaimRelation::AtMost).then(|| " --or-bound".to_owned()),
    ];
    let options = String::from_iter(options.into_iter().flatten());
    let commands = format!(
        "crpuzzle classify puzzle.toml{options} --proof proof.json\ncrpuzzle verify proof.json"
    );
    let block = |lines: &str| {
        let lines: String = lines
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| format!("\\hangindent=2em\\strut{}\\par\n", code(line)))
            .collect();
        format!(
            "\\begin{{quote}}\\small\\raggedright\\setlength{{\\parskip}}{{0pt}}\n{lines}\\end{{quote}}\n"
        )
    };
    format!(
        "\\section{{The proof}}\nThe theorem is proved by computer. Its certificate is {kind}. It was found by \
         crpuzzle {VERSION}, whose checker follows it in exact arithmetic and does not trust the search. What the \
         checker accepts is the recurrence with its first values; the other formulas are worked out from those. \
         These commands make the certificate and verify it:\n{}Here {} is this file:\n{}",
        block(&commands),
        code("puzzle.toml"),
        block(&claim.rules),
    )
}
