//! The solver's two hash tables. They start small, since clearing a large one takes longer than
//! most problems. When full, they forget what cost the least work.

use std::iter::successors;
use std::ops::Range;

use bytemuck::Zeroable;

use super::packed_hand::PackedHand;
use super::status::{Escape, FOREVER, Mate, ProofNumbers, Status};
use crate::machine::{LargeArray, prefetch};
use crate::position::key_with_clock;

/// The slots of either table that share a cache line.
const LINE: usize = 4;

/// The slots in which a board's proofs may lie: many, because its hands are many.
const VERDICT_WINDOW: usize = 4 * LINE;
const FEWEST_SLOTS: usize = 1024;

/// The tables start with at least so many slots if they may, and grow by this factor.
const FIRST_SLOTS: usize = 1 << 16;
const GROWTH: usize = 4;
/// About how many guesses an expanded position and its children leave, beside one proof at most.
const GUESSES_PER_NODE: u64 = 3;
const SLOTS_BETWEEN_POLLS: usize = 1024;

/// The work of a position that has only been glanced at.
const GLANCE: u8 = 1;

/// What a position is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub position: u64,
    /// Shared by the positions that can be compared by their hands.
    pub board: u64,
    /// The attacker's.
    pub hand: PackedHand,
    /// The halfmove clock, where the prover heeds it.
    pub clock: u16,
}

/// A [`Mate`] or an [`Escape`].
#[derive(Clone, Copy, Zeroable)]
struct Proof {
    board: u64,
    hand: PackedHand,
    plies: u16,
    is_mate: bool,
    /// On a logarithmic scale, and zero only in an empty slot.
    work: u8,
}

/// The [`ProofNumbers`] of an open position.
#[derive(Clone, Copy, Zeroable)]
struct Guess {
    /// The top of the position's key: enough to file it again in a larger table.
    tag: [u8; 5],
    work: u8,
    earliest_ply: u16,
    proof: u32,
    disproof: u32,
}

pub struct Memory {
    proofs: LargeArray<Proof>,
    guesses: LargeArray<Guess>,
    /// The numbers of slots that a table may have, the largest first.
    sizes: Vec<usize>,
}

impl Memory {
    /// It grows up to `bytes`, as far as the system gives so many. The last step briefly needs an
    /// eighth more.
    pub fn new(bytes: usize) -> Self {
        let most = (bytes / (size_of::<Proof>() + size_of::<Guess>())).max(FEWEST_SLOTS);
        let smaller = |&slots: &usize| Some(slots / GROWTH).filter(|&it| it >= FIRST_SLOTS);
        let sizes: Vec<usize> = successors(Some(most), smaller).collect();
        let tables = sizes.last().and_then(|&slots| table(slots).zip(table(slots)));
        let (proofs, guesses) = tables.expect("there is room for small tables");
        Self { proofs, guesses, sizes }
    }

    /// Grows each table that so many `nodes` crowd, unless it `is_stopped` meanwhile.
    pub fn make_room(&mut self, nodes: u64, is_stopped: &mut dyn FnMut() -> bool) {
        let file_proof = |memory: &mut Self, proof: Proof| {
            if proof.work > 0 {
                memory.store_proof(proof);
            }
        };
        let file_guess = |memory: &mut Self, guess: Guess| {
            if guess.work > 0 {
                *memory.cheapest_guess(guess.tag) = guess;
            }
        };
        self.grow(|memory| &mut memory.proofs, nodes, file_proof, is_stopped);
        self.grow(|memory| &mut memory.guesses, nodes * GUESSES_PER_NODE, file_guess, is_stopped);
    }

    fn grow<T: Copy + Zeroable>(
        &mut self,
        table_of: fn(&mut Self) -> &mut LargeArray<T>,
        entries: u64,
        file: impl Fn(&mut Self, T),
        is_stopped: &mut dyn FnMut() -> bool,
    ) {
        let slots = table_of(self).len();
        let next = self.sizes.iter().rposition(|&size| size > slots);
        let Some(next) = next.filter(|_| entries > slots as u64) else { return };
        let Some(larger) = table(self.sizes[next]) else {
            self.sizes.drain(..=next);
            return;
        };
        let old = std::mem::replace(table_of(self), larger);
        for start in (0..slots).step_by(SLOTS_BETWEEN_POLLS) {
            if is_stopped() {
                *table_of(self) = old;
                return;
            }
            let entries = start..slots.min(start + SLOTS_BETWEEN_POLLS);
            entries.for_each(|index| file(self, old[index]));
        }
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        let proofs = self.proof_window(key.board_state()).start;
        prefetch(&self.proofs[proofs]);
        prefetch(&self.proofs[proofs + LINE]);
        prefetch(&self.guesses[self.guess_window(key.tag()).start]);
    }

    /// Whether there is a mate within `plies`, if that is known; of several mates, the shortest.
    #[inline(always)]
    pub fn verdict(&self, key: Key, plies: u16) -> Option<Status> {
        let mut shortest: Option<Mate> = None;
        let mut longest: Option<Escape> = None;
        let window = self.proofs.window(self.proof_window(key.board_state())).iter();
        for slot in window.take_while(|it| it.work > 0).filter(|it| it.board == key.board_state()) {
            let Proof { hand, plies: known, is_mate, .. } = *slot;
            if is_mate && known <= shortest.map_or(plies, |it| it.plies) && key.hand.covers(hand) {
                shortest = Some(Mate { plies: known, hand });
            }
            if !is_mate && known >= longest.map_or(plies, |it| it.plies) && hand.covers(key.hand) {
                longest = Some(Escape::on_any_line(known, hand));
            }
        }
        shortest.map(Status::Mate).or(longest.map(Status::Escape))
    }

    /// The numbers of an open position, and the earliest ply at which it was searched.
    #[inline]
    pub fn guess(&self, key: Key) -> Option<(ProofNumbers, u16)> {
        let window = self.guesses.window(self.guess_window(key.tag()));
        let slot = window.iter().find(|it| it.is_for(key))?;
        let numbers = ProofNumbers { proof: slot.proof.into(), disproof: slot.disproof.into() };
        Some((numbers, slot.earliest_ply))
    }

    pub fn has_searched(&self, key: Key) -> bool {
        self.guess(key).is_some_and(|(_, earliest_ply)| earliest_ply != FOREVER)
    }

    /// Keeps what a glance gave, if no search has to make way for it.
    #[inline(always)]
    pub fn note(&mut self, key: Key, numbers: ProofNumbers) {
        if self.guess(key).is_none() {
            let slot = self.cheapest_guess(key.tag());
            if slot.work <= GLANCE {
                *slot = Guess::new(key, numbers, FOREVER, GLANCE);
            }
        }
    }

    /// Records the result of a search of `nodes` positions that began at `ply`.
    pub fn store(&mut self, key: Key, status: Status, ply: u16, nodes: u64) {
        let window = self.guess_window(key.tag());
        let (mut earliest_ply, mut work) = (ply, GLANCE + 1 + nodes.max(1).ilog2() as u8);
        if let Some(slot) = self.guesses.window_mut(window).iter_mut().find(|slot| slot.is_for(key))
        {
            (earliest_ply, work) = (ply.min(slot.earliest_ply), work.max(slot.work));
            *slot = Guess::zeroed();
        }
        let proof =
            |hand, plies, is_mate| Proof { board: key.board_state(), hand, plies, is_mate, work };
        match status {
            Status::Open(numbers) => {
                *self.cheapest_guess(key.tag()) = Guess::new(key, numbers, earliest_ply, work);
            }
            Status::Mate(Mate { plies, hand }) => self.store_proof(proof(hand, plies, true)),
            Status::Escape(Escape { plies, hand, returns_to }) if returns_to >= ply => {
                self.store_proof(proof(hand, plies, false));
            }
            Status::Escape(_) => {}
        }
    }

    fn store_proof(&mut self, new: Proof) {
        let window = self.proof_window(new.board);
        let window = self.proofs.window_mut(window);
        if let Some(slot) = window.iter_mut().find(|old| new.implies(old)) {
            *slot = Proof { work: new.work.max(slot.work), ..new };
        } else if let Some(slot) = window.iter_mut().min_by_key(|slot| slot.work) {
            *slot = new;
        }
    }

    #[inline]
    fn proof_window(&self, board: u64) -> Range<usize> {
        window(board, self.proofs.len(), VERDICT_WINDOW)
    }

    #[inline]
    fn guess_window(&self, [a, b, c, d, e]: [u8; 5]) -> Range<usize> {
        window(u64::from_le_bytes([0, 0, 0, a, b, c, d, e]), self.guesses.len(), LINE)
    }

    #[inline]
    fn cheapest_guess(&mut self, tag: [u8; 5]) -> &mut Guess {
        let window = self.guess_window(tag);
        self.guesses
            .window_mut(window)
            .iter_mut()
            .min_by_key(|slot| slot.work)
            .expect("a window has slots")
    }
}

impl Key {
    /// Stands for the position and the clock.
    #[inline(always)]
    pub fn state(self) -> u64 {
        self.with_clock(self.position)
    }

    #[inline(always)]
    fn board_state(self) -> u64 {
        self.with_clock(self.board)
    }

    #[inline(always)]
    fn with_clock(self, hash: u64) -> u64 {
        key_with_clock(hash, self.clock)
    }

    #[inline]
    fn tag(self) -> [u8; 5] {
        let [_, _, _, top @ ..] = self.state().to_le_bytes();
        top
    }
}

impl Proof {
    fn implies(&self, old: &Self) -> bool {
        (self.board, self.is_mate) == (old.board, old.is_mate)
            && if self.is_mate {
                self.plies <= old.plies && old.hand.covers(self.hand)
            } else {
                self.plies >= old.plies && self.hand.covers(old.hand)
            }
    }
}

impl Guess {
    #[inline]
    fn new(key: Key, numbers: ProofNumbers, earliest_ply: u16, work: u8) -> Self {
        let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
        let (proof, disproof) = (narrow(numbers.proof), narrow(numbers.disproof));
        Self { tag: key.tag(), work, earliest_ply, proof, disproof }
    }

    #[inline]
    fn is_for(&self, key: Key) -> bool {
        self.tag == key.tag() && self.work > 0
    }
}

fn table<T: Zeroable>(slots: usize) -> Option<LargeArray<T>> {
    LargeArray::zeroed(slots).ok().inspect(LargeArray::prefer_huge_pages)
}

#[inline]
fn window(key: u64, slots: usize, width: usize) -> Range<usize> {
    let start = ((u128::from(key) * (slots - width) as u128) >> 64) as usize / LINE * LINE;
    start..start + width
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled() -> (Memory, Vec<(Key, Status)>) {
        let (mut memory, mut rng) = (Memory::new(32 << 20), fastrand::Rng::with_seed(1));
        let entry = |number: u16| {
            let key = Key {
                position: rng.u64(..),
                board: rng.u64(..),
                hand: PackedHand::EMPTY,
                clock: 0,
            };
            let open = Status::Open(ProofNumbers { proof: number.into(), disproof: 7 });
            let mate = Status::Mate(Mate { plies: number, hand: key.hand });
            (key, if rng.bool() { open } else { mate })
        };
        let entries: Vec<_> = (0..1000).map(entry).collect();
        entries.iter().for_each(|&(key, status)| memory.store(key, status, 3, 10));
        (memory, entries)
    }

    #[test]
    fn growing_forgets_nothing_even_when_it_is_stopped() {
        for (nodes, is_stopped, growth) in [(10, false, 1), (1 << 20, false, 4), (1 << 20, true, 1)]
        {
            let (mut memory, entries) = filled();
            let slots = memory.guesses.len();
            memory.make_room(nodes, &mut || is_stopped);
            assert_eq!([memory.proofs.len(), memory.guesses.len()], [growth * slots; 2]);
            for (key, status) in entries {
                let guess = memory.guess(key).map(|(numbers, _)| Status::Open(numbers));
                assert_eq!(memory.verdict(key, FOREVER).or(guess), Some(status));
            }
        }
    }
}
