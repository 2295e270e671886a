use crate::types::{Color, PieceKind};

/// One of the eight lines through a square, as the first player sees it.
///
/// Square numbers fall along the first four and rise along the last four, their opposites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    UpRight,
    DownRight,
    Down,
    Left,
    DownLeft,
    UpLeft,
}

impl Direction {
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Right,
        Self::UpRight,
        Self::DownRight,
        Self::Down,
        Self::Left,
        Self::DownLeft,
        Self::UpLeft,
    ];

    #[inline]
    pub const fn forward(color: Color) -> Self {
        match color {
            Color::First => Self::Up,
            Color::Second => Self::Down,
        }
    }

    #[inline]
    pub const fn rises(self) -> bool {
        self as u8 >= Self::Down as u8
    }

    /// The change of file and of rank in one step.
    pub const fn offset(self) -> (i8, i8) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (-1, 0),
            Self::UpRight => (-1, -1),
            Self::DownRight => (-1, 1),
            Self::Down => (0, 1),
            Self::Left => (1, 0),
            Self::DownLeft => (1, 1),
            Self::UpLeft => (1, -1),
        }
    }
}

/// Changes of file and rank for a piece of the first player.
type Offsets = &'static [(i8, i8)];

const FORWARD: Offsets = &[(0, -1)];
const KNIGHT: Offsets = &[(-1, -2), (1, -2)];
const SILVER: Offsets = &[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)];
const GOLD: Offsets = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)];
const DIAGONAL: Offsets = &[(-1, -1), (1, -1), (-1, 1), (1, 1)];
const ORTHOGONAL: Offsets = &[(0, -1), (-1, 0), (1, 0), (0, 1)];
const KING: Offsets = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// How a kind of piece moves.
#[derive(Clone, Copy, Debug)]
pub struct Movement {
    pub steps: Offsets,
    pub slides: Offsets,
}

impl Movement {
    pub const fn of(kind: PieceKind) -> Self {
        let (steps, slides): (Offsets, Offsets) = match kind {
            PieceKind::Pawn => (FORWARD, &[]),
            PieceKind::Lance => (&[], FORWARD),
            PieceKind::Knight => (KNIGHT, &[]),
            PieceKind::Silver => (SILVER, &[]),
            PieceKind::Bishop => (&[], DIAGONAL),
            PieceKind::Rook => (&[], ORTHOGONAL),
            PieceKind::King => (KING, &[]),
            PieceKind::Horse => (ORTHOGONAL, DIAGONAL),
            PieceKind::Dragon => (DIAGONAL, ORTHOGONAL),
            _ => (GOLD, &[]),
        };
        Self { steps, slides }
    }

    /// The movement of a piece that only slides, cut to one step.
    pub const fn shortened(self) -> Self {
        if self.steps.is_empty() { Self { steps: self.slides, slides: &[] } } else { self }
    }

    /// The movement in a player's words, to follow "an elephant".
    pub fn describe(self) -> &'static str {
        match (self.steps, self.slides) {
            (FORWARD, []) => "steps straight forward",
            (KNIGHT, []) => "jumps two squares forward and one aside",
            (SILVER, []) => "steps diagonally or straight forward",
            (GOLD, []) => "steps any way but diagonally backward",
            (DIAGONAL, []) => "steps diagonally",
            (ORTHOGONAL, []) => "steps forward, backward or sideways",
            (_, []) => "steps one square any way",
            ([], FORWARD) => "slides straight forward, and cannot jump",
            ([], DIAGONAL) => "slides diagonally, and cannot jump",
            ([], _) => "slides along ranks and files, and cannot jump",
            (_, DIAGONAL) => "slides diagonally or steps one square, and cannot jump",
            _ => "slides along ranks and files or steps one square, and cannot jump",
        }
    }
}
