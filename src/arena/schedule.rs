//! Which game is which. A game's number alone fixes its engines, colours and opening, so that a
//! match can be stopped, lengthened or shared out.

use super::Shard;
use crate::types::ByColor;

/// In each round every pairing plays one opening twice, with colours swapped.
#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
}

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// From 1.
    pub number: u64,
    /// From 0; also the opening's place in its series.
    pub round: u64,
    pub pairing: usize,
    /// The engines, by their places in the settings.
    pub seats: ByColor<usize>,
}

impl ScheduledGame {
    /// The number of the other game of the pair.
    pub fn partner(&self) -> u64 {
        if self.is_return_game() { self.number - 1 } else { self.number.saturating_add(1) }
    }

    fn is_return_game(&self) -> bool {
        self.number.is_multiple_of(2)
    }
}

impl Schedule {
    /// There is at least one pairing.
    pub fn new(pairings: Vec<[usize; 2]>) -> Self {
        Self { pairings }
    }

    /// `number` is at least 1.
    pub fn game(&self, number: u64) -> ScheduledGame {
        let (pair, pairings) = ((number - 1) / 2, self.pairings.len() as u64);
        let (round, pairing) = (pair / pairings, (pair % pairings) as usize);
        let mut game =
            ScheduledGame { number, round, pairing, seats: ByColor(self.pairings[pairing]) };
        if game.is_return_game() {
            game.seats.0.reverse();
        }
        game
    }

    /// The share of `shard`, in order, when each pairing plays `games` games.
    pub fn games(&self, games: u32, shard: Shard) -> impl Iterator<Item = ScheduledGame> {
        let games = u64::from(games);
        let numbers = 1..=games.next_multiple_of(2) * self.pairings.len() as u64;
        numbers.map(|number| self.game(number)).filter(move |game| {
            // Pairs stay together, and each pairing's rounds go to the shards in turn.
            2 * game.round + u64::from(game.is_return_game()) < games
                && shard.holds(game.round + game.pairing as u64)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(games: u32, shard: &str) -> Vec<ScheduledGame> {
        let schedule = Schedule::new(vec![[0, 1], [0, 2], [1, 2]]);
        schedule.games(games, shard.parse().unwrap()).collect()
    }

    #[test]
    fn a_longer_match_holds_the_shorter_one() {
        let (short, long) = (share(3, "1/1"), share(8, "1/1"));
        assert_eq!((short.len(), long.len()), (9, 24));
        assert!(short.iter().all(|game| long.contains(game)));
        assert_eq!([long[2].seats.0, long[3].seats.0], [[0, 2], [2, 0]]);
    }

    #[test]
    fn shards_split_every_pairing_evenly_and_keep_pairs_together() {
        let shards = ["1/3", "2/3", "3/3"].map(|shard| share(12, shard));
        for shard in &shards {
            assert_eq!(shard.iter().filter(|game| game.pairing == 0).count(), 4);
            assert!(shard.chunks(2).all(|pair| pair[0].partner() == pair[1].number));
        }
        let mut all = shards.concat();
        all.sort_by_key(|game| game.number);
        assert_eq!(all, share(12, "1/1"));
    }
}
