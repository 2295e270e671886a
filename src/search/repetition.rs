//! The positions that lead to a node, for the repetition rules.

use std::collections::HashMap;

use super::value::{DRAW, FORFEIT, MAX_PLY, Value};
use crate::position::{Game, Visit};
use crate::variant::Verdict;

/// The positions of the game so far that would end it by occurring once more.
pub struct GameHistory {
    /// For each key, the plies from the first occurrence that counts to the root.
    plies_before_root: HashMap<u64, usize>,
    /// The position before the root, and the root.
    last_visits: [Visit; 2],
    /// How a repetition ends for the player to move at an even ply, and at an odd one.
    verdicts: [Verdict; 2],
}

impl GameHistory {
    pub fn new(game: &Game) -> Self {
        let (mut counts, mut plies_before_root) = (HashMap::<u64, u32>::new(), HashMap::new());
        for (plies, visit) in game.visits().iter().rev().enumerate() {
            let count = counts.entry(visit.key).or_default();
            *count += 1;
            if *count + 1 == u32::from(game.repetitions()) {
                plies_before_root.insert(visit.key, plies);
            }
        }
        let visit = |back| game.visits().iter().nth_back(back).copied().unwrap_or_default();
        let verdicts =
            [game.turn(), !game.turn()].map(|it| game.position().rules().repetition.verdicts[it]);
        Self { plies_before_root, last_visits: [visit(1), visit(0)], verdicts }
    }

    /// A hash of the set. A mate that was proven under one set may not hold under another.
    pub fn key(&self) -> u64 {
        // Keys are sums themselves, so they are scrambled before they are summed again.
        let scramble = |key: &u64| (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.plies_before_root.keys().map(scramble).fold(0, u64::wrapping_add)
    }
}

/// The positions from the root to the current node.
pub struct RepetitionPath<'a> {
    game_history: &'a GameHistory,
    /// The position at `ply` is at `ply + 1`.
    visits: [Visit; MAX_PLY + 2],
    /// How many keys of the path and the history end in each index. Mostly none, which ends the test.
    filter: [u8; FILTER_SIZE],
    /// Nothing before the latest null move can be repeated.
    null_ply: Option<usize>,
}

const FILTER_SIZE: usize = 4096;

impl<'a> RepetitionPath<'a> {
    pub fn new(game_history: &'a GameHistory) -> Self {
        let mut visits = [Visit::default(); MAX_PLY + 2];
        visits[..2].copy_from_slice(&game_history.last_visits);
        let mut filter = [0; FILTER_SIZE];
        for key in game_history.plies_before_root.keys().chain([&visits[1].key]) {
            filter[*key as usize % FILTER_SIZE] = 1;
        }
        Self { game_history, visits, filter, null_ply: None }
    }

    /// Notes the position at `ply`, and returns its value if it is a repetition.
    ///
    /// With `within_tree` the first repetition of the path counts, since whoever chose it can
    /// choose it again. That saves work, but such a draw can hide a mate from another path.
    #[inline(always)]
    pub fn visit(
        &mut self,
        ply: usize,
        key: u64,
        is_checked: bool,
        within_tree: bool,
    ) -> Option<Value> {
        let checks = if is_checked { self.visits[ply - 1].checks + 1 } else { 0 };
        self.visits[ply + 1] = Visit { key, checks, quiet_plies: 0 };
        if self.filter[key as usize % FILTER_SIZE] == 0 {
            None
        } else {
            self.repetition(ply, within_tree)
        }
    }

    /// Call before searching the moves of a position, and [`RepetitionPath::leave`] after.
    #[inline(always)]
    pub fn enter(&mut self, key: u64) {
        self.filter[key as usize % FILTER_SIZE] += 1;
    }

    #[inline(always)]
    pub fn leave(&mut self, key: u64) {
        self.filter[key as usize % FILTER_SIZE] -= 1;
    }

    /// Returns the previous setting, to be restored.
    #[inline]
    pub fn set_null_ply(&mut self, ply: Option<usize>) -> Option<usize> {
        std::mem::replace(&mut self.null_ply, ply)
    }

    fn repetition(&self, ply: usize, within_tree: bool) -> Option<Value> {
        let (current, previous) = (self.visits[ply + 1], self.visits[ply]);
        let reach = if within_tree { ply - self.null_ply.unwrap_or(0) } else { 0 };
        let in_tree =
            (4..=reach).step_by(2).find(|back| self.visits[ply + 1 - back].key == current.key);
        let plies = in_tree.or_else(|| {
            let before_root = self.game_history.plies_before_root.get(&current.key);
            Some(ply + before_root.filter(|_| self.null_ply.is_none())?)
        })?;
        Some(
            match current
                .perpetual_check(previous, plies)
                .unwrap_or(self.game_history.verdicts[ply % 2])
            {
                Verdict::Draw => DRAW,
                Verdict::Win => FORFEIT,
                Verdict::Loss => -FORFEIT,
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    const SHUFFLE: &str = "1d1c 3a3b 1c1d 3b3a ";

    /// The value at each ply of `line`, in a search of the position after `past`.
    fn values(
        start: &Game,
        past: &str,
        line: &str,
        within_tree: bool,
        null_ply: Option<usize>,
    ) -> Vec<Option<Value>> {
        let mut game = start.clone();
        let play = |game: &mut Game, text| game.play(game.parse_move(text).unwrap()).unwrap();
        past.split_whitespace().for_each(|text| play(&mut game, text));
        let history = GameHistory::new(&game);
        let mut path = RepetitionPath::new(&history);
        path.set_null_ply(null_ply);
        let step = |(ply, text)| {
            play(&mut game, text);
            let Visit { key, checks, .. } = *game.visits().last().unwrap();
            let value = path.visit(ply, key, checks > 0, within_tree);
            path.enter(key);
            value
        };
        (1..).zip(line.split_whitespace()).map(step).collect()
    }

    #[test]
    fn the_first_return_within_the_tree_draws() {
        let game = Game::new(Variant::Dobutsu);
        assert_eq!(values(&game, "", SHUFFLE, true, None), [None, None, None, Some(DRAW)]);
        assert_eq!(values(&game, "", SHUFFLE, false, None), [None; 4]);
    }

    #[test]
    fn of_the_past_only_a_position_that_would_end_the_game_counts() {
        let game = Game::new(Variant::Dobutsu);
        assert_eq!(values(&game, SHUFFLE, SHUFFLE, false, None), [None, None, None, Some(DRAW)]);
        assert_eq!(values(&game, &SHUFFLE.repeat(2), "1d1c", false, None), [Some(DRAW)]);
    }

    #[test]
    fn nothing_before_a_null_move_is_repeated() {
        let game = Game::new(Variant::Dobutsu);
        assert_eq!(values(&game, &SHUFFLE.repeat(2), SHUFFLE, true, Some(1)), [None; 4]);
    }

    #[test]
    fn perpetual_check_loses_whoever_closes_the_circle() {
        let game = Game::from_sfen(Variant::Shogi, "4k4/R8/9/9/9/9/9/9/4K4 b - 1").unwrap();
        let found = values(&game, "", "9b9a 5a5b 9a9b 5b5a 9b9a", true, None);
        assert_eq!(found[3..], [Some(-FORFEIT), Some(FORFEIT)]);
    }
}
