//! An arithmetic coder for many short messages: it ends each in as few bytes as possible.
//!
//! A distribution is given by its *bounds*: symbol `n` owns `bounds[n]..bounds[n + 1]` of
//! `0..TOTAL`.

const PRECISION: u32 = 15;
pub const TOTAL: u16 = 1 << PRECISION;

/// The coder moves this many bits at a time, whenever the range no longer needs them.
const WORD: u32 = 32;

/// Appends one message to a buffer.
pub struct Encoder<'a> {
    bytes: &'a mut Vec<u8>,
    low: u64,
    range: u64,
}

impl<'a> Encoder<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Encoder { bytes, low: 0, range: u64::MAX }
    }

    #[inline(always)]
    pub fn put(&mut self, bounds: &[u16], symbol: u16) {
        let (start, end) = (bounds[usize::from(symbol)], bounds[usize::from(symbol) + 1]);
        let unit = self.range >> PRECISION;
        self.advance(unit * u64::from(start));
        self.range = unit * u64::from(end - start);
        if self.range >> WORD == 0 {
            self.bytes.extend_from_slice(&((self.low >> WORD) as u32).to_be_bytes());
            self.low <<= WORD;
            self.range <<= WORD;
        }
    }

    /// Writes the roundest number in the range. The decoder makes up the zeros that follow.
    pub fn finish(mut self) {
        let gap = |bytes: usize| self.low.wrapping_neg() & u64::MAX >> (8 * bytes);
        let length = (0..4).find(|&bytes| gap(bytes) < self.range).unwrap_or(4);
        self.advance(gap(length));
        self.bytes.extend_from_slice(&self.low.to_be_bytes()[..length]);
    }

    #[inline(always)]
    fn advance(&mut self, distance: u64) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(distance);
        if carry {
            increment(self.bytes);
        }
    }
}

/// Adds one to a big-endian number.
fn increment(bytes: &mut [u8]) {
    for byte in bytes.iter_mut().rev() {
        *byte = byte.wrapping_add(1);
        if *byte != 0 {
            break;
        }
    }
}

/// A symbol's part of `0..TOTAL`.
#[derive(Clone, Copy)]
pub struct Interval {
    start: u16,
    width: u16,
    symbol: u16,
}

impl Interval {
    pub fn likeliest(bounds: &[u16]) -> Self {
        let intervals = (0..bounds.len() - 1).map(|symbol| Self::of(bounds, symbol as u16));
        intervals.max_by_key(|interval| interval.width).expect("a distribution has a symbol")
    }

    #[inline(always)]
    fn of(bounds: &[u16], symbol: u16) -> Self {
        let start = bounds[usize::from(symbol)];
        Self { start, width: bounds[usize::from(symbol) + 1] - start, symbol }
    }
}

/// Reads one message. Any bytes at all give some symbols.
pub struct Decoder<'a> {
    bytes: &'a [u8],
    /// How far into the range the message lies.
    offset: u64,
    range: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut decoder = Decoder { bytes, offset: 0, range: u64::MAX };
        decoder.read_word();
        decoder.read_word();
        decoder
    }

    /// `bounds` must rise strictly from 0 to [`TOTAL`].
    #[inline(always)]
    pub fn get(&mut self, bounds: &[u16]) -> u16 {
        let point = (self.offset / (self.range >> PRECISION)).min(TOTAL.into()) as u16;
        // A sum takes many bounds at a time, with no branch, and most symbols are small.
        let passed = |ends: &[u16]| {
            ends.iter().fold(0_u16, |sum, &end| sum.wrapping_add(u16::from(end <= point)))
        };
        let inner = &bounds[1..bounds.len() - 1];
        let symbol = match inner.first_chunk::<16>() {
            Some(first) if first[15] > point => passed(first),
            _ => passed(inner),
        };
        self.take(Interval::of(bounds, symbol))
    }

    /// The next symbol if it is that of `guess`, which is far quicker to tell than to search.
    #[inline(always)]
    pub fn get_if(&mut self, guess: Interval) -> Option<u16> {
        let unit = self.range >> PRECISION;
        let into = self.offset.wrapping_sub(unit * u64::from(guess.start));
        (into < unit * u64::from(guess.width)).then(|| self.take(guess))
    }

    #[inline(always)]
    fn take(&mut self, interval: Interval) -> u16 {
        let unit = self.range >> PRECISION;
        self.offset -= unit * u64::from(interval.start);
        self.range = unit * u64::from(interval.width);
        if self.range >> WORD == 0 {
            self.range <<= WORD;
            self.read_word();
        }
        interval.symbol
    }

    #[inline(always)]
    fn read_word(&mut self) {
        let (word, rest) = match self.bytes.split_first_chunk() {
            Some((&word, rest)) => (word, rest),
            None => {
                (std::array::from_fn(|byte| self.bytes.get(byte).copied().unwrap_or(0)), &[][..])
            }
        };
        self.offset = self.offset << WORD | u64::from(u32::from_be_bytes(word));
        self.bytes = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SKEWED: [u16; 5] = [0, 30_000, 30_001, TOTAL - 1, TOTAL];

    #[test]
    fn messages_in_one_buffer_come_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut bytes = Vec::new();
        let mut messages = Vec::new();
        for _ in 0..20_000 {
            let largest = rng.u16(..4);
            let message: Vec<u16> = (0..rng.usize(..60)).map(|_| rng.u16(..=largest)).collect();
            let start = bytes.len();
            let mut encoder = Encoder::new(&mut bytes);
            message.iter().for_each(|&symbol| encoder.put(&SKEWED, symbol));
            encoder.finish();
            messages.push((start..bytes.len(), message));
        }
        for (span, message) in messages {
            let mut decoder = Decoder::new(&bytes[span]);
            for symbol in message {
                let guessed =
                    rng.bool().then(|| decoder.get_if(Interval::of(&SKEWED, rng.u16(..4))));
                assert_eq!(guessed.flatten().unwrap_or_else(|| decoder.get(&SKEWED)), symbol);
            }
        }
    }

    #[test]
    fn noise_decodes_to_symbols() {
        let mut decoder = Decoder::new(&[0xff; 64]);
        assert!((0..1000).all(|_| decoder.get(&SKEWED) < 4));
    }
}
