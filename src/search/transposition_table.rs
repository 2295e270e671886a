//! What searches have learnt about positions, shared between threads without a lock.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use bytemuck::Zeroable;

use super::margins::{TT_KEEP_PLIES, TT_PLIES_PER_AGE};
use super::value::{self, Value};
use crate::machine::{self, LargeArray};
use crate::types::Move;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    /// What a search with this window has learnt by returning `value`.
    #[inline]
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::Lower,
            _ if value > alpha => Self::Exact,
            _ => Self::Upper,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Move>,
    pub value: Value,
    /// The evaluation, to the nearest multiple of four. It means nothing in check.
    pub eval: Value,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the search behind it left no move out.
    pub exhaustive: bool,
}

impl Entry {
    #[inline]
    pub fn is_at_least(&self, value: Value) -> bool {
        self.bound != Bound::Upper && self.value >= value
    }

    #[inline]
    pub fn is_at_most(&self, value: Value) -> bool {
        self.bound != Bound::Lower && self.value <= value
    }
}

/// An entry and the number of the search that wrote it, in one word. Zero is an empty slot.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline]
    fn new(entry: Entry, generation: u8) -> Self {
        Self(
            u64::from(entry.best.map_or(0, Move::to_bits))
                | u64::from(entry.value as u16) << 16
                | u64::from(entry.depth as u8) << 32
                | u64::from(generation) << 40
                | (entry.bound as u64) << 48
                | u64::from(entry.exhaustive) << 50
                | (((entry.eval + 2) >> 2) as u64) << 51,
        )
    }

    #[inline]
    fn entry(self) -> Entry {
        Entry {
            best: Move::from_bits(self.0 as u16),
            value: ((self.0 >> 16) as i16).into(),
            eval: 4 * (self.0 as i64 >> 51) as Value,
            depth: self.depth(),
            bound: match self.0 >> 48 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            exhaustive: self.0 >> 50 & 1 != 0,
        }
    }

    #[inline]
    fn depth(self) -> i32 {
        ((self.0 >> 32) as u8).into()
    }

    #[inline]
    fn age(self, generation: u8) -> i32 {
        generation.wrapping_sub((self.0 >> 40) as u8).into()
    }
}

/// `check` is the whole key xor `data`, so a write torn by another thread matches no position.
#[derive(Zeroable)]
#[repr(C)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self) -> (u64, Packed) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, Packed(data))
    }

    #[inline]
    fn write(&self, key: u64, Packed(data): Packed) {
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// One cache line.
type Bucket = [Slot; 4];

pub struct TranspositionTable {
    buckets: LargeArray<Bucket>,
    generation: AtomicU8,
}

impl TranspositionTable {
    /// The system supplies the memory when it is first touched; [`TranspositionTable::clear`] touches all.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let buckets = LargeArray::zeroed(bytes / size_of::<Bucket>())?;
        buckets.prefer_huge_pages();
        Ok(Self { buckets, generation: AtomicU8::new(1) })
    }

    pub fn clear(&self) {
        self.buckets.iter().flatten().for_each(|slot| slot.write(0, Packed(0)));
        self.generation.store(1, Relaxed);
    }

    /// Lets the entries of earlier searches give way to new ones.
    pub fn start_search(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        machine::prefetch(self.bucket(key));
    }

    /// The entry for `key`, its mate counted from the root of a search that is at `ply`.
    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        // Which slot matches cannot be predicted, so select it without a branch.
        let found = self.bucket(key).iter().map(Slot::read).fold(0, |found, (stored, packed)| {
            std::hint::select_unpredictable(stored == key, packed.0, found)
        });
        let entry = (found != 0).then(|| Packed(found).entry())?;
        Some(Entry { value: value::seen_from_above(entry.value, ply as i32), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let generation = self.generation.load(Relaxed);
        let bucket = self.bucket(key);
        // The position's own slot, or else the one least worth keeping; its index rides along.
        let ranked = bucket.iter().zip(0..).map(|(slot, index)| {
            let (stored, packed) = slot.read();
            let worth = packed.depth() - TT_PLIES_PER_AGE * packed.age(generation);
            4 * std::hint::select_unpredictable(stored == key, -4096, worth) + index
        });
        let slot = &bucket[(ranked.fold(i32::MAX, i32::min) & 3) as usize];

        let mut entry =
            Entry { value: value::seen_from_above(entry.value, -(ply as i32)), ..entry };
        let (stored, old) = slot.read();
        if stored == key {
            let is_much_shallower =
                entry.depth + TT_KEEP_PLIES <= old.depth() && old.age(generation) == 0;
            if is_much_shallower && entry.bound != Bound::Exact && !entry.exhaustive {
                return;
            }
            entry.best = entry.best.or(old.entry().best);
        }
        slot.write(key, Packed::new(entry, generation));
    }

    /// The thousandths of the table that the current search has written, from a sample.
    pub fn fullness(&self) -> u32 {
        let generation = self.generation.load(Relaxed);
        let sample = self.buckets.iter().flatten().take(1000).map(|slot| slot.read().1);
        sample.filter(|packed| packed.0 != 0 && packed.age(generation) == 0).count() as u32
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: u64 = 0x1234_5678_9abc_def0;

    fn entry(value: Value) -> Entry {
        Entry {
            best: Move::from_bits(0x4083),
            value,
            eval: -15_000,
            depth: 7,
            bound: Bound::Lower,
            exhaustive: true,
        }
    }

    #[test]
    fn an_entry_is_found_by_its_whole_key_until_the_table_is_cleared() {
        let table = TranspositionTable::new(1 << 16).unwrap();
        table.store(KEY, 3, entry(-250));
        assert_eq!(table.probe(KEY, 9), Some(entry(-250)));
        assert_eq!(table.probe(KEY ^ 2, 9), None);
        table.clear();
        assert_eq!(table.probe(KEY, 9), None);
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = TranspositionTable::new(1 << 16).unwrap();
        table.store(KEY, 3, entry(value::win_at(8)));
        assert_eq!(table.probe(KEY, 10), Some(entry(value::win_at(15))));
    }
}
