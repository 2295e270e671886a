//! Rising numbers below 2^16 as the gaps between them, in an exponential Golomb code.
//!
//! The losses of one ply lie in clusters, and so take less than a byte each.

/// The low bits that a gap has in any case.
const ORDER: u32 = 2;

/// The most that a gap takes.
const MAX_BYTES: usize = 4;

/// Writes lists end to end, each from a new byte.
#[derive(Default)]
pub struct Writer {
    /// It has room to spare.
    bytes: Vec<u8>,
    end: usize,
    /// The bits that do not yet fill a byte, and how many they are.
    pending: u64,
    filled: u32,
    last: u32,
}

impl Writer {
    /// Begins a list of up to `count` numbers, and tells where.
    #[inline(always)]
    pub fn begin(&mut self, count: usize) -> usize {
        self.end += usize::from(self.filled > 0);
        (self.pending, self.filled, self.last) = (0, 0, 0);
        let room = self.end + MAX_BYTES * count + size_of::<u64>();
        self.bytes.resize(self.bytes.len().max(room), 0);
        self.end
    }

    #[inline(always)]
    pub fn push(&mut self, number: u16) {
        let gap = u32::from(number) - std::mem::replace(&mut self.last, u32::from(number) + 1)
            + (1 << ORDER);
        let (bits, zeros) = (gap.ilog2(), gap.ilog2() - ORDER);
        self.pending |= u64::from((gap ^ 1 << bits) << 1 | 1) << (self.filled + zeros);
        self.filled += zeros + 1 + bits;
        self.bytes[self.end..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.end += self.filled as usize / 8;
        self.pending >>= self.filled / 8 * 8;
        self.filled %= 8;
    }

    /// The lists, and enough after them that the last gap too can be read as a whole word.
    pub fn finish(mut self) -> Vec<u8> {
        let end = self.begin(0);
        self.bytes[..end + size_of::<u64>()].into()
    }
}

/// Visits the numbers of the list that takes the first `length` of `bytes`.
#[inline(always)]
pub fn read(bytes: &[u8], length: usize, mut visit: impl FnMut(u16)) {
    let (mut bit, mut last) = (0, 0);
    while let Some(&word) = bytes[bit / 8..].first_chunk() {
        let word = u64::from_le_bytes(word) >> (bit % 8);
        let (zeros, bits) = (word.trailing_zeros(), word.trailing_zeros() + ORDER);
        bit += (zeros + 1 + bits) as usize;
        if bit > 8 * length {
            return;
        }
        last += (word >> (zeros + 1) & ((1 << bits) - 1) | 1 << bits) - (1 << ORDER) + 1;
        visit((last - 1) as u16);
    }
}
