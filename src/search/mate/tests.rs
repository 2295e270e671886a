use std::cell::Cell;

use super::*;
use crate::position::testing::{random_irregular_positions, random_play};
use crate::position::{Ending, Game, Outcome, with_board};
use crate::variant::Variant;

const MEMORY: usize = 16 << 20;

fn shogi(sfen: &str, moves: &str) -> Game {
    let mut game = Game::from_sfen(Variant::Shogi, sfen).unwrap();
    moves.split_whitespace().for_each(|mv| game.play(game.parse_move(mv).unwrap()).unwrap());
    game
}

fn answer(game: &Game) -> MateAnswer {
    solve(MateTask::new(game), MEMORY, &|_| false)
}

fn answer_within(game: &Game, memory_bytes: usize, polls: u32) -> MateAnswer {
    let polled = Cell::new(0);
    solve(MateTask::new(game), memory_bytes, &|_| polled.replace(polled.get() + 1) >= polls)
}

/// The answer's moves, once they have proved to be checks and replies that end in mate.
fn verified(game: &Game, answer: MateAnswer) -> Vec<String> {
    let MateAnswer::Mate(moves) = answer else { panic!("{answer:?} in {}", game.sfen()) };
    let mut played = game.clone();
    for &mv in &moves {
        assert_eq!(played.outcome(), None);
        played.play(mv).unwrap();
        assert!(played.turn() == game.turn() || played.position().in_check());
    }
    assert_eq!(played.outcome(), Some(Outcome::win(game.turn(), Ending::Checkmate)));
    moves.into_iter().map(|mv| game.format_move(mv)).collect()
}

fn line(game: &Game) -> Vec<String> {
    verified(game, answer(game))
}

fn problems() -> impl Iterator<Item = (Game, usize)> {
    let rows = include_str!("../../../tests/data/mates.tsv").lines();
    rows.filter(|row| !row.starts_with('#')).map(|row| {
        let columns: Vec<&str> = row.split('\t').collect();
        (shogi(columns[0], ""), columns[1].parse().unwrap())
    })
}

#[test]
fn short_problems_get_their_shortest_lines() {
    for (game, plies) in problems().filter(|&(_, plies)| plies < 10) {
        assert_eq!(line(&game).len(), plies, "{}", game.sfen());
    }
}

#[test]
fn the_first_problem_of_shogi_zuko_is_solved() {
    let (game, _) = problems().find(|&(_, plies)| plies == 69).unwrap();
    assert_eq!(line(&game)[0], "S*5d");
}

#[test]
fn a_stopped_solver_claims_nothing() {
    let (game, _) = problems().find(|&(_, plies)| plies == 69).unwrap();
    for polls in [0, 1, 600] {
        assert_eq!(answer_within(&game, MEMORY, polls), MateAnswer::Unknown);
    }
}

#[test]
fn a_pawn_drop_may_not_mate() {
    assert_eq!(line(&shogi("7nk/9/7G1/9/9/9/9/9/9 b L 1", "")).len(), 1);
    assert_eq!(answer(&shogi("7nk/9/7G1/9/9/9/9/9/9 b P 1", "")), MateAnswer::NoMate);
}

#[test]
fn a_piece_may_have_to_stay_unpromoted() {
    assert_eq!(line(&shogi("7nk/7bp/9/9/6N2/9/9/9/9 b - 1", "")), ["3e2c"]);
}

#[test]
fn an_attacker_in_check_must_parry_with_a_check() {
    assert_eq!(answer(&shogi("4k4/9/4P4/9/9/9/9/9/K7r b G 1", "")), MateAnswer::NoMate);
    assert_eq!(line(&shogi("4k4/K3r4/4G4/4L4/9/9/9/9/9 b - 1", "")), ["5c5b"]);
}

#[test]
fn a_line_does_not_pass_through_a_fourth_occurrence() {
    let first_check = |cycles| {
        let moves = format!("5b5a 8b8i 5a5b {}", "8i8b 5b5a 8b8i 5a5b ".repeat(cycles));
        line(&shogi("9/1+R2k4/+R8/9/9/9/9/9/9 w - 1", &moves)).remove(0)
    };
    assert_eq!(first_check(1), "8i8b");
    assert_ne!(first_check(2), "8i8b");
}

#[test]
fn checks_without_end_are_no_mate() {
    for hand in ["R", "RP", "2B"] {
        let game = shogi(&format!("4k4/9/9/9/9/9/9/9/9 b {hand} 1"), "");
        assert_eq!(answer(&game), MateAnswer::NoMate, "{hand}");
    }
}

/// Whether the mover mates within `plies` by checks, found by trying everything.
fn mates_within<R: Ruleset>(board: &Board<R>, plies: usize) -> bool {
    let mut checks =
        board.legal_moves().into_iter().map(|mv| board.after(mv)).filter(Board::in_check);
    checks.any(|checked| {
        let mut answers = checked.legal_moves().into_iter();
        answers.all(|mv| plies > 2 && mates_within(&checked.after(mv), plies - 2))
    })
}

#[test]
fn random_positions_agree_with_an_exhaustive_search() {
    let (mut mates, mut escapes) = (0, 0);
    let variants = Variant::built_in().filter(|game| game.rules().is_won_by_mate());
    let built_in = variants.flat_map(|it| random_play(it, 1).step_by(7).take(400));
    let irregular = random_irregular_positions(140).step_by(7);
    for position in built_in.chain(irregular.filter(|it| it.rules().is_won_by_mate())) {
        let game = Game::from_position(position);
        let is_mate = |&plies: &usize| with_board!(&position, |board| mates_within(board, plies));
        let shortest = [1, 3, 5].into_iter().find(is_mate);
        // A search that stays open proves nothing, so only a known mate is worth a long one.
        let polls = if shortest.is_some() { 300 } else { 50 };
        // So little memory that the solver has to forget.
        match (answer_within(&game, 0, polls), shortest) {
            (MateAnswer::NoMate, None) => escapes += 1,
            (MateAnswer::Unknown, None) => {}
            (answer, None) => assert!(verified(&game, answer).len() > 5),
            (answer, Some(plies)) => {
                assert_eq!(verified(&game, answer).len(), plies, "{}", game.sfen());
                mates += 1;
            }
        }
    }
    assert!(mates > 100 && escapes > 100, "{mates} mates and {escapes} escapes");
}
