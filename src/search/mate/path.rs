//! The line from the root to the position in hand.

use super::memory::Key;

const BUCKETS: usize = 1 << 12;

pub struct ProofPath {
    keys: Vec<Key>,
    /// How many of the keys fall into each bucket, which saves most scans of a long line.
    counts: Vec<u16>,
}

impl ProofPath {
    pub fn new() -> Self {
        Self { keys: Vec::new(), counts: vec![0; BUCKETS] }
    }

    pub fn plies(&self) -> u16 {
        self.keys.len() as u16
    }

    pub fn push(&mut self, key: Key) {
        self.counts[bucket(key)] += 1;
        self.keys.push(key);
    }

    pub fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.counts[bucket(key)] -= 1;
        }
    }

    /// The ply at which the attacker had this board with at least this hand.
    /// Coming back to it gains nothing: any mate from here could have been given there.
    #[inline]
    pub fn returns_to(&self, key: Key) -> Option<u16> {
        if self.counts[bucket(key)] == 0 {
            return None;
        }
        let is_as_good =
            |earlier: &Key| earlier.board == key.board && earlier.hand.covers(key.hand);
        self.keys.iter().rposition(is_as_good).map(|ply| ply as u16)
    }
}

fn bucket(key: Key) -> usize {
    key.board as usize % BUCKETS
}
