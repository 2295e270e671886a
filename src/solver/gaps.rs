//! Rising numbers below 2^16 as the gaps between them, in an exponential Golomb code.
//!
//! The losses of one ply lie in clusters, and so take less than a byte each. The *order* of the
//! code is the number of low bits that a gap has in any case.

/// The most that a gap takes.
const MAX_BYTES: usize = 4;

/// So many bytes must follow a list, so that its last gap too can be read as a whole word.
pub const PADDING: usize = size_of::<u64>();

/// Writes lists end to end, each from a new byte.
#[derive(Default)]
pub struct Writer {
    order: u32,
    /// It has room to spare.
    bytes: Vec<u8>,
    end: usize,
    /// The bits that do not yet fill a byte, and how many they are.
    pending: u64,
    filled: u32,
    last: u32,
}

impl Writer {
    pub fn new(order: u32) -> Writer {
        Writer { order, ..Writer::default() }
    }

    /// Begins a list of up to `count` numbers, and tells where.
    #[inline(always)]
    pub fn begin(&mut self, count: usize) -> usize {
        self.end += usize::from(self.filled > 0);
        (self.pending, self.filled, self.last) = (0, 0, 0);
        let room = self.end + MAX_BYTES * count + PADDING;
        self.bytes.resize(self.bytes.len().max(room), 0);
        self.end
    }

    #[inline(always)]
    pub fn push(&mut self, number: u16) {
        let gap = u32::from(number) - std::mem::replace(&mut self.last, u32::from(number) + 1)
            + (1 << self.order);
        let (bits, zeros) = (gap.ilog2(), gap.ilog2() - self.order);
        self.pending |= u64::from((gap ^ 1 << bits) << 1 | 1) << (self.filled + zeros);
        self.filled += zeros + 1 + bits;
        self.bytes[self.end..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.end += self.filled as usize / 8;
        self.pending >>= self.filled / 8 * 8;
        self.filled %= 8;
    }

    /// The lists, and their [`PADDING`].
    pub fn finish(mut self) -> Vec<u8> {
        let end = self.begin(0);
        self.bytes[..end + PADDING].into()
    }
}

/// Visits the numbers of the list that takes the first `length` of `bytes`.
#[inline(always)]
pub fn read(bytes: &[u8], length: usize, order: u32, mut visit: impl FnMut(u16)) {
    let (mut bit, mut last) = (0, 0);
    while let Some(&word) = bytes[bit / 8..].first_chunk() {
        let word = u64::from_le_bytes(word) >> (bit % 8);
        let (zeros, bits) = (word.trailing_zeros(), word.trailing_zeros() + order);
        bit += (zeros + 1 + bits) as usize;
        if bit > 8 * length {
            return;
        }
        last += (word >> (zeros + 1) & ((1 << bits) - 1) | 1 << bits) - (1 << order) + 1;
        visit((last - 1) as u16);
    }
}
