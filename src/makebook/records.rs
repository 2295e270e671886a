//! A book of what was played.

use std::cmp::Reverse;

use super::Draft;
use crate::book::BookMove;
use crate::notation::{Letters, MoveText};
use crate::position::Game;

impl Draft {
    /// Counts the moves of `whole`, up to the one with the number `last`.
    pub fn count(&mut self, whole: &Game, last: u32) {
        let text = |&mv| MoveText::new(mv, whole.variant(), Letters::Own);
        let mut game = whole.restarted();
        for (ply, mv) in whole.moves().iter().enumerate() {
            if game.move_number() > last {
                break;
            }
            // A game that goes round in a circle has not chosen its moves twice.
            if game.occurrences() == 1 {
                let moves = self.moves_of(&game);
                match moves.iter_mut().find(|listed| listed.mv == text(mv)) {
                    Some(listed) => listed.count += 1,
                    None => {
                        let reply = whole.moves().get(ply + 1).map(text);
                        moves.push(BookMove { mv: text(mv), reply, value: 0, depth: 0, count: 1 });
                    }
                }
            }
            game.try_play(*mv).expect("the move has been played before");
        }
    }

    /// Keeps the moves that were played at least `least` times, the commonest first.
    pub fn keep_common(&mut self, least: u64) {
        self.entries.retain(|_, entry| {
            entry.moves.retain(|listed| listed.count >= least);
            entry.moves.sort_by_key(|listed| Reverse(listed.count));
            !entry.moves.is_empty()
        });
    }
}
