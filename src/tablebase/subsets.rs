//! Numbers the sets of up to so many squares, in the order of their bits.

use crate::types::Bitboard;

/// Each set takes as many numbers as its size has weight.
pub struct Subsets {
    /// For some lowest squares and a number of members above them: the weight of all such sets.
    weights: Vec<Vec<usize>>,
}

impl Subsets {
    /// `weights` has an element for each size, from the empty set up.
    pub fn new(squares: usize, weights: Vec<usize>) -> Subsets {
        let with_one_more = |last: &Vec<usize>| {
            let weight = |above: usize| last[above] + last.get(above + 1).unwrap_or(&0);
            Some((0..last.len()).map(weight).collect())
        };
        let weights = std::iter::successors(Some(weights), with_one_more);
        Subsets { weights: weights.take(squares + 1).collect() }
    }

    pub fn total(&self) -> usize {
        self.weights[self.squares()][0]
    }

    /// The first number of the set of `members`, which come in descending order.
    #[inline]
    pub fn rank(&self, members: impl Iterator<Item = usize>) -> usize {
        members.enumerate().map(|(above, square)| self.weights[square][above]).sum()
    }

    pub fn rank_of(&self, mut set: u128) -> usize {
        self.rank(std::iter::from_fn(|| {
            let highest = set.checked_ilog2()?;
            set ^= 1 << highest;
            Some(highest as usize)
        }))
    }

    /// The set that has a number, and how many of its numbers come before that.
    pub fn unrank(&self, mut number: usize) -> (u128, usize) {
        let (mut set, mut above) = (0, 0);
        for square in (0..self.squares()).rev() {
            if let Some(rest) = number.checked_sub(self.weights[square][above]) {
                (set, above, number) = (set | 1 << square, above + 1, rest);
            }
        }
        (set, number)
    }

    /// All sets in order, from `first` on.
    pub fn from(&self, first: u128) -> impl Iterator<Item = u128> + use<> {
        let (most, end) = (self.weights[0].len() as u32 - 1, 1 << self.squares());
        let next = move |&set: &u128| {
            let mut next = set + 1;
            while next < end && Bitboard(next).len() > most {
                next += next & next.wrapping_neg();
            }
            (next < end).then_some(next)
        };
        std::iter::successors(Some(first), next)
    }

    fn squares(&self) -> usize {
        self.weights.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_follow_the_bits_without_a_gap() {
        let weights = [3, 1, 4, 2];
        let (subsets, mut number) = (Subsets::new(9, weights.to_vec()), 0);
        assert!(subsets.from(0).eq((0..512_u128).filter(|set| set.count_ones() < 4)));
        for set in subsets.from(0) {
            assert_eq!(subsets.rank_of(set), number);
            for offset in 0..weights[set.count_ones() as usize] {
                assert_eq!(subsets.unrank(number), (set, offset));
                number += 1;
            }
        }
        assert_eq!(subsets.total(), number);
    }
}
