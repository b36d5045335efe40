//! A rule as a sentence. Conditions of the common shapes are put into words, and others are quoted.
//!
//! A shape is recognised in a condition's minimal automaton, so the words do not depend on how the
//! pattern was spelled.

mod shapes;
mod side;

use crpuzzle_core::mazes::Mazes;
use crpuzzle_core::{Encoding, State, WrittenRule};

use shapes::Row;
use side::{SideWords, number};

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// How a tuple is read, where a piece is called `piece`.
pub fn tuple(piece: &str) -> String {
    format!("one digit for each {piece}, with {piece} 1 at the right")
}

/// Which number stands for which position: `0 = A, 1 = B`.
pub fn positions(names: &[String]) -> String {
    let position = |(index, name): (usize, &String)| match index.to_string() {
        number if number == *name => number,
        number => format!("{number} = {name}"),
    };
    let positions: Vec<String> = names.iter().enumerate().map(position).collect();
    positions.join(", ")
}

/// A sentence such as "Between A and B, if every smaller disc is at C."
pub fn rule(rule: &WrittenRule, encoding: &Encoding) -> String {
    // In a stack, "lower" would suggest "underneath".
    let [higher, lower] = if encoding.has_towers() {
        ["larger", "smaller"]
    } else {
        ["higher", "lower"]
    };
    let side = |name, is_higher| SideWords {
        name,
        is_higher,
        encoding,
    };
    let [above, below] = [side(higher, true), side(lower, false)];
    let mut sentence = way(rule, higher, encoding);
    let clauses = match by_number(rule, &above, &below) {
        Some((mover, clauses)) => {
            sentence += &format!(", for {mover}");
            clauses
        }
        None => [above.clauses(&rule.higher), below.clauses(&rule.lower)].concat(),
    };
    if rule.cost != 1 {
        sentence += &format!(", at a cost of {}", rule.cost);
    }
    if clauses.is_empty() {
        return format!("{sentence}, at any time.");
    }
    format!("{sentence}, if {}.", clauses.join(", and "))
}

/// For a rule that is for one piece at one size: that piece, and a clause for each of the others.
fn by_number(
    rule: &WrittenRule,
    above: &SideWords,
    below: &SideWords,
) -> Option<(String, Vec<String>)> {
    let lower = Row::fixed(&rule.lower.dfa).filter(|_| rule.step.width() == 1)?;
    let higher = Row::fixed(&above.outward(&rule.higher)?)?;
    let piece = below.encoding.piece();
    let (mover, size) = (lower.len() + 1, lower.len() + 1 + higher.len());
    let sets = higher.iter().rev().chain(&lower);
    let others = (1..=size).rev().filter(|&other| other != mover).zip(sets);
    let clauses = others
        .filter(|(_, set)| !below.is_anywhere(set))
        .map(|(other, set)| format!("{piece} {other} is {}", below.any_of(set)));
    Some((format!("{piece} {mover} of {size}"), clauses.collect()))
}

/// How a puzzle's mazes are arranged, and what they say of its other sizes.
pub fn mazes(mazes: &Mazes) -> String {
    let Mazes::Slider(slider) = mazes else {
        return "a chain, with one maze between each piece and the next".to_owned();
    };
    let sizes = match slider.pieces() {
        _ if slider.is_uniform() => "they follow one uniform rule, which the other sizes continue",
        1 | 2 => "it takes three to show a uniform rule, so this is the only size",
        _ => "they follow no uniform rule, so this is the only size",
    };
    format!("{} on a slider; {sizes}", slider.pieces())
}

/// What moves, and where to.
fn way(rule: &WrittenRule, higher: &str, encoding: &Encoding) -> String {
    let place = |pieces: State| {
        let names: Vec<&str> = pieces.digits().iter().map(|&d| encoding.name(d)).collect();
        match names[..] {
            [name] => name.to_owned(),
            _ => format!("({})", names.join(", ")),
        }
    };
    let from = place(rule.step.before());
    let to = place(rule.step.after());
    let way = if rule.is_two_way {
        format!("Between {from} and {to}")
    } else {
        format!("From {from} to {to} (one way)")
    };
    match rule.step.width() {
        1 => way,
        width => format!(
            "{way}, for {} neighbouring {} at once, {higher} first",
            number(width),
            encoding.plural()
        ),
    }
}

#[cfg(test)]
mod tests {
    use crpuzzle_core::Definition;

    fn sentence(keys: &str) -> String {
        let file = format!("positions = 3\nstart = '0*'\ngoal = '2*'\nmove = [{{ {keys} }}]");
        let definition = Definition::parse(&file, "test").unwrap();
        super::rule(&definition.written_rules()[0], definition.encoding())
    }

    #[test]
    fn common_conditions_have_words() {
        let table = "
            |           there is no lower piece
            2*          every lower piece is at 2
            [01]*       no lower piece is at 2
            (0.*)?      the next lower piece (if any) is at 0
            (02*)?      the next lower piece (if any) is at 0 and all beyond it are at 2
            [01]?       the next lower piece (if any) is at 0 or 1 and there is none beyond it
            (.2*)?      every lower piece but the next is at 2
            1.*         the next lower piece (there must be one) is at 1
            |0|01.*     the next two lower pieces (or as many as there are) are at 0, then at 1
            .1.*        the next two lower pieces (there must be as many) are anywhere, then at 1
            .?          there is at most one lower piece
            ..          there are exactly two lower pieces
            .+          there is at least one lower piece
            .*[12].*    some lower piece is at 1 or 2
            (..)*       the number of lower pieces is even
            [02]*1([02]|1[02]*1)* an odd number of lower pieces are at 1
            (01)*       the lower pieces match `(01)*`
            0*1*        the lower pieces match `0*1*`
            0*|1*       the lower pieces match `0*|1*`
            |01.*       the lower pieces match `|01.*`
            .{9}        the lower pieces match `.{9}`";
        for line in table.trim().lines() {
            let (pattern, words) = line.trim().split_once(' ').unwrap();
            assert_eq!(
                sentence(&format!("between = [0, 1], lower = '{pattern}'")),
                format!("Between 0 and 1, if {}.", words.trim())
            );
        }
    }

    #[test]
    fn higher_pieces_are_read_outward() {
        assert_eq!(
            sentence("from = 0, to = 1, higher = '(2*0)?'"),
            "From 0 to 1 (one way), if the next higher piece (if any) is at 0 and all beyond it \
             are at 2."
        );
    }

    #[test]
    fn shorthand_has_words() {
        let landing = "from = 0, to = 1, higher = '! .* {to} ([^{to}]{3})* [^{to}]{2}'";
        assert_eq!(
            sentence(landing),
            "From 0 to 1 (one way), if the nearest higher piece that is at 1 (if any) is not 3, 6, \
             9, … places away in the tuple."
        );
        assert_eq!(
            sentence("edges = [[0, 2]], lower = ['[^{from}{to}]*', '(..)*', '!1{4}']"),
            "Between 0 and 2, if every lower piece is at 1, and the number of lower pieces is \
             even, and the lower pieces do not match `1{4}`."
        );
        assert_eq!(
            sentence("between = [0, 1], lower = '![01]*'"),
            "Between 0 and 1, if some lower piece is at 2."
        );
    }

    #[test]
    fn a_rule_for_one_piece_names_the_others() {
        assert_eq!(
            sentence("between = [0, 1], higher = '2.', lower = '[01]0'"),
            "Between 0 and 1, for piece 3 of 5, if piece 5 is at 2, and piece 2 is at 0 or 1, and \
             piece 1 is at 0."
        );
    }

    #[test]
    fn windows_and_costs_have_words() {
        assert_eq!(
            sentence("between = [[0, 1], [1, 0]], cost = 3"),
            "Between (0, 1) and (1, 0), for two neighbouring pieces at once, higher first, at a \
             cost of 3, at any time."
        );
    }
}
