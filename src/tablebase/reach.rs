//! For any two squares, the kinds of piece that move from one to the other.

use crate::types::{Bitboard, Color, Piece, PieceKind, Square};
use crate::variant::{Direction, Rules};

/// A bit for each [`PieceKind::index`].
pub type Kinds = u32;

pub const fn only(kind: PieceKind) -> Kinds {
    1 << kind.index()
}

/// One player's way from one square to another.
#[derive(Clone, Copy, Default)]
pub struct Line {
    /// These get there whatever is in between, and the sliders only if nothing is.
    pub leapers: Kinds,
    pub sliders: Kinds,
    pub between: u128,
    /// Those that may arrive as they are, without a capture and with one.
    pub plain: [Kinds; 2],
    /// Those that may be turned over, likewise.
    pub turning: [Kinds; 2],
}

impl Line {
    #[inline]
    pub fn attackers(&self, occupied: u128) -> Kinds {
        self.leapers | if self.between & occupied == 0 { self.sliders } else { 0 }
    }

    /// The ban on dead pieces can forbid the others to capture.
    #[inline]
    pub fn may_capture(&self) -> Kinds {
        self.plain[1] | self.turning[1]
    }
}

pub struct Reach {
    area: usize,
    lines: Vec<Line>,
}

impl Reach {
    pub fn new(rules: &Rules) -> Reach {
        let area = rules.geometry.area();
        let mut reach = Reach { area, lines: vec![Line::default(); 2 * area * area] };
        for (kind, _) in rules.pieces.iter() {
            for (color, from) in rules.geometry.squares().flat_map(|it| Color::ALL.map(|c| (c, it)))
            {
                reach.add(rules, Piece::new(color, kind), from);
            }
        }
        reach
    }

    #[inline]
    pub fn line(&self, color: Color, from: Square, to: Square) -> &Line {
        &self.lines[self.index(color, from, to)]
    }

    /// Whether the ban on dead pieces ever keeps a piece from capturing what it attacks.
    pub fn bars_captures(&self) -> bool {
        self.lines.iter().any(|line| line.attackers(0) & !line.may_capture() != 0)
    }

    #[inline]
    fn index(&self, color: Color, from: Square, to: Square) -> usize {
        (color as usize * self.area + from.index()) * self.area + to.index()
    }

    fn add(&mut self, rules: &Rules, piece: Piece, from: Square) {
        let (moves, color) = (rules.movement(piece.kind()), piece.color());
        for to in Bitboard(moves.leap_targets(rules.geometry, color, from)) {
            self.add_move(rules, piece, [from, to], 0);
        }
        for direction in Direction::ALL {
            let ray = |range| direction.for_player(color).ray(rules.geometry, from, range);
            for range in 1..=moves.slide_range(direction) {
                for to in Bitboard(ray(range) ^ ray(range - 1)) {
                    self.add_move(rules, piece, [from, to], ray(range - 1));
                }
            }
        }
    }

    fn add_move(&mut self, rules: &Rules, piece: Piece, [from, to]: [Square; 2], between: u128) {
        let (kind, index) = (only(piece.kind()), self.index(piece.color(), from, to));
        let line = &mut self.lines[index];
        *if between == 0 { &mut line.leapers } else { &mut line.sliders } |= kind;
        line.between |= between;
        let is_in_zone = [from, to].iter().any(|&square| rules.in_zone(piece.color(), square));
        for captures in [false, true] {
            let turns = rules.turns(piece.kind())
                && is_in_zone
                && (captures || !rules.promotion.needs_capture);
            let stays = !(turns && rules.promotion.is_forced || rules.bars(piece, to));
            line.turning[usize::from(captures)] |= kind * Kinds::from(turns);
            line.plain[usize::from(captures)] |= kind * Kinds::from(stays);
        }
    }
}
