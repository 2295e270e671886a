use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use super::*;
use crate::engine::tables::Tables;
use crate::types::Color;
use crate::variant::Variant;

pub(super) const EXACT: Manner =
    Manner { style: Style::Exact, skill: FULL_SKILL, seed: 0, vary: false, time_left: None };
pub(super) const TRICKY: Manner = Manner { style: Style::Tricky, ..EXACT };

pub(super) static DOBUTSU: LazyLock<Arc<Table>> =
    LazyLock::new(|| table_of(&Game::new(Variant::Dobutsu)));

pub(super) fn table_of(game: &Game) -> Arc<Table> {
    let tables = Tables::new(crate::host::for_tests());
    let table = tables.wait(game.position(), |_| {}).unwrap();
    tables.finish(&mut |_| ());
    table
}

pub(super) fn lines(game: &Game, table: &Table, count: usize, manner: Manner) -> Vec<Line> {
    choose(game, table, &game.position().playable_moves(), count, manner).unwrap().lines
}

pub(super) fn best(game: &Game, manner: Manner) -> Line {
    lines(game, &DOBUTSU, 1, manner).remove(0)
}

/// The open positions of the reference, with their values.
pub(super) fn reference() -> impl Iterator<Item = (Game, Score)> {
    let rows = include_str!("../../../tests/data/values-dobutsu.tsv").lines();
    let sfens = rows.filter(|row| !row.starts_with('#')).filter_map(|row| row.split('\t').next());
    let games = sfens.map(|sfen| Game::from_sfen(Variant::Dobutsu, sfen).unwrap());
    games.filter(|game| game.outcome().is_none()).map(|game| {
        let value = DOBUTSU.value(game.position()).unwrap();
        (game, value)
    })
}

pub(super) fn result(score: Score) -> std::cmp::Ordering {
    score.cmp(&Score::Draw)
}

#[test]
fn every_move_is_ranked_with_its_whole_line() {
    for (game, value) in reference().step_by(8) {
        let lines = lines(&game, &DOBUTSU, 99, EXACT);
        assert_eq!((lines[0].score, lines.len()), (value, game.legal_moves().len()));
        assert!(lines.is_sorted_by_key(|line| Reverse(line.score)));
        for Line { score, moves } in lines {
            let mut played = game.clone();
            moves.iter().for_each(|&mv| played.play(mv).unwrap());
            let winner = played.outcome().and_then(|outcome| outcome.winner);
            match score {
                Score::Win(plies) => {
                    assert_eq!((moves.len(), winner), (plies.into(), Some(game.turn())))
                }
                Score::Loss(plies) => {
                    assert_eq!((moves.len(), winner), (plies.into(), Some(!game.turn())))
                }
                _ => assert!(moves.len() > 1 && winner.is_none()),
            }
        }
    }
}

#[test]
fn exact_play_from_the_start_takes_78_plies() {
    for manner in [EXACT, Manner { vary: true, seed: 7, ..EXACT }] {
        let mut game = Game::new(Variant::Dobutsu);
        while game.outcome().is_none() {
            game.play(best(&game, manner).moves[0]).unwrap();
        }
        assert_eq!((game.moves().len(), game.outcome().unwrap().winner), (78, Some(Color::Second)));
    }
}

#[test]
fn tricky_play_gives_nothing_away_and_scores_its_own_move() {
    let mut departures = 0;
    for (game, value) in reference().step_by(3) {
        let Line { score, moves } = best(&game, TRICKY);
        let after = DOBUTSU.value(&game.position().after(moves[0])).unwrap();
        assert_eq!(score, after.before_move());
        assert!(score == value || value < Score::Draw, "{}", game.sfen());
        departures += usize::from(moves[0] != best(&game, EXACT).moves[0]);
    }
    assert!(departures > 10, "only {departures} moves differ from exact play");
}

#[test]
fn the_seed_chooses_among_equal_moves_only_if_asked_to() {
    let game = Game::new(Variant::Dobutsu);
    let first_moves = |vary| {
        let first_move = |seed| best(&game, Manner { seed, vary, ..EXACT }).moves[0];
        (0..20).map(first_move).collect::<HashSet<_>>().len()
    };
    assert_eq!((first_moves(false), first_moves(true)), (1, 3));
}

/// The value of the current position when the positions that have occurred twice are draws,
/// by a plain retrograde analysis.
fn value_with_history(game: &Game) -> Score {
    let is_spent = |key| game.visits().iter().filter(|visit| visit.key == key).count() >= 2;
    let (mut values, mut successors) = (HashMap::new(), HashMap::new());
    let mut pending: Vec<_> =
        game.legal_moves().iter().map(|&mv| game.position().after(mv)).collect();
    let choices: Vec<_> = pending.iter().map(Position::key).collect();
    while let Some(position) = pending.pop() {
        let key = position.key();
        if values.insert(key, position.decided_score().unwrap_or(Score::Draw)).is_none()
            && position.decided_score().is_none()
            && !is_spent(key)
        {
            let next: Vec<_> =
                position.legal_moves().iter().map(|&mv| position.after(mv)).collect();
            successors.insert(key, next.iter().map(Position::key).collect::<Vec<_>>());
            pending.extend(next);
        }
    }
    let best = |values: &HashMap<u64, Score>, keys: &[u64]| {
        keys.iter().map(|key| values[key].before_move()).max().unwrap()
    };
    loop {
        let mut next = values.clone();
        next.extend(successors.iter().map(|(&key, keys)| (key, best(&values, keys))));
        if next == values {
            return best(&values, &choices);
        }
        values = next;
    }
}

#[test]
fn scores_allow_for_repetitions_that_either_player_can_force() {
    let start = Game::from_sfen(Variant::Dobutsu, "1l1/3/3/EL1 b - 1").unwrap();
    let (table, mut rng) = (table_of(&start), Rng::with_seed(1));
    let mut corrections = 0;
    for _ in 0..60 {
        // Both players dawdle, mostly by going back to where they have been.
        let mut game = start.clone();
        for _ in 0..rng.usize(8..30) {
            let history = History::of(&game);
            let after = |mv: &Move| game.position().after(*mv);
            let mut moves = game.legal_moves();
            moves.retain(|mv| !history.is_spent(&after(mv)) && !is_nearly_over(&table, &after(mv)));
            rng.shuffle(&mut moves);
            let familiar = moves.iter().find(|mv| history.count(&after(mv)) > 0);
            let Some(&mv) = familiar.or(moves.first()) else { break };
            game.play(mv).unwrap();
        }
        let score = lines(&game, &table, 1, EXACT)[0].score;
        assert_eq!(score, value_with_history(&game), "{game:?}");
        corrections += usize::from(score != table.value(game.position()).unwrap());
    }
    assert!(corrections >= 3, "the history mattered only {corrections} times");
}

fn is_nearly_over(table: &Table, position: &Position) -> bool {
    matches!(table.value(position).unwrap(), Score::Win(..2) | Score::Loss(..2))
}

#[test]
fn a_drawn_game_is_played_on_while_patience_lasts_and_then_soon_ends() {
    let start = Game::new(Variant::TwelveJanggi);
    let (table, mut rng) = (table_of(&start), Rng::with_seed(3));
    let is_drawn = |position: &Position| table.value(position).unwrap() == Score::Draw;
    for seed in 0..6 {
        // Both players hold the draw, and go nowhere twice.
        let mut game = start.clone();
        while game.moves().len() < repetition::PATIENCE {
            assert!(!repetition::is_stale(&mut Oracle::new(&table), &game).unwrap());
            let (history, after) = (History::of(&game), |mv: &Move| game.position().after(*mv));
            let mut moves = game.legal_moves();
            moves.retain(|mv| history.count(&after(mv)) == 0 && is_drawn(&after(mv)));
            match rng.choice(moves) {
                Some(mv) => game.play(mv).unwrap(),
                None => (0..rng.usize(1..10)).for_each(|_| _ = game.undo()),
            }
        }
        let manner = Manner { seed, vary: true, ..[EXACT, TRICKY][seed as usize % 2] };
        while game.outcome().is_none() {
            assert!(game.moves().len() < repetition::PATIENCE + 60, "{game:?}");
            game.play(lines(&game, &table, 1, manner)[0].moves[0]).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, None);
    }
}
