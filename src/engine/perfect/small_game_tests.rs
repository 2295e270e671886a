//! Games whose rules make more of a repetition, or of quiet moves, than those of 3x4.

use std::cmp::Ordering;

use super::tests::{EXACT, TRICKY, lines, result, table_of};
use super::*;
use crate::notation::{Letters, Variants, sfen};
use crate::position::Ending;
use crate::position::testing::random_play;
use crate::types::Color;

/// A game of the reference, with further `keys`.
fn start(parent: &str, keys: &str) -> Game {
    let games = include_str!("../../../tests/data/small-games.ini");
    let variants = Variants::parse(&format!("{games}\n[test:{parent}]\n{keys}")).unwrap();
    Game::new(variants.get("test").unwrap())
}

/// The open positions that the reference has for `parent`, in the game of `start`.
fn positions(parent: &str, start: &Game) -> Vec<Game> {
    let rows = include_str!("../../../tests/data/values-small.tsv").lines();
    let sfens = rows.filter_map(|row| row.strip_prefix(parent)?.split('\t').nth(1));
    let games = sfens.map(|sfen| Game::from_sfen(start.variant(), sfen).unwrap());
    games.filter(|game| game.outcome().is_none()).collect()
}

#[derive(Clone, Copy)]
enum Opponent {
    Random,
    /// Picks at random among the moves of the table's best value.
    Stubborn,
    Engine,
}

/// Plays on until the referee ends the game, or for so many `plies`. Raion is to move.
fn play_out(game: &Game, table: &Table, manner: Manner, opponent: Opponent, plies: usize) -> Game {
    let (us, mut game, mut rng) = (game.turn(), game.clone(), Rng::with_seed(manner.seed));
    while game.outcome().is_none() && game.moves().len() < plies {
        let mv = match opponent {
            _ if game.turn() == us => lines(&game, table, 1, manner)[0].moves[0],
            Opponent::Random => rng.choice(game.legal_moves()).unwrap(),
            Opponent::Stubborn => {
                let mut moves = table.moves(game.position()).unwrap();
                rng.shuffle(&mut moves);
                moves.into_iter().max_by_key(|&(_, value)| value).unwrap().0
            }
            Opponent::Engine => lines(&game, table, 1, EXACT)[0].moves[0],
        };
        game.play(mv).unwrap();
    }
    game
}

fn winner(game: &Game) -> Option<Color> {
    game.outcome().and_then(|outcome| outcome.winner)
}

fn manner(seed: usize) -> Manner {
    Manner { seed: seed as u64, vary: true, ..[EXACT, TRICKY][seed % 2] }
}

#[test]
fn a_win_without_a_distance_is_collected_against_any_defence() {
    let mut perpetual_checks = 0;
    for (parent, keys) in [("nine_silver", ""), ("nine_lance", ""), ("nine_rook", "nFoldRule = 2")]
    {
        let start = start(parent, keys);
        let table = table_of(&start);
        let is_endless = |it: &Game| table.value(it.position()).unwrap() == Score::ENDLESS_WIN;
        for (seed, game) in positions(parent, &start).into_iter().filter(is_endless).enumerate() {
            let Line { score, moves } = lines(&game, &table, 1, EXACT).remove(0);
            assert!(score == Score::ENDLESS_WIN && moves.len() > 1, "{game:?}");
            for opponent in [Opponent::Random, Opponent::Stubborn, Opponent::Engine] {
                let end = play_out(&game, &table, manner(seed), opponent, 500);
                assert_eq!(winner(&end), Some(game.turn()), "{end:?}");
                perpetual_checks +=
                    u32::from(end.outcome().unwrap().ending == Ending::PerpetualCheck);
            }
        }
    }
    assert!(perpetual_checks > 40, "{perpetual_checks}");
}

#[test]
fn no_result_is_thrown_away_under_any_rule_of_repetition() {
    for keys in [
        "",
        "nFoldRule = 2",
        "nFoldRule = 0",
        "nFoldValue = win",
        "nFoldValue = loss\nnFoldValueAbsolute = true",
    ] {
        let start = start("nine_lance", keys);
        let table = table_of(&start);
        for (seed, game) in positions("nine_lance", &start).into_iter().enumerate().step_by(6) {
            let value = table.value(game.position()).unwrap();
            let end = play_out(&game, &table, manner(seed), Opponent::Stubborn, 260);
            let reached = match end.outcome() {
                Some(outcome) => outcome.score(game.turn()),
                None if end.turn() == game.turn() => table.value(end.position()).unwrap(),
                None => table.value(end.position()).unwrap().before_move(),
            };
            // Where whoever repeats loses, the table's draw may be a loss.
            let is_promised = value != Score::Draw || keys != "nFoldValue = win";
            assert!(result(reached) >= result(value) || !is_promised, "{keys}: {end:?}");
        }
    }
}

#[test]
fn a_win_among_irregular_pieces_comes_as_soon_as_the_table_says() {
    let mut endings = Vec::new();
    for keys in [
        "movesAsPieceBehind = true",
        "customPiece1 = s:mWcpRfF",
        "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1",
    ] {
        let start = start("nine_silver", keys);
        let table = table_of(&start);
        let wins = random_play(start.variant(), 1).take(400).filter_map(|position| {
            let Score::Win(plies @ 1..) = table.value(&position).unwrap() else { return None };
            Some((
                Game::from_sfen(
                    start.variant(),
                    &sfen::write(&position.setup(), Letters::default()),
                )
                .unwrap(),
                plies,
            ))
        });
        let count = endings.len();
        for (seed, (game, plies)) in wins.step_by(5).enumerate() {
            let end = play_out(&game, &table, manner(seed), Opponent::Stubborn, plies.into());
            assert_eq!(
                (winner(&end), end.moves().len()),
                (Some(game.turn()), plies.into()),
                "{end:?}"
            );
            endings.extend(end.outcome().map(|outcome| outcome.ending));
        }
        assert!(endings.len() > count + 5, "{keys}");
    }
    assert!(endings.contains(&Ending::Extinction));
}

#[test]
fn a_repetition_is_scored_by_the_games_rule() {
    let (won, lost) = (Score::ENDLESS_WIN, Score::ENDLESS_LOSS);
    let bare = "startFen = 2k/3/K2[-] w\nnFoldRule = 2\n";
    for (keys, expected) in [
        ("", Score::Draw),
        ("nFoldValue = win", lost),
        ("nFoldValue = loss", won),
        ("nFoldValue = loss\nnFoldValueAbsolute = true", won),
    ] {
        let mut game = start("nine_silver", &format!("{bare}{keys}"));
        let table = table_of(&game);
        for text in ["3c3b", "1a1b", "3b3c"] {
            game.play(game.parse_move(text).unwrap()).unwrap();
        }
        let (back, lines) = (game.parse_move("1b1a").unwrap(), lines(&game, &table, 9, EXACT));
        let place = lines.iter().position(|line| line.moves[0] == back).unwrap();
        assert_eq!(lines[place].score, expected, "{keys}");
        match result(expected) {
            Ordering::Greater => assert_eq!(place, 0, "{keys}"),
            Ordering::Less => assert_eq!(place, lines.len() - 1, "{keys}"),
            Ordering::Equal => {}
        }
    }
}

#[test]
fn a_mate_is_claimed_only_if_it_comes_before_the_limit_of_quiet_moves() {
    let (mut mates, mut spoilt) = (0, 0);
    for keys in ["nMoveRule = 1", "nMoveRule = 3"] {
        let start = start("nine_rook", keys);
        let table = table_of(&start);
        for (seed, game) in positions("nine_rook", &start).into_iter().enumerate() {
            let value @ Score::Win(_) = table.value(game.position()).unwrap() else { continue };
            let line = lines(&game, &table, 1, EXACT).remove(0);
            spoilt += u32::from(line.score != value);
            let Score::Win(plies) = line.score else { continue };
            assert_eq!(line.moves.len(), usize::from(plies));
            let opponent = [Opponent::Random, Opponent::Stubborn, Opponent::Engine][seed % 3];
            let end = play_out(&game, &table, manner(seed), opponent, plies.into());
            assert_eq!(winner(&end), Some(game.turn()), "{keys}: {end:?}");
            mates += 1;
        }
    }
    assert!(mates > 10 && spoilt > 3, "{mates} mates, and {spoilt} that the limit changes");
}

#[test]
fn a_higher_level_wins_more_on_another_board() {
    let start = start("nine_silver", "");
    let table = table_of(&start);
    let wins = [0, 8, 16].map(|skill| {
        let play =
            |seed| play_out(&start, &table, Manner { skill, seed, ..EXACT }, Opponent::Random, 200);
        (0..40).filter(|&seed| winner(&play(seed)) == Some(start.turn())).count()
    });
    assert!(wins.is_sorted() && wins[0] < wins[2] && wins[2] >= 38, "{wins:?}");
}
