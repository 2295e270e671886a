//! `raion puzzle`, checked by searches that have no table.

use std::collections::HashSet;

use crate::common::{Process, field, raion};
use raion::{Color, Game, Variant};

fn puzzles(variant: Variant, plies: u32, count: usize, seed: u32) -> Vec<(String, String)> {
    let options =
        format!("puzzle --variant {variant} --plies {plies} --count {count} --seed {seed}");
    let lines = Process::spawn(raion().args(options.split(' '))).finish();
    assert_eq!(lines.len(), count);
    let fields = lines.iter().map(|line| line.split_once('\t').unwrap());
    fields.map(|(sfen, solution)| (sfen.into(), solution.into())).collect()
}

/// Plain minimax over the library's rules.
pub fn wins_within(game: &mut Game, player: Color, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(player);
    }
    let (moves, is_players_turn) = (game.legal_moves(), game.turn() == player);
    let mut results = moves.into_iter().map(|mv| {
        game.play(mv).unwrap();
        let wins = wins_within(game, player, plies - 1);
        game.undo();
        wins
    });
    plies > 0 && if is_players_turn { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn minimax_finds_the_solution_and_no_other_or_quicker_win() {
    for (plies, count) in [(1, 25), (3, 25), (5, 25), (7, 10)] {
        for (sfen, solution) in puzzles(Variant::Dobutsu, plies, count, 2) {
            let mut game = Game::from_sfen(Variant::Dobutsu, &sfen).unwrap();
            let (solver, mut winning) = (game.turn(), game.legal_moves());
            assert!(!wins_within(&mut game, solver, plies - 1), "{sfen}");
            // Two plies more than the solution has would show a slower second win.
            winning.retain(|&mv| {
                let mut next = game.clone();
                next.play(mv).unwrap();
                wins_within(&mut next, solver, plies + 1)
            });
            let line: Vec<_> = solution.split(' ').collect();
            assert_eq!(winning, [game.parse_move(line[0]).unwrap()], "{sfen}");

            line.iter().for_each(|mv| game.play(game.parse_move(mv).unwrap()).unwrap());
            assert_eq!(line.len(), plies as usize);
            assert_eq!(game.outcome().unwrap().winner, Some(solver), "{sfen}");
        }
    }
}

#[test]
fn the_engine_without_its_table_solves_longer_puzzles_of_both_games() {
    for (variant, plies) in
        [(Variant::Dobutsu, 7), (Variant::Dobutsu, 9), (Variant::TwelveJanggi, 7)]
    {
        let mut engine = Process::without_table();
        engine.send(&format!("setoption name USI_Variant value {variant}"));
        engine.send("setoption name MultiPV value 2");
        for (sfen, solution) in puzzles(variant, plies, 10, 2) {
            engine.send(&format!("position sfen {sfen}\ngo depth {}", plies + 8));
            let lines = engine.until("bestmove");
            let line =
                |rank| lines.iter().rfind(|line| field(line, "multipv") == Some(rank)).unwrap();
            let proven = field(line("1"), "mate").and_then(|mate| mate.parse().ok());
            assert_eq!(proven, Some(plies), "{sfen}");
            assert_eq!(field(line("1"), "pv"), solution.split(' ').next(), "{sfen}");
            assert!(field(line("2"), "mate").is_none_or(|mate| mate.starts_with('-')), "{sfen}");
        }
    }
}

#[test]
fn a_seed_fixes_the_puzzles_and_none_is_repeated() {
    let first = puzzles(Variant::Dobutsu, 3, 100, 7);
    assert_eq!(first, puzzles(Variant::Dobutsu, 3, 100, 7));
    assert_ne!(first, puzzles(Variant::Dobutsu, 3, 100, 8));
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), 100);
}

#[test]
fn play_takes_a_puzzle_as_it_is_printed() {
    let (sfen, solution) = puzzles(Variant::Dobutsu, 1, 1, 3).remove(0);
    let mut game = Process::spawn(raion().args(["play", "--sfen", &format!("{sfen}\t{solution}")]));
    assert!(game.send(&solution).finish().iter().any(|line| line.starts_with("You win")));
}

#[test]
fn impossible_requests_are_refused() {
    for (options, cause) in
        [("--plies=4", "odd"), ("--plies=999", "up to"), ("--variant=shogi", "table")]
    {
        let output = raion().args(["puzzle", options]).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{options}");
    }
}
