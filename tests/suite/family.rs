//! The built-in games that are read at run time.

use raion::{Color, Ending, Game};

use crate::common::{Process, rows};
use crate::games::{self, result};

/// The game after `moves`, from `sfen` or else from the start.
fn game(name: &str, sfen: Option<&str>, moves: &str) -> Game {
    let variant = name.parse().unwrap();
    let start = sfen.map_or_else(|| Game::new(variant), |it| Game::from_sfen(variant, it).unwrap());
    games::after(start, moves)
}

#[test]
fn perft_matches_the_reference() {
    let mut engine = Process::start();
    engine.send("uci");
    for row in rows(include_str!("../data/perft-family.tsv")) {
        engine
            .send(&format!("setoption name UCI_Variant value {}\nposition fen {}", row[0], row[1]));
        for (depth, leaves) in (1..).zip(row[2].split(' ')) {
            let total = engine.send(&format!("go perft {depth}")).expect("Nodes searched");
            assert_eq!(total, format!("Nodes searched: {leaves}"), "{row:?} at {depth}");
        }
    }
}

#[test]
fn perft_matches_the_reference_in_the_irregular_games() {
    for row in rows(include_str!("../data/perft-irregular.tsv")) {
        let setup = match row[0] {
            "annanshogi" => "usi\nsetoption name USI_Variant value {game}\nposition sfen",
            _ => "uci\nsetoption name UCI_Variant value {game}\nposition fen",
        };
        let mut engine = Process::start();
        engine.send(&format!("{} {}", setup.replace("{game}", row[0]), row[1]));
        for (depth, leaves) in (1..).zip(row[2].split(' ')) {
            let total = engine.send(&format!("go perft {depth}")).expect("Nodes searched");
            assert_eq!(total, format!("Nodes searched: {leaves}"), "{row:?} at {depth}");
        }
    }
}

#[test]
fn in_minishogi_a_repetition_loses_for_the_first_player() {
    let (first, second) = ("1e1d 5a5b 1d1e 5b5a ", "5a5b 1d1e 5b5a 1e1d ");
    let lost = Some((Some(Color::Second), Ending::Repetition));
    assert_eq!(result(&game("minishogi", None, &first.repeat(3))), lost);
    let start = Some("rbsgk/4p/5/P3R/KGSB1 w - 1");
    assert_eq!(result(&game("minishogi", start, &second.repeat(3))), lost);
}

#[test]
fn in_tori_shogi_whoever_repeats_loses() {
    let game = game("torishogi", None, &"3g3f 3a3b 3f3g 3b3a ".repeat(3));
    assert_eq!(result(&game), Some((Some(Color::First), Ending::Repetition)));
}

#[test]
fn in_check_shogi_the_first_check_wins() {
    let won = Some((Some(Color::First), Ending::Check));
    let game = game("checkshogi", None, "7g7f 3c3d 8h3c+");
    assert_eq!((result(&game), game.legal_moves()), (won, Vec::new()));
    assert_eq!(result(&Game::from_sfen(game.variant(), &game.sfen()).unwrap()), won);
}

#[test]
fn kyoto_shogi_is_read_in_both_alphabets_and_written_in_the_one_that_was_used() {
    let own = game("kyotoshogi", Some("1k3/5/5/5/+L3K b L 1"), "5e5d- 4a3a +L*3c");
    for moves in ["5e5d+ 4a3a T*3c", "5e5d 4a3a T*3c"] {
        assert_eq!(game("kyotoshogi", Some("1k3/5/5/5/T3K b T 1"), moves), own);
    }
    let mut engine = Process::start();
    engine.send("setoption name USI_Variant value kyotoshogi");
    for (sfen, moves) in
        [("+L3K b L", ["5e5d-: 1", "+L*3c: 1"]), ("T3K b T", ["5e5d+: 1", "T*3c: 1"])]
    {
        let lines =
            engine.send(&format!("position sfen 1k3/5/5/5/{sfen}\ngo perft 1")).until("Nodes");
        assert!(moves.iter().all(|mv| lines.iter().any(|line| line == mv)), "{lines:?}");
    }
}
