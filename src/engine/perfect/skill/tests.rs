use std::{fmt, thread};

use super::*;
use crate::engine::handicap::FULL_SKILL;
use crate::engine::perfect::Manner;
use crate::engine::perfect::history::History;
use crate::engine::perfect::lookahead;
use crate::engine::perfect::oracle::Oracle;
use crate::engine::perfect::tests::{DOBUTSU, EXACT, best, reference, result, table_of};
use crate::position::Game;
use crate::tablebase::Table;
use crate::types::{Color, Move};
use crate::variant::Variant;

const VARIANTS: [Variant; 2] = [Variant::Dobutsu, Variant::TwelveJanggi];

#[derive(Clone, Copy)]
enum Mover {
    /// Moves at random, but takes a win in one.
    Novice,
    Level(u8),
}

impl Mover {
    /// As the engine chooses, without the line that it reports.
    fn choose(self, game: &Game, oracle: &mut Oracle, rng: &mut Rng) -> Move {
        let mut moves = game.legal_moves();
        rng.shuffle(&mut moves);
        let Self::Level(level) = self else {
            let wins =
                |mv: &&Move| game.position().after(**mv).decided_score() == Some(Score::Loss(0));
            return *moves.iter().find(wins).unwrap_or(&moves[0]);
        };
        let lines = lookahead::lines(oracle, game, &History::of(game), &moves, None).unwrap();
        if level == FULL_SKILL {
            return lines.iter().max_by_key(|line| line.score).unwrap().moves[0];
        }
        lines[pick(&mut oracle.shallow, game.position(), &lines, level, rng)].moves[0]
    }
}

#[derive(Default)]
struct Results {
    won: u32,
    drawn: u32,
    lost: u32,
}

impl Results {
    /// Of `one` against `other`, who take turns to begin. A game of 400 plies counts as drawn.
    fn of(variant: Variant, table: &Table, [one, other]: [Mover; 2], games: u32) -> Self {
        let (mut results, mut rng, mut oracle) =
            (Self::default(), Rng::with_seed(1), Oracle::new(table));
        for color in Color::ALL.into_iter().cycle().take(games as usize) {
            let mut game = Game::new(variant);
            while game.outcome().is_none() && game.moves().len() < 400 {
                let mover = if game.turn() == color { one } else { other };
                game.play(mover.choose(&game, &mut oracle, &mut rng)).unwrap();
            }
            match game.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) if winner == color => results.won += 1,
                Some(_) => results.lost += 1,
                None => results.drawn += 1,
            }
        }
        results
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, {}", self.won, self.drawn, self.lost)
    }
}

#[test]
fn a_novice_wins_half_against_level_0_and_fewer_at_each_step_with_no_cliff() {
    const GAMES: u32 = 500;
    for variant in VARIANTS {
        let table = table_of(&Game::new(variant));
        let play =
            |level| Results::of(variant, &table, [Mover::Novice, Mover::Level(level)], GAMES);
        let wins: Vec<_> = (0..=5).map(|level| play(level).won).collect();
        assert!(wins[0] >= GAMES / 2, "{variant}: {wins:?}");
        let is_a_step = |&easier: &u32, &harder: &u32| {
            harder < easier && easier - harder <= GAMES / 5 && 3 * harder > easier
        };
        assert!(wins.is_sorted_by(is_a_step), "{variant}: {wins:?}");
    }
}

#[test]
#[ignore = "a measurement, which prints the figures of docs/playing-style.md"]
fn ladder() {
    let climb = |variant| {
        let table = table_of(&Game::new(variant));
        let play = |movers, games| Results::of(variant, &table, movers, games);
        let mut novice_wins = true;
        for level in 0..=FULL_SKILL {
            if novice_wins {
                let results = play([Mover::Novice, Mover::Level(level)], 2000);
                println!("{variant}: the novice against level {level}: {results}");
                novice_wins = results.won > 0;
            }
            if level > 0 {
                let results = play([Mover::Level(level), Mover::Level(level - 1)], 400);
                println!("{variant}: level {level} against the one below: {results}");
            }
        }
    };
    thread::scope(|scope| {
        for variant in VARIANTS {
            scope.spawn(move || climb(variant));
        }
    });
}

#[test]
fn each_fourth_level_throws_away_fewer_results() {
    let (mut rng, mut mistakes) = (Rng::with_seed(1), [0; 5]);
    let mut shallow = ShallowSearch::new(Variant::Dobutsu);
    for (game, value) in reference() {
        let moves = DOBUTSU.moves(game.position()).unwrap().into_iter();
        let lines: Vec<_> = moves.map(|(mv, score)| Line { score, moves: vec![mv] }).collect();
        for (count, level) in mistakes.iter_mut().zip([0, 4, 8, 12, 16]) {
            let index = pick(&mut shallow, game.position(), &lines, level, &mut rng);
            *count += usize::from(result(lines[index].score) < result(value));
        }
    }
    assert!(mistakes.is_sorted_by(|weaker, stronger| weaker > stronger), "{mistakes:?}");
    assert!(mistakes[4] > 0);
}

#[test]
fn a_low_level_likes_to_grab_a_chick_and_knows_what_that_is_worth() {
    let game = Game::new(Variant::Dobutsu);
    let capture = game.parse_move("2c2b").unwrap();
    let lines = (0..60).map(|seed| best(&game, Manner { skill: 3, seed, ..EXACT }));
    let grabs: Vec<_> = lines.filter(|line| line.moves[0] == capture).collect();
    assert!(grabs.len() > 25, "only {} of 60 take the chick", grabs.len());
    assert_eq!(grabs[0].score, Score::Loss(76));
}
