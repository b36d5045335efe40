//! Kugellager as a plain file, at sizes that only the weighted engine reaches.

use crpuzzle::num::UBig;
use crpuzzle::proof::Figure;
use crpuzzle::{Engine, ErrorKind, Limits, Solver};

use crate::support::{as_file, built_in, from_text, with_work};

const BALLS: usize = 1000;

#[test]
fn a_file_gets_the_answers_of_the_plug_in() {
    let own = built_in("kugellager").pieces(BALLS);
    let file = as_file("kugellager").pieces(BALLS);
    let length = file.length().unwrap();
    assert_eq!(length.length, Some(UBig::from(5u8).pow(BALLS) - 1u8));
    assert_eq!((length.engine, length.optimal), (Engine::Weighted, true));

    let [own_solution, solution] = [&own, &file].map(|solver| solver.solve().unwrap());
    let skip = solution.length() / 7u8;
    let state = solution.state_after(&skip);
    assert_eq!(state, own_solution.state_after(&skip));
    let moves = solution.moves_after(&skip).take(5000);
    assert!(moves.eq(own_solution.moves_after(&skip).take(5000)));

    let hint = file.hint(&state).unwrap();
    assert_eq!(hint.to_goal, Some(solution.length() - &skip));
    assert_eq!(hint.next, own.hint(&state).unwrap().next);
    assert_eq!(hint.from_start, Some(skip));
}

#[test]
fn its_turns_are_those_of_its_one_path() {
    let turns = |solver: Solver| solver.pieces(11).counting("turns").unwrap();
    let file = turns(as_file("kugellager"));
    let least = turns(built_in("kugellager")).length().unwrap().length;
    assert_eq!(file.length().unwrap().length, least);
    let solution = file.pieces(BALLS).solve().unwrap();
    assert_eq!(*solution.length(), UBig::from(5u8).pow(BALLS) - 1u8);
}

#[test]
fn it_is_proved_from_its_rules() {
    for (name, levels) in [
        ("kugellager", 5u8),
        ("kugellager:7", 7),
        ("kugellager:13", 13),
    ] {
        let proof = as_file(name).prove(Figure::Reachable).unwrap();
        assert_eq!(
            proof.theorem().unwrap().term(BALLS),
            Some(UBig::from(levels).pow(BALLS))
        );
    }
}

#[test]
fn what_would_need_every_move_is_refused() {
    let text = built_in("kugellager").definition().to_toml();
    let shortcut = from_text(&format!("{text}\n[[move]]\nbetween = [2, 4]\nlower = ''\n"));
    let shortcut = shortcut.pieces(BALLS);
    assert_eq!(
        shortcut
            .solve()
            .unwrap()
            .moves_after(&UBig::ONE)
            .take(9)
            .count(),
        9
    );
    let shortcut = with_work(2_000_000, shortcut);
    assert_eq!(shortcut.gray().unwrap_err().kind(), ErrorKind::Limit);

    let small = Limits {
        memory: 1 << 20,
        ..Limits::default()
    };
    let table = as_file("kugellager").pieces(13).limits(small).gray();
    assert_eq!(table.unwrap_err().kind(), ErrorKind::Limit);
}
