//! The built-in games that are read at run time.

use raion::{Color, Ending, Game};

use crate::common::{Process, rows};

/// The game after `moves`, from `sfen` or else from the start.
fn game(name: &str, sfen: Option<&str>, moves: &str) -> Game {
    let variant = name.parse().unwrap();
    let mut game =
        sfen.map_or_else(|| Game::new(variant), |it| Game::from_sfen(variant, it).unwrap());
    for text in moves.split_whitespace() {
        assert_eq!(game.outcome(), None);
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn result(game: &Game) -> Option<(Option<Color>, Ending)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.ending))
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
fn in_minishogi_a_repetition_loses_for_the_first_player() {
    let (first, second) = ("1e1d 5a5b 1d1e 5b5a ", "5a5b 1d1e 5b5a 1e1d ");
    let lost = Some((Some(Color::Second), Ending::Repetition));
    assert_eq!(result(&game("minishogi", None, &first.repeat(3))), lost);
    let start = Some("rbsgk/4p/5/P3R/KGSB1 w - 1");
    assert_eq!(result(&game("minishogi", start, &second.repeat(3))), lost);
}
