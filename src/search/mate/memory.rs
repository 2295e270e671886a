//! The solver's two hash tables. When full, they forget what cost the least work.

use super::holding::Holding;
use super::status::{Effort, Escape, Mate, Status};

/// What a position is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub position: u64,
    /// Shared by the positions that can be compared by their hands.
    pub board: u64,
    /// The attacker's.
    pub hand: Holding,
}

// Slots are tuples of integers because the system hands out zeroed ones at no cost, however many.
// Work, on a logarithmic scale, is zero only in an empty slot.

/// The board's key, the hand, the plies, whether it is a mate, and the work.
type Verdict = (u64, u32, u16, bool, u8);
/// The position's key, the proof and disproof numbers, the earliest ply, and the work.
type Guess = (u32, u32, u32, u16, u8);

/// The slots in which a board's verdicts may lie: many, because its hands are many.
const VERDICT_WINDOW: usize = 16;
const GUESS_WINDOW: usize = 4;

pub struct Memory {
    verdicts: Vec<Verdict>,
    guesses: Vec<Guess>,
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        let slots = (bytes / (size_of::<Verdict>() + size_of::<Guess>())).max(1024);
        Self { verdicts: vec![(0, 0, 0, false, 0); slots], guesses: vec![(0, 0, 0, 0, 0); slots] }
    }

    /// Whether there is a mate within `plies`, if that is known; of several mates, the shortest.
    #[inline]
    pub fn verdict(&self, key: Key, plies: u16) -> Option<Status> {
        let mut shortest: Option<Mate> = None;
        let mut longest: Option<Escape> = None;
        let window = &self.verdicts[window(key.board, self.verdicts.len(), VERDICT_WINDOW)];
        for &(board, hand, known, is_mate, _) in window.iter().take_while(|slot| slot.4 > 0) {
            let hand = Holding(hand);
            if board != key.board {
                continue;
            }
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
        let window = &self.guesses[window(key.position, self.guesses.len(), GUESS_WINDOW)];
        let &(_, proof, disproof, ply, _) = window.iter().find(|slot| is_guess_for(slot, key))?;
        Some((Effort { proof: proof.into(), disproof: disproof.into() }, ply))
    }

    /// Records the result of a search of `nodes` positions that began at `ply`.
    pub fn store(&mut self, key: Key, status: Status, ply: u16, nodes: u64) {
        let slots = self.guesses.len();
        let window = &mut self.guesses[window(key.position, slots, GUESS_WINDOW)];
        let (mut earliest, mut work) = (ply, scale(nodes));
        if let Some(slot) = window.iter_mut().find(|slot| is_guess_for(slot, key)) {
            let (.., old_ply, old_work) = std::mem::take(slot);
            (earliest, work) = (ply.min(old_ply), work.max(old_work));
        }
        match status {
            Status::Open(Effort { proof, disproof }) => {
                let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
                if let Some(slot) = window.iter_mut().min_by_key(|slot| slot.4) {
                    *slot = (key.position as u32, narrow(proof), narrow(disproof), earliest, work);
                }
            }
            Status::Mate(Mate { plies, hand }) => {
                self.store_verdict((key.board, hand.0, plies, true, work));
            }
            Status::Escape(Escape { plies, hand, returns_to }) if returns_to >= ply => {
                self.store_verdict((key.board, hand.0, plies, false, work));
            }
            Status::Escape(_) => {}
        }
    }

    fn store_verdict(&mut self, new: Verdict) {
        let slots = self.verdicts.len();
        let window = &mut self.verdicts[window(new.0, slots, VERDICT_WINDOW)];
        if let Some(slot) = window.iter_mut().find(|old| implies(new, **old)) {
            *slot = (new.0, new.1, new.2, new.3, new.4.max(slot.4));
        } else if let Some(slot) = window.iter_mut().min_by_key(|slot| slot.4) {
            *slot = new;
        }
    }
}

#[inline]
fn window(key: u64, slots: usize, width: usize) -> std::ops::Range<usize> {
    let start = ((u128::from(key) * (slots - width) as u128) >> 64) as usize;
    start..start + width
}

#[inline]
fn is_guess_for(&(position, .., work): &Guess, key: Key) -> bool {
    position == key.position as u32 && work > 0
}

fn implies((board, hand, plies, is_mate, _): Verdict, old: Verdict) -> bool {
    let (old_board, old_hand, old_plies, was_mate, _) = old;
    let (hand, old_hand) = (Holding(hand), Holding(old_hand));
    (board, is_mate) == (old_board, was_mate)
        && if is_mate {
            plies <= old_plies && old_hand.covers(hand)
        } else {
            plies >= old_plies && hand.covers(old_hand)
        }
}

fn scale(nodes: u64) -> u8 {
    1 + nodes.max(1).ilog2() as u8
}
