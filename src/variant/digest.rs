//! A game's rules as bytes, for the fingerprints of networks and tables.
//!
//! Users' files hold those, so these bytes are part of their formats, and must not change.

use super::{Direction, Goal, Movement, Offset, Rules, Wdl};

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
            bytes.extend(slides_and_leaps(piece.moves.quiet));
        }
        let pawns = self.pieces.iter().filter(|(_, piece)| piece.must_promote);
        bytes.extend(pawns.map(|(kind, _)| !(kind.index() as u8)));
        if self.is_irregular() {
            bytes.extend(self.diagonal_lines.0.to_le_bytes());
            bytes.push(self.borrows_moves.into());
            for (_, piece) in self.pieces.iter() {
                bytes.extend(piece.region.0.iter().flat_map(|it| it.0.to_le_bytes()));
                for moves in piece.moves.parts() {
                    bytes.extend(slides_and_leaps(moves).chain(offsets(moves.lame_leaps())));
                    bytes.extend(Direction::ALL.map(|direction| moves.hop_range(direction)));
                }
            }
            if let Some(rule) = self.extinction {
                bytes.extend(rule.kinds.to_le_bytes());
                bytes.extend([rule.count, verdict(rule.verdict)]);
            }
        }
        bytes
    }
}

fn slides_and_leaps(moves: Movement) -> impl Iterator<Item = u8> {
    Direction::ALL.map(|way| moves.slide_range(way)).into_iter().chain(offsets(moves.leaps()))
}

fn offsets(leaps: impl Iterator<Item = Offset>) -> impl Iterator<Item = u8> {
    // No leap is so short, so the zeros end the list.
    leaps.flat_map(|it| [it.forward as u8, it.right as u8]).chain([0, 0])
}
