//! The rules of the five games, through the library and `go perft`.

use std::collections::BTreeSet;

use crate::common::{Process, rows};
use crate::games::result;
use raion::{Color, Ending, Game, Variant};
use shogi_core::{PartialPosition, ToUsi};
use shogi_usi_parser::FromUsi;

fn game(variant: Variant, sfen: &str, moves: &str) -> Game {
    let mut game = Game::from_sfen(variant, sfen).unwrap();
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

fn dobutsu(sfen: &str, moves: &str) -> Game {
    game(Variant::Dobutsu, sfen, moves)
}

fn move_texts(game: &Game) -> BTreeSet<String> {
    game.legal_moves().into_iter().map(|mv| game.format_move(mv)).collect()
}

/// The results of each move that ends the game.
fn endings(game: &Game) -> Vec<(Option<Color>, Ending)> {
    let after = |mv| {
        let mut next = game.clone();
        next.play(mv).unwrap();
        result(&next)
    };
    game.legal_moves().into_iter().filter_map(after).collect()
}

fn can_take_lion(game: &Game) -> bool {
    endings(game).contains(&(Some(game.turn()), Ending::LionCaptured))
}

#[test]
fn perft_matches_the_reference() {
    let mut engine = Process::start();
    for row in rows(include_str!("../data/perft.tsv")) {
        engine.send(&format!(
            "setoption name USI_Variant value {}\nposition sfen {}",
            row[0], row[1]
        ));
        for (depth, leaves) in (1..).zip(row[2].split(' ')) {
            let mut lines = engine.send(&format!("go perft {depth}")).until("Nodes searched");
            assert_eq!(
                lines.pop().unwrap(),
                format!("Nodes searched: {leaves}"),
                "{row:?} at {depth}"
            );
            let counts =
                lines.iter().map(|line| line.split_once(": ").unwrap().1.parse::<u64>().unwrap());
            assert_eq!(counts.sum::<u64>().to_string(), leaves);
        }
    }
}

#[test]
fn a_lion_can_be_left_without_a_safe_move() {
    for mv in ["2b2a", "3c3b"] {
        let cornered = dobutsu("lg1/1GL/C2/3 b - 1", mv);
        assert_eq!(result(&cornered), None);
        for reply in move_texts(&cornered) {
            let after = dobutsu(&cornered.sfen(), &reply);
            assert!(
                endings(&after).iter().any(|(winner, _)| *winner == Some(Color::First)),
                "{mv} {reply}"
            );
        }
    }
}

#[test]
fn a_safe_try_wins_at_once() {
    let won = dobutsu("3/3/L1l/3 w - 1", "1c1d");
    assert_eq!(result(&won), Some((Some(Color::Second), Ending::Try)));
    assert_eq!(won.parse_move("3c3b").unwrap_err().to_string(), "the game is over (try)");
    let won = dobutsu("3/c2/L1l/1G1 b - 1", "3c3b 1c2d");
    assert_eq!(result(&won), Some((Some(Color::Second), Ending::Try)));
}

#[test]
fn a_lion_that_arrives_under_attack_wins_only_if_it_survives() {
    for mv in ["1c1d", "1c2d"] {
        let attacked = dobutsu("3/3/L1l/1G1 w - 1", mv);
        assert_eq!(result(&attacked), None);
        assert!(can_take_lion(&attacked));
    }
    let survived = dobutsu("3/L2/2l/1G1 w - 1", "1c1d 3b3a");
    assert_eq!(result(&survived), Some((Some(Color::Second), Ending::Try)));
}

#[test]
fn a_try_in_twelve_janggi_must_last_a_turn() {
    let janggi = |moves| game(Variant::TwelveJanggi, "3/3/L1l/3 w - 1", moves);
    assert_eq!(result(&janggi("1c1d")), None);
    assert_eq!(result(&janggi("1c1d 3c3b")), Some((Some(Color::Second), Ending::Try)));
}

#[test]
fn dobutsu_allows_the_chick_drops_that_shogi_forbids() {
    let drops = move_texts(&dobutsu("l2/3/2C/2L b C 1", ""));
    assert!(drops.contains("C*1b") && drops.contains("C*1a"));
    assert_eq!(dobutsu("l2/3/2C/2L b C 1", "C*1a").sfen(), "l1C/3/2C/2L w - 2");
}

#[test]
fn the_start_counts_towards_a_repetition() {
    let cycles = |count| dobutsu("gle/1c1/1C1/ELG b - 1", &"1d1c 3a3b 1c1d 3b3a ".repeat(count));
    assert_eq!(result(&cycles(1)), None);
    assert_eq!(result(&cycles(2)), Some((None, Ending::Repetition)));
}

#[test]
fn perpetual_check_loses_in_shogi_alone() {
    let shogi = |cycle: &str, count| {
        game(Variant::Shogi, "8k/9/9/9/9/9/9/9/K6R1 b - 1", &cycle.repeat(count))
    };
    assert_eq!(result(&shogi("2i1i 1a2a 1i2i 2a1a ", 2)), None);
    assert_eq!(
        result(&shogi("2i1i 1a2a 1i2i 2a1a ", 3)),
        Some((Some(Color::Second), Ending::PerpetualCheck))
    );
    assert_eq!(result(&shogi("2i3i 1a1b 3i2i 1b1a ", 3)), Some((None, Ending::Repetition)));
    let checks = dobutsu("2l/1G1/3/L2 b - 1", &"2b1b 1a2a 1b2b 2a1a ".repeat(2));
    assert_eq!(result(&checks), Some((None, Ending::Repetition)));
}

#[test]
fn undo_restores_the_game() {
    let mut game = dobutsu("gle/1c1/1C1/ELG b - 1", "2c2b 2a2b");
    assert_eq!(game.undo().map(|mv| game.format_move(mv)).unwrap(), "2a2b");
    assert_eq!(game, dobutsu("gle/1c1/1C1/ELG b - 1", "2c2b"));
}

#[test]
fn an_illegal_move_is_explained() {
    use Variant::{Dobutsu, GoroGoro, Shogi, TwelveJanggi};
    for (variant, sfen, mv, reason) in [
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "3c3b", "there is no piece on 3c"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "2b2c", "the chick on 2b is the opponent's"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "3d2c", "own chick is on 2c"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "2c2b+", "a chick promotes only"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "1d1c+", "a giraffe cannot promote"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "E*1c", "no elephant in hand"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "L*1c", "L is not a piece that can be dropped"),
        (Dobutsu, "gle/1c1/1C1/ELG b - 1", "4a4b", "4a is not on the 3x4 board"),
        (Dobutsu, "l2/3/2C/2L b C 1", "C*1c", "1c is occupied"),
        (TwelveJanggi, "l2/3/2C/2L b G 1", "G*1a", "far rank"),
        (GoroGoro, "4k/2G2/4G/5/5/K4 b P 1", "P*1b", "a chick may not be dropped to give mate"),
        (Shogi, "4k4/P8/9/9/9/9/9/9/4K4 b NP 1", "9b9a", "must promote"),
        (Shogi, "4k4/P8/9/9/9/9/9/9/4K4 b NP 1", "N*1b", "could never move"),
        (
            Shogi,
            "4k4/P8/9/9/9/9/9/9/4K4 b NP 1",
            "P*9e",
            "already has an unpromoted pawn on file 9",
        ),
        (Shogi, "4k4/4r4/9/9/9/9/9/4G4/4K4 b - 1", "5h4h", "leaves the king in check"),
    ] {
        let refusal = game(variant, sfen, "").parse_move(mv).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{mv}: {refusal}");
    }
}

/// `RAION_TEST_POSITIONS=100000` makes this the full comparison.
#[test]
fn shogi_moves_match_an_independent_library() {
    let count = std::env::var("RAION_TEST_POSITIONS").map_or(3000, |count| count.parse().unwrap());
    let (mut rng, mut game) = (fastrand::Rng::with_seed(9), Game::new(Variant::Shogi));
    for _ in 0..count {
        let theirs = PartialPosition::from_usi(&format!("sfen {}", game.sfen())).unwrap();
        let expected = shogi_legality_lite::all_legal_moves_partial(&theirs);
        assert_eq!(
            move_texts(&game),
            expected.iter().map(ToUsi::to_usi_owned).collect(),
            "{}",
            game.sfen()
        );
        match rng.choice(game.legal_moves()).filter(|_| game.moves().len() < 400) {
            Some(mv) => game.play(mv).unwrap(),
            None => game = Game::new(Variant::Shogi),
        }
    }
}
