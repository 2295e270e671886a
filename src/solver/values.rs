//! A table unpacked and held against the ordinary move generator, which the solver never uses.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use thiserror::Error;

use super::Workers;
use crate::notation::{Letters, sfen};
use crate::position::{Board, Setup};
use crate::tablebase::layout::Layout;
use crate::tablebase::pieces::Lane;
use crate::tablebase::spot::Spot;
use crate::tablebase::{Table, TableError, immediate_score};
use crate::types::{ByColor, Color, Score};
use crate::variant::Compiled;

/// Why a table did not pass.
#[derive(Debug, Error)]
pub enum VerifyError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the table says {found} for {sfen}, but its moves say {expected}")]
    Inconsistent { sfen: String, found: Score, expected: Score },
}

/// The value of every position that has a spot in a table, a byte each.
pub struct Values<'a, R> {
    layout: &'a Layout,
    /// Odd for a win, even for a loss and zero for a draw.
    plies: Vec<AtomicU8>,
    rules: PhantomData<R>,
}

/// How many positions have each result, and the plies of the longest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WdlCounts {
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    pub longest_win: u16,
    pub longest_loss: u16,
}

impl WdlCounts {
    pub fn total(&self) -> u64 {
        self.won + self.drawn + self.lost
    }

    pub(super) fn add(&mut self, score: Score) {
        self.merge(match score {
            Score::Win(longest_win) => WdlCounts { won: 1, longest_win, ..WdlCounts::default() },
            Score::Loss(longest_loss) => {
                WdlCounts { lost: 1, longest_loss, ..WdlCounts::default() }
            }
            _ => WdlCounts { drawn: 1, ..WdlCounts::default() },
        });
    }

    pub(super) fn merge(&mut self, other: WdlCounts) {
        self.won += other.won;
        self.drawn += other.drawn;
        self.lost += other.lost;
        self.longest_win = self.longest_win.max(other.longest_win);
        self.longest_loss = self.longest_loss.max(other.longest_loss);
    }
}

impl<'a, R: Compiled> Values<'a, R> {
    /// Reads the losses from a table of the game `R`, and derives the wins as a probe does.
    pub fn unpack(table: &'a Table, workers: &Workers) -> Result<Self, TableError> {
        let layout = table.layout();
        let length = layout.lions.len() * layout.blocks_per_pair * Lane::COUNT;
        let plies = (0..length).map(|_| AtomicU8::new(0)).collect();
        let values = Values { layout, plies, rules: PhantomData };
        values.each_slice(workers, 0..10, |slice| {
            let blocks = table.blocks(slice)?;
            for spot in values.spots(slice) {
                let moves = blocks[spot.arrangement][usize::from(spot.lane.0)];
                values.cell(spot).store(moves.saturating_mul(2), Relaxed);
            }
            Ok(())
        })?;
        values.each_slice(workers, 10..100, |slice| {
            for spot in values.spots(slice).filter(|&spot| values.at(spot) == Score::Draw) {
                if let Score::Win(plies) = values.best_move(&spot.board(layout)) {
                    values.cell(spot).store(plies as u8, Relaxed);
                }
            }
            Ok::<_, TableError>(())
        })?;
        Ok(values)
    }

    /// Checks that each value is that of the position's best move. Distances fall along every
    /// such move, so only the true values pass.
    pub fn verify(&self, workers: &Workers) -> Result<WdlCounts, VerifyError> {
        let parts = self.each_slice(workers, 0..100, |slice| {
            let mut wdl = WdlCounts::default();
            for spot in self.spots(slice) {
                let board = spot.board(self.layout);
                // A player can be left without a move, and then no probe reads the entry.
                if board.decided_score().is_some() {
                    continue;
                }
                let expected = self.best_move(&board);
                // Also by way of the board, so that the index is checked too.
                let mut found = [self.at(spot), self.of(&board)].into_iter();
                if let Some(found) = found.find(|&found| found != expected) {
                    let sfen = write_sfen(&board);
                    return Err(VerifyError::Inconsistent { sfen, found, expected });
                }
                wdl.add(expected);
            }
            Ok(wdl)
        })?;
        let mut sum = WdlCounts::default();
        parts.into_iter().for_each(|wdl| sum.merge(wdl));
        Ok(sum)
    }

    #[inline]
    pub(super) fn of(&self, board: &Board<R>) -> Score {
        let spot = || Spot::of(self.layout, board).expect("the lions are apart and on their way");
        immediate_score(board).unwrap_or_else(|| self.at(spot()))
    }

    pub(super) fn layout(&self) -> &Layout {
        self.layout
    }

    fn best_move(&self, board: &Board<R>) -> Score {
        let moves = board.legal_moves();
        let scores = moves.iter().map(|&mv| self.of(&board.after(mv)).before_move());
        scores.max().unwrap_or(Score::Loss(0))
    }

    #[inline]
    fn at(&self, spot: Spot) -> Score {
        match self.cell(spot).load(Relaxed).into() {
            0 => Score::Draw,
            plies if plies % 2 == 1 => Score::Win(plies),
            plies => Score::Loss(plies),
        }
    }

    #[inline]
    fn cell(&self, spot: Spot) -> &AtomicU8 {
        &self.plies[spot.number(self.layout)]
    }

    /// The positions of one of the layout's slices in which the lion cannot be captured.
    fn spots(&self, number: usize) -> impl Iterator<Item = Spot> {
        let per_pair = self.layout.slices_per_pair();
        let (pair, slice) = (number / per_pair, number % per_pair);
        let capture = self.layout.slices[number].capture();
        let arrangements = self.layout.arrangements(self.layout.slices[number].slots());
        arrangements.iter().enumerate().flat_map(move |(arrangement, lanes)| {
            lanes.unguarded(&capture).lanes().map(move |lane| Spot {
                pair,
                slice,
                arrangement,
                lane,
            })
        })
    }

    /// Does some work for each slice, while the progress runs through `percent`.
    fn each_slice<T: Send, E: Send + From<TableError>>(
        &self,
        workers: &Workers,
        percent: Range<usize>,
        work: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let slices = self.layout.slices.len();
        let results = workers.map(0..slices, |slice| {
            workers.report(percent.start + percent.len() * slice / slices);
            work(slice)
        });
        results.ok_or(TableError::Unfinished)?.into_iter().collect()
    }
}

fn write_sfen<R: Compiled>(board: &Board<R>) -> String {
    let setup = Setup {
        cells: board.rules().geometry.squares().map(|square| board.piece_at(square)).collect(),
        hands: ByColor(Color::ALL.map(|color| board.hand(color))),
        turn: board.turn(),
        ..Setup::empty(R::VARIANT)
    };
    sfen::write(&setup, Letters::default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::tests::solved;
    use crate::variant::{Dobutsu, Variant};

    #[test]
    fn any_one_wrong_entry_fails() {
        let (table, workers) =
            (solved(Variant::Dobutsu, [0, 0, 1]), Workers::new(crate::host::for_tests(), Some(1)));
        let values = Values::<Dobutsu>::unpack(&table, &workers).unwrap();
        let spots: Vec<_> =
            (0..table.layout().slices.len()).flat_map(|slice| values.spots(slice)).collect();
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let cell = values.cell(*rng.choice(&spots).unwrap());
            let right = cell.fetch_xor(rng.u8(1..16), Relaxed);
            assert!(matches!(values.verify(&workers), Err(VerifyError::Inconsistent { .. })));
            cell.store(right, Relaxed);
        }
        assert_eq!(values.verify(&workers).unwrap().total(), spots.len() as u64);
    }
}
