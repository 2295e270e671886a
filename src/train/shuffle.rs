//! A random order that needs no memory.

use fastrand::Rng;

/// A permutation of the numbers below some length.
pub struct Shuffle {
    length: u64,
    keys: [u64; 4],
}

impl Shuffle {
    pub fn new(length: u64, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { length, keys: std::array::from_fn(|_| rng.u64(..)) }
    }

    /// Each round permutes the numbers below a power of two. Cycle walking skips those too large.
    pub fn at(&self, mut number: u64) -> u64 {
        let bits = self.length.next_power_of_two().ilog2();
        loop {
            for key in self.keys {
                number = number.wrapping_mul(key | 1).wrapping_add(key >> 32) % (1 << bits);
                number ^= number >> (bits / 2 + 1);
            }
            if number < self.length {
                return number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_comes_once_and_the_seed_decides_where() {
        let order = |length, seed| {
            let shuffle = Shuffle::new(length, seed);
            (0..length).map(|number| shuffle.at(number)).collect::<Vec<_>>()
        };
        for length in [1, 2, 3, 64, 65, 1000] {
            let mut numbers = order(length, length);
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..length), "{length}");
        }
        assert_ne!(order(100, 1), order(100, 2));
    }
}
