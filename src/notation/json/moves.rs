//! A piece's moves, sorted into the plain leaps and slides, and those with a condition.

use serde::Serialize;

use crate::variant::{Direction, Movement, Offset, PieceMoves};

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MovesJson {
    /// Steps and jumps that move or capture, whatever is in the way.
    leaps: Vec<OffsetJson>,
    /// Slides that move or capture.
    slides: Vec<SlideJson>,
    /// Every other move.
    special_moves: Vec<SpecialMove>,
}

/// As the piece's owner sees it.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Offset"))]
struct OffsetJson {
    forward: i8,
    right: i8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Slide"))]
struct SlideJson {
    #[serde(flatten)]
    step: OffsetJson,
    /// `null` for no limit.
    range: Option<u8>,
}

/// Its offset is the whole of a leap, and one step of any other move.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct SpecialMove {
    kind: MoveKind,
    #[serde(flatten)]
    offset: OffsetJson,
    /// The most steps of a slide or a hop. `null` for no limit, and for the other kinds.
    range: Option<u8>,
    /// `null` if it moves and captures, from any square.
    only: Option<MoveCondition>,
}

// ts-rs drops the comments of variants, so these stand on the types.
/// - `leap`: goes there whatever is in the way.
/// - `lameLeap`: a piece on its path blocks it. The path goes straight first, and then diagonally.
/// - `slide`: passes only empty squares.
/// - `hop`: passes exactly one piece, of either side.
/// - `grasshop`: a hop that ends just behind that piece.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum MoveKind {
    Leap,
    LameLeap,
    Slide,
    Hop,
    Grasshop,
}

/// - `quiet`: it never captures.
/// - `capture`: it must capture.
/// - `diagonalLines`: it moves or captures, but keeps to `Rules.diagonalLines`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum MoveCondition {
    Quiet,
    Capture,
    DiagonalLines,
}

impl MovesJson {
    pub fn of(moves: PieceMoves) -> Self {
        let [quiet, captures, along_diagonals] = moves.parts().map(listed);
        let mut json = Self::default();
        for &mv in &quiet {
            json.add(mv, (!captures.contains(&mv)).then_some(MoveCondition::Quiet));
        }
        for &mv in captures.iter().filter(|mv| !quiet.contains(mv)) {
            json.add(mv, Some(MoveCondition::Capture));
        }
        for mv in along_diagonals {
            json.add(mv, Some(MoveCondition::DiagonalLines));
        }
        json
    }

    fn add(&mut self, mv: SpecialMove, only: Option<MoveCondition>) {
        match (mv.kind, only) {
            (MoveKind::Leap, None) => self.leaps.push(mv.offset),
            (MoveKind::Slide, None) => {
                self.slides.push(SlideJson { step: mv.offset, range: mv.range });
            }
            _ => self.special_moves.push(SpecialMove { only, ..mv }),
        }
    }
}

/// Each of its moves, as yet with no condition.
fn listed(movement: Movement) -> Vec<SpecialMove> {
    let of = |kind, Offset { forward, right }, range| SpecialMove {
        kind,
        offset: OffsetJson { forward, right },
        range,
        only: None,
    };
    let along = |kind, way: Direction, range| {
        (range > 0).then(|| of(kind, way.offset(), (range != Movement::UNLIMITED).then_some(range)))
    };
    let slide = |way| along(MoveKind::Slide, way, movement.slide_range(way));
    let hop = |way: Direction| match movement.hop_range(way) {
        Movement::GRASSHOPPER => Some(of(MoveKind::Grasshop, way.offset(), None)),
        range => along(MoveKind::Hop, way, range),
    };
    let leaps = movement.leaps().map(|leap| of(MoveKind::Leap, leap, None));
    leaps
        .chain(movement.lame_leaps().map(|leap| of(MoveKind::LameLeap, leap, None)))
        .chain(Direction::ALL.into_iter().filter_map(slide))
        .chain(Direction::ALL.into_iter().filter_map(hop))
        .collect()
}
