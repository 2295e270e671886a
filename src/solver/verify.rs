//! A table unpacked and held against the ordinary move generator, which the solver never uses.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use thiserror::Error;

use super::cost::check_memory;
use super::{WdlCounts, Workers};
use crate::machine::Pages;
use crate::notation::{Letters, sfen};
use crate::position::{Board, Game, Setup, SetupError, with_table_board};
use crate::tablebase::lanes::Lane;
use crate::tablebase::spot::Spot;
use crate::tablebase::{Table, TableError, after, immediate_score, record};
use crate::types::{Color, Score};
use crate::variant::Ruleset;

/// Why a table did not pass.
#[derive(Debug, Error)]
pub enum VerifyError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("the table says {found} for {sfen}, but its moves say {expected}")]
    Inconsistent { sfen: String, found: Score, expected: Score },
}

/// Checks that each value is that of the position's best move. Distances fall along every such
/// move, so only the true ones pass.
pub fn verify(table: &Table, workers: &Workers) -> Result<WdlCounts, VerifyError> {
    let start = *Game::new(table.id().variant).position();
    with_table_board!(&start, |board| Values::unpack(table, board.ruleset(), workers)?
        .verify(workers))
}

/// The value of every position that has a spot in a table.
struct Values<'a, R> {
    table: &'a Table,
    ruleset: R,
    /// For each of the table's movers, the low and the high byte of a number: twice the entry of a
    /// loss, one more for a move to such a loss, and zero for a draw. Most tables leave the high
    /// bytes untouched, and so they take no memory.
    numbers: Vec<[Pages<AtomicU8>; 2]>,
}

impl<'a, R: Ruleset + Sync> Values<'a, R> {
    /// Reads the losses, and derives the wins as a probe does.
    fn unpack(table: &'a Table, ruleset: R, workers: &Workers) -> Result<Self, TableError> {
        let lengths =
            table.movers().iter().map(|&mover| table.layout(mover).block_count() * Lane::COUNT);
        let memory = lengths.clone().sum::<usize>() as f64;
        check_memory(&format!("verifying {}", table.id()), memory, workers.free_memory())?;
        let bytes = |length| Pages::zeroed(length).map_err(|_| TableError::OutOfMemory);
        let numbers = lengths
            .map(|length| Ok([bytes(length)?, bytes(length)?]))
            .collect::<Result<_, TableError>>()?;
        let values = Values { table, ruleset, numbers };
        workers.begin_stage(0..5);
        values.each_block(workers, |mover, first, spots| {
            let entries = table.block(mover, Spot { lane: Lane::LAST, ..first })?;
            spots.for_each(|spot| values.set(mover, spot, 2 * entries[usize::from(spot.lane.0)]));
            Ok::<_, TableError>(WdlCounts::default())
        })?;
        workers.begin_stage(5..40);
        values.each_block(workers, |mover, _, spots| {
            for spot in spots.filter(|&spot| values.get(mover, spot) == 0) {
                let Some(board) = values.board(mover, spot) else { continue };
                let successors = board.legal_moves().into_iter().map(|mv| after(&board, mv));
                let loss = |next: Board<R>| match immediate_score(&next) {
                    Some(score) => (score < Score::Draw).then_some(0),
                    None => Some(values.get(!mover, values.locate(&next)))
                        .filter(|&it| it > 0 && it % 2 == 0),
                };
                successors.filter_map(loss).min().inspect(|loss| values.set(mover, spot, loss + 1));
            }
            Ok::<_, TableError>(WdlCounts::default())
        })?;
        Ok(values)
    }

    fn verify(&self, workers: &Workers) -> Result<WdlCounts, VerifyError> {
        workers.begin_stage(40..100);
        self.each_block(workers, |mover, _, spots| {
            let mut wdl = WdlCounts::default();
            for spot in spots {
                let Some(board) = self.board(mover, spot) else { continue };
                let moves = board.legal_moves().into_iter();
                let expected = moves.map(|mv| self.of(&after(&board, mv)).before_move()).max();
                let expected = expected.expect("a position without moves is decided");
                // Also by way of the board, so that the index is checked too.
                let mut found = [self.at(mover, spot), self.of(&board)].into_iter();
                if let Some(found) = found.find(|&found| found != expected) {
                    let sfen = sfen::write(&self.setup(mover, spot), Letters::default());
                    return Err(VerifyError::Inconsistent { sfen, found, expected });
                }
                wdl.add(expected, 1);
            }
            Ok(wdl)
        })
    }

    fn setup(&self, mover: Color, spot: Spot) -> Setup {
        spot.setup(self.table.layout(mover), self.table.id().variant, mover)
    }

    /// `None` where no probe reads the entry: the position cannot be set up, or needs no table.
    fn board(&self, mover: Color, spot: Spot) -> Option<Board<R>> {
        let set_up = |mover| Board::new(self.ruleset, &self.setup(mover, spot));
        let board = match set_up(mover) {
            // The players share this entry, but only the other's piece may start outside its region.
            Err(SetupError::OutsideRegion { .. }) if self.numbers.len() == 1 => set_up(!mover),
            board => board,
        };
        let board = board.ok()?;
        immediate_score(&board).is_none().then_some(board)
    }

    #[inline]
    fn of(&self, board: &Board<R>) -> Score {
        immediate_score(board).unwrap_or_else(|| self.at(board.turn(), self.locate(board)))
    }

    #[inline]
    fn locate(&self, board: &Board<R>) -> Spot {
        Spot::of(self.table.layout(board.turn()), board).expect("the game goes on within the table")
    }

    #[inline]
    fn at(&self, mover: Color, spot: Spot) -> Score {
        let number = self.get(mover, spot);
        if number.is_multiple_of(2) {
            return self.table.distances(mover).loss(number / 2).unwrap_or(Score::Draw);
        }
        self.table.distances(!mover).loss(number / 2).map_or(Score::Win(1), Score::before_move)
    }

    #[inline]
    fn bytes(&self, mover: Color, spot: Spot) -> [&AtomicU8; 2] {
        let number = spot.number(self.table.layout(mover));
        self.numbers[mover as usize % self.numbers.len()].each_ref().map(|bytes| &bytes[number])
    }

    #[inline]
    fn get(&self, mover: Color, spot: Spot) -> u16 {
        u16::from_le_bytes(self.bytes(mover, spot).map(|byte| byte.load(Relaxed)))
    }

    fn set(&self, mover: Color, spot: Spot, number: u16) {
        for (byte, value) in self.bytes(mover, spot).into_iter().zip(number.to_le_bytes()) {
            if byte.load(Relaxed) != value {
                byte.store(value, Relaxed);
            }
        }
    }

    /// Does some work for each block, given its first spot and those that have an entry.
    fn each_block<E: Send + From<TableError>>(
        &self,
        workers: &Workers,
        work: impl Fn(Color, Spot, &mut dyn Iterator<Item = Spot>) -> Result<WdlCounts, E> + Sync,
    ) -> Result<WdlCounts, E> {
        const SHARE: usize = 8 * record::BLOCKS;
        let mut shares = Vec::new();
        for (&mover, layout) in self.table.movers().iter().map(|it| (it, self.table.layout(*it))) {
            let firsts = |pair| {
                (0..layout.blocks_per_pair()).step_by(SHARE).map(move |it| (mover, pair, it))
            };
            shares.extend((0..layout.pairs.len()).flat_map(firsts));
        }
        let sums = workers.map(shares.iter().enumerate(), |(number, &(mover, pair, first))| {
            workers.report(100 * number / shares.len());
            let layout = self.table.layout(mover);
            let blocks = first..layout.blocks_per_pair().min(first + SHARE);
            let counts =
                blocks.clone().zip(layout.stored_lanes(pair, blocks)).map(|(block, lanes)| {
                    let spot = |lane| Spot { pair, block, lane };
                    work(mover, spot(Lane(0)), &mut lanes.lanes().map(spot))
                });
            counts.sum::<Result<WdlCounts, E>>()
        });
        sums?.into_iter().sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::tests::{solved, workers};
    use crate::variant::{Dobutsu, Variant};

    #[test]
    fn any_one_wrong_entry_fails() {
        let (table, workers) = (solved(Variant::Dobutsu, [0, 0, 1]), workers());
        let values = Values::unpack(&table, Dobutsu, &workers).unwrap();
        let layout = table.layout(Color::First);
        let spots = (0..layout.pairs.len()).flat_map(|pair| {
            let blocks = layout.stored_lanes(pair, 0..layout.blocks_per_pair()).enumerate();
            blocks.flat_map(move |(block, lanes)| {
                lanes.lanes().map(move |lane| Spot { pair, block, lane })
            })
        });
        let (spots, mut rng) = (Vec::from_iter(spots), fastrand::Rng::with_seed(3));
        for _ in 0..200 {
            let spot = *rng.choice(&spots).unwrap();
            let right = values.get(Color::First, spot);
            values.set(Color::First, spot, right ^ rng.u16(1..16));
            assert!(matches!(values.verify(&workers), Err(VerifyError::Inconsistent { .. })));
            values.set(Color::First, spot, right);
        }
        assert_eq!(values.verify(&workers).unwrap().total(), spots.len() as u64);
    }
}
