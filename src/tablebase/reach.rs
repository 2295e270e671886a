//! For any two squares, the kinds of piece that move from one to the other.

use crate::types::{Bitboard, ByColor, Color, Piece, PieceKind, Square};
use crate::variant::{Modality, Rules};

/// A bit for each [`PieceKind::index`].
pub type Kinds = u32;

pub const fn only(kind: PieceKind) -> Kinds {
    1 << kind.index()
}

/// The kinds that go along a line, by what they ask of its path.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    /// Nothing.
    pub leapers: Kinds,
    /// That it is empty, as a lame leaper does too.
    pub sliders: Kinds,
    /// That it holds exactly one piece, the screen.
    pub hoppers: Kinds,
    /// That the screen is also on its last square.
    pub grasshoppers: Kinds,
}

impl Ways {
    pub fn all(self) -> Kinds {
        self.leapers | self.sliders | self.hoppers | self.grasshoppers
    }
}

/// One player's way from one square to another.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub path: u128,
    /// The last square of the path.
    pub last: u128,
    /// Without a capture and with one.
    pub ways: [Ways; 2],
    /// Those that may arrive as they are, likewise.
    pub plain: [Kinds; 2],
    /// Those that may be turned over, likewise.
    pub turning: [Kinds; 2],
}

impl Line {
    #[inline]
    pub fn movers(&self, modality: Modality, occupied: u128) -> Kinds {
        let (ways, blockers) = (&self.ways[modality as usize], self.path & occupied);
        ways.leapers
            | match blockers {
                0 => ways.sliders,
                _ if blockers == self.last => ways.hoppers | ways.grasshoppers,
                _ if blockers.is_power_of_two() => ways.hoppers,
                _ => 0,
            }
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
    /// By square.
    king_targets: Vec<ByColor<Bitboard<u128>>>,
}

impl Reach {
    pub fn new(rules: &Rules) -> Reach {
        let area = rules.geometry.area();
        let mut reach = Reach {
            area,
            lines: vec![Line::default(); 2 * area * area],
            king_targets: vec![ByColor([Bitboard::EMPTY; 2]); area],
        };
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

    /// Where a king goes on some board.
    #[inline]
    pub fn king_targets(&self, color: Color, from: Square) -> Bitboard<u128> {
        self.king_targets[from.index()][color]
    }

    /// Whether the ban on dead pieces ever keeps a piece from capturing what it attacks.
    pub fn bars_captures(&self) -> bool {
        self.lines.iter().any(|line| line.ways[1].all() & !line.may_capture() != 0)
    }

    #[inline]
    fn index(&self, color: Color, from: Square, to: Square) -> usize {
        (color as usize * self.area + from.index()) * self.area + to.index()
    }

    fn add(&mut self, rules: &Rules, piece: Piece, from: Square) {
        let (geometry, kind) = (rules.geometry, only(piece.kind()));
        for modality in Modality::ALL {
            let pattern = rules.pattern::<u128>(piece, from, modality);
            if piece.kind() == PieceKind::KING {
                self.king_targets[from.index()][piece.color()] |= pattern.targets();
            }
            for to in pattern.targets() {
                let index = self.index(piece.color(), from, to);
                let line = &mut self.lines[index];
                line.path = geometry.path(from, to).0;
                let last = Bitboard(line.path).find(|&it| geometry.distance(it, to) == 1);
                line.last = last.map_or(0, |it| 1 << it.index());

                let among = |targets: Bitboard<u128>| kind * Kinds::from(targets.contains(to));
                let ways = &mut line.ways[modality as usize];
                *if line.path == 0 { &mut ways.leapers } else { &mut ways.sliders } |=
                    among(pattern.slides | pattern.lame_leaps);
                ways.leapers |= among(pattern.leaps);
                ways.hoppers |= among(pattern.hops);
                ways.grasshoppers |= among(pattern.grasshops);

                let is_in_zone = [from, to].iter().any(|&it| rules.in_zone(piece.color(), it));
                let turns = rules.turns(piece.kind())
                    && is_in_zone
                    && (modality == Modality::Capture || !rules.promotion.needs_capture);
                let stays = !(turns && rules.promotion.is_forced || rules.bars(piece, to));
                line.turning[modality as usize] |= kind * Kinds::from(turns);
                line.plain[modality as usize] |= kind * Kinds::from(stays);
            }
        }
    }
}
