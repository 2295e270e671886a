//! A game's rules as bytes, for the fingerprints of networks and tables.
//!
//! Users' files hold those, so these bytes are part of their formats, and must not change.

use super::{Direction, Goal, Rules, Wdl};

impl Rules {
    /// Without the supply of pieces, or how long a game may go on.
    pub fn digest(&self) -> Vec<u8> {
        let verdict = |verdict| match verdict {
            Wdl::Loss => 0,
            Wdl::Draw => 1,
            Wdl::Win => 2,
        };
        let goal = match self.goal {
            Goal::Capture => 0,
            Goal::Checkmate => 1,
            Goal::Checks(_) => 2,
        };
        let mut bytes = vec![self.geometry.files, self.geometry.ranks, goal];
        bytes.extend(self.repetition.verdicts.0.into_iter().chain([self.stalemate]).map(verdict));
        let flags = [
            self.promotion.is_forced,
            self.promotion.needs_capture,
            self.promotion.is_reversible,
            self.drops.of_captures,
            self.drops.with_either_face,
            self.forbids_dead_pieces,
            self.try_rule.is_some_and(|rule| rule.wins_when_safe),
            self.try_rule.is_some_and(|rule| rule.wins_after_reply),
            self.repetition.punishes_perpetual_check,
        ];
        bytes.extend(flags.map(u8::from));
        bytes.extend(self.zones().iter().flat_map(|zone| zone.0).flat_map(|it| it.0.to_le_bytes()));
        for (kind, piece) in self.pieces.iter() {
            let most_per_file = piece.most_per_file.unwrap_or(u8::MAX);
            bytes.extend([kind.index() as u8, most_per_file, piece.may_drop_to_mate.into()]);
            bytes.extend(Direction::ALL.map(|direction| piece.moves.slide_range(direction)));
            bytes.extend(piece.moves.leaps().flat_map(|it| [it.forward as u8, it.right as u8]));
            // No leap is so short, so this ends the list.
            bytes.extend([0, 0]);
        }
        bytes
    }
}
