//! The order of the moves at the root.

use std::cmp::Reverse;

use super::history::{History, Path};
use super::oracle::{Oracle, Rating};
use crate::position::Position;
use crate::search::Line;
use crate::tablebase::TableError;
use crate::types::Score;

pub struct Ranking {
    /// The best first.
    pub lines: Vec<Line>,
    /// So many of the first do not lose at once by a repetition, unless all do.
    pub sane: usize,
    /// So many of the first give nothing away.
    pub sound: usize,
}

/// The greater is the better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_sane: bool,
    score: Score,
    wins_at_once: bool,
    /// Of two draws, the one that needs no repetition is safe with a referee who counts otherwise.
    by_table: Rating,
    /// Whoever wins by a repetition returns to known positions, and whoever may lose avoids them.
    familiarity: isize,
}

impl Ranking {
    pub fn new(
        oracle: &mut Oracle,
        history: &History,
        root: &Position,
        lines: Vec<Line>,
    ) -> Result<Self, TableError> {
        let (path, mut ranked) = (Path::new(history), Vec::new());
        for line in lines {
            let (score, next) = (line.score, root.after(line.moves[0]));
            let (ends_game, visits) = (path.repetition(&next).is_some(), history.count(&next));
            let merit = Merit {
                is_sane: !(ends_game && score == Score::ENDLESS_LOSS),
                score,
                wins_at_once: ends_game && score == Score::ENDLESS_WIN,
                by_table: oracle.rating(root, line.moves[0])?,
                familiarity: match score {
                    Score::ENDLESS_WIN => visits as isize,
                    Score::ENDLESS_LOSS => -(visits as isize),
                    Score::Draw if history.repetition_decides() => -(visits as isize),
                    _ => 0,
                },
            };
            ranked.push((merit, line));
        }
        ranked.sort_by_key(|&(merit, _)| Reverse(merit));
        let (merits, lines): (Vec<_>, _) = ranked.into_iter().unzip();

        let best = merits[0];
        let sane = merits.partition_point(|merit| merit.is_sane == best.is_sane);
        let is_sound = |merit: &Merit| {
            best.score < Score::Draw
                || (merit.score, merit.by_table.value) == (best.score, best.by_table.value)
        };
        Ok(Self { lines, sane, sound: merits[..sane].partition_point(is_sound) })
    }
}
