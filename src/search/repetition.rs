//! The positions that lead to a node, for the repetition rules.

use std::collections::HashMap;

use super::value::{DRAW, FORFEIT, MAX_PLY, Value};
use crate::position::{Endings, Game, Visit};
use crate::types::{Color, spread};
use crate::variant::Wdl;

/// The positions of the game so far that would end it by occurring once more.
pub struct GameHistory {
    /// For each key, the plies from the first occurrence that counts to the root.
    plies_before_root: HashMap<u64, usize>,
    /// The position before the root, and the root.
    last_visits: [Visit; 2],
    endings: Endings,
    /// The player to move at the root.
    turn: Color,
}

impl GameHistory {
    pub fn new(game: &Game) -> Self {
        let visit = |back| game.visits().iter().nth_back(back).copied().unwrap_or_default();
        Self {
            plies_before_root: game.spent_positions(),
            last_visits: [visit(1), visit(0)],
            endings: *game.endings(),
            turn: game.turn(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.plies_before_root.is_empty()
    }

    /// A hash of the set. A mate that was proven under one set may not hold under another.
    pub fn key(&self) -> u64 {
        // Keys are sums themselves, so they are scrambled before they are summed again.
        let scramble = |key: &u64| spread(key ^ key >> 32);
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
    /// No position of the path before the latest null move can be repeated.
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
        self.visits[ply + 1] = Visit { key, checks };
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
        // The game's past counts after a null move too, or the table would get mates that it undoes.
        let GameHistory { plies_before_root, endings, turn, .. } = self.game_history;
        let plies = in_tree.or_else(|| Some(ply + plies_before_root.get(&current.key)?))?;
        let mover = if ply.is_multiple_of(2) { *turn } else { !*turn };
        Some(match endings.judge([previous, current], plies, mover).0 {
            Wdl::Draw => DRAW,
            Wdl::Win => FORFEIT,
            Wdl::Loss => -FORFEIT,
        })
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
    fn a_null_move_hides_the_path_before_it_but_not_the_past() {
        let game = Game::new(Variant::Dobutsu);
        assert_eq!(values(&game, "", SHUFFLE, true, Some(1)), [None; 4]);
        assert_eq!(values(&game, &SHUFFLE.repeat(2), "1d1c", true, Some(1)), [Some(DRAW)]);
    }

    #[test]
    fn perpetual_check_loses_whoever_closes_the_circle() {
        let game = Game::from_sfen(Variant::Shogi, "4k4/R8/9/9/9/9/9/9/4K4 b - 1").unwrap();
        let found = values(&game, "", "9b9a 5a5b 9a9b 5b5a 9b9a", true, None);
        assert_eq!(found[3..], [Some(-FORFEIT), Some(FORFEIT)]);
    }
}
