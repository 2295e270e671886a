//! The solver's two hash tables. When full, they forget what cost the least work.

use std::iter::successors;
use std::ops::Range;

use bytemuck::Zeroable;

use super::holding::Holding;
use super::status::{Effort, Escape, Mate, Status};
use crate::machine::{Pages, prefetch};

/// The slots of either table that share a cache line.
const LINE: usize = 4;

/// The slots in which a board's verdicts may lie: many, because its hands are many.
const VERDICT_WINDOW: usize = 4 * LINE;
const FEWEST_SLOTS: usize = 1024;

/// A huge page is cleared whole when first touched, so in more memory an easy problem would wait.
const MOST_HUGE_BYTES: usize = 1 << 30;

/// What a position is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub position: u64,
    /// Shared by the positions that can be compared by their hands.
    pub board: u64,
    /// The attacker's.
    pub hand: Holding,
}

/// A [`Mate`] or an [`Escape`].
#[derive(Clone, Copy, Zeroable)]
struct Verdict {
    board: u64,
    hand: Holding,
    plies: u16,
    is_mate: bool,
    /// On a logarithmic scale, and zero only in an empty slot.
    work: u8,
}

/// The [`Effort`] that an open position still needs.
#[derive(Clone, Copy, Zeroable)]
struct Guess {
    position: u32,
    proof: u32,
    disproof: u32,
    earliest_ply: u16,
    work: u8,
}

pub struct Memory {
    verdicts: Pages<Verdict>,
    guesses: Pages<Guess>,
}

impl Memory {
    /// It has less than `bytes` if the system does not give so many.
    pub fn new(bytes: usize) -> Self {
        let with_slots = |slots| {
            Some(Self { verdicts: Pages::zeroed(slots).ok()?, guesses: Pages::zeroed(slots).ok()? })
        };
        let slots = (bytes / (size_of::<Verdict>() + size_of::<Guess>())).max(FEWEST_SLOTS);
        let mut sizes = successors(Some(slots), |&it| (it > FEWEST_SLOTS).then_some(it / 2));
        let memory = sizes.find_map(with_slots).expect("there is room for a small table");
        if bytes <= MOST_HUGE_BYTES {
            memory.verdicts.prefer_huge_pages();
            memory.guesses.prefer_huge_pages();
        }
        memory
    }

    #[inline]
    pub fn prefetch(&self, key: Key) {
        let verdicts = self.verdict_window(key.board).start;
        prefetch(&self.verdicts[verdicts]);
        prefetch(&self.verdicts[verdicts + LINE]);
        prefetch(&self.guesses[self.guess_window(key).start]);
    }

    /// Whether there is a mate within `plies`, if that is known; of several mates, the shortest.
    #[inline]
    pub fn verdict(&self, key: Key, plies: u16) -> Option<Status> {
        let mut shortest: Option<Mate> = None;
        let mut longest: Option<Escape> = None;
        let window = self.verdicts[self.verdict_window(key.board)].iter();
        for slot in window.take_while(|it| it.work > 0).filter(|it| it.board == key.board) {
            let Verdict { hand, plies: known, is_mate, .. } = *slot;
            if is_mate && known <= shortest.map_or(plies, |it| it.plies) && key.hand.covers(hand) {
                shortest = Some(Mate { plies: known, hand });
            }
            if !is_mate && known >= longest.map_or(plies, |it| it.plies) && hand.covers(key.hand) {
                longest = Some(Escape::on_any_line(known, hand));
            }
        }
        shortest.map(Status::Mate).or(longest.map(Status::Escape))
    }

    /// The effort that an open position still needs, and the earliest ply at which it was met.
    #[inline]
    pub fn guess(&self, key: Key) -> Option<(Effort, u16)> {
        let slot = self.guesses[self.guess_window(key)].iter().find(|slot| slot.is_for(key))?;
        let effort = Effort { proof: slot.proof.into(), disproof: slot.disproof.into() };
        Some((effort, slot.earliest_ply))
    }

    /// Records the result of a search of `nodes` positions that began at `ply`.
    pub fn store(&mut self, key: Key, status: Status, ply: u16, nodes: u64) {
        let window = self.guess_window(key);
        let window = &mut self.guesses[window];
        let (mut earliest_ply, mut work) = (ply, 1 + nodes.max(1).ilog2() as u8);
        if let Some(slot) = window.iter_mut().find(|slot| slot.is_for(key)) {
            (earliest_ply, work) = (ply.min(slot.earliest_ply), work.max(slot.work));
            *slot = Guess::zeroed();
        }
        let verdict =
            |hand, plies, is_mate| Verdict { board: key.board, hand, plies, is_mate, work };
        match status {
            Status::Open(Effort { proof, disproof }) => {
                let [proof, disproof] =
                    [proof, disproof].map(|number| u32::try_from(number).unwrap_or(u32::MAX));
                if let Some(slot) = window.iter_mut().min_by_key(|slot| slot.work) {
                    let position = key.position as u32;
                    *slot = Guess { position, proof, disproof, earliest_ply, work };
                }
            }
            Status::Mate(Mate { plies, hand }) => self.store_verdict(verdict(hand, plies, true)),
            Status::Escape(Escape { plies, hand, returns_to }) if returns_to >= ply => {
                self.store_verdict(verdict(hand, plies, false));
            }
            Status::Escape(_) => {}
        }
    }

    fn store_verdict(&mut self, new: Verdict) {
        let window = self.verdict_window(new.board);
        let window = &mut self.verdicts[window];
        if let Some(slot) = window.iter_mut().find(|old| new.implies(old)) {
            *slot = Verdict { work: new.work.max(slot.work), ..new };
        } else if let Some(slot) = window.iter_mut().min_by_key(|slot| slot.work) {
            *slot = new;
        }
    }

    #[inline]
    fn verdict_window(&self, board: u64) -> Range<usize> {
        window(board, self.verdicts.len(), VERDICT_WINDOW)
    }

    #[inline]
    fn guess_window(&self, key: Key) -> Range<usize> {
        window(key.position, self.guesses.len(), LINE)
    }
}

impl Verdict {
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
    fn is_for(&self, key: Key) -> bool {
        self.position == key.position as u32 && self.work > 0
    }
}

#[inline]
fn window(key: u64, slots: usize, width: usize) -> Range<usize> {
    let start = ((u128::from(key) * (slots - width) as u128) >> 64) as usize / LINE * LINE;
    start..start + width
}
