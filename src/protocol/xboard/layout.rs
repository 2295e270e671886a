//! Which of XBoard's piece types and variants stand for a game's pieces and rules.
//!
//! XBoard tests each move by the rules of a parent variant, and some of its types have rules of
//! their own. A layout is chosen so that no move of the game breaks those.

use crate::types::{Color, PieceKind, Square};
use crate::variant::slots::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER};
use crate::variant::{Letters, Movement, Names, Rules, Wdl};

const KING: PieceKind = PieceKind::KING;

/// XBoard's numbers for the types that have rules of their own.
const XBOARDS_PAWN: usize = 0;
const XBOARDS_LANCE: usize = 18;
const XBOARDS_LION: usize = 21;
/// Unless it is told otherwise, XBoard promotes a type to the one so many places on.
const PROMOTION_OFFSET: usize = 11;

const SHOGI_TYPES: [(PieceKind, usize); 7] =
    [(PAWN, 0), (KNIGHT, 1), (BISHOP, 2), (ROOK, 3), (LANCE, 4), (SILVER, 5), (GOLD, 9)];

/// XBoard's lance promotes on the far rank and may be dropped anywhere, and its lion is never in
/// check. docs/pieces has a drawing for each of these types.
const ANIMAL_TYPES: [(PieceKind, usize); 5] =
    [(PAWN.promoted(), 11), (BISHOP, 13), (ROOK, 14), (PAWN, XBOARDS_LANCE), (KING, XBOARDS_LION)];

/// The types whose drawings suggest these moves.
const TYPES_BY_MOVES: [(Movement, usize); 10] = [
    (Movement::KING, 10),
    (Movement::KNIGHT, 1),
    (Movement::BISHOP, 2),
    (Movement::ROOK, 3),
    (Movement::BISHOP.or(Movement::ROOK), 4),
    (Movement::SILVER, 5),
    (Movement::GOLD, 9),
    (Movement::HORSE, 13),
    (Movement::DRAGON, 14),
    (Movement::PAWN, 22),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// XBoard's own shogi, on any board.
    Shogi,
    /// Its shogi without its pawn and its king, for Dōbutsu and its like.
    Animals,
    /// Its chu shogi without its pawn and its king. That forbids no drop, knows no check, and turns
    /// any piece over wherever a move ends with `+`.
    Free,
}

pub struct Layout {
    rules: &'static Rules,
    style: Style,
    /// What each of XBoard's types stands for. The last type is its king.
    types: Vec<Option<PieceKind>>,
}

impl Layout {
    pub fn new(rules: &'static Rules) -> Self {
        let (style, places) = if is_like_shogi(rules) {
            let faces = |(kind, place): (PieceKind, usize)| {
                [(kind, place), (kind.promoted(), place + PROMOTION_OFFSET)]
            };
            (Style::Shogi, SHOGI_TYPES.into_iter().flat_map(faces).chain([(KING, 17)]).collect())
        } else if is_like_dobutsu(rules) {
            (Style::Animals, ANIMAL_TYPES.to_vec())
        } else {
            (Style::Free, free_places(rules))
        };
        let places: Vec<_> = places.into_iter().filter(|&(kind, _)| rules.has(kind)).collect();
        let last = places.iter().map(|&(_, place)| place).max().unwrap_or_default();
        let length = last.max(PROMOTION_OFFSET) + if style == Style::Shogi { 1 } else { 2 };
        let mut types = vec![None; length];
        places.into_iter().for_each(|(kind, place)| types[place] = Some(kind));
        Self { rules, style, types }
    }

    /// Whether XBoard leaves it to the engine to say where a piece turns over.
    pub fn is_free(&self) -> bool {
        self.style == Style::Free
    }

    /// The `setup` line, without the start position.
    pub fn setup(&self, names: &Names) -> String {
        let letter = |kind: PieceKind| Letters::Own.of_kind(names, kind).letter;
        let entry = |kind: &Option<PieceKind>| match *kind {
            None => ".".into(),
            Some(kind) if !kind.is_promoted() => letter(kind).to_string(),
            Some(_) if self.style == Style::Shogi => "+".into(),
            Some(kind) => format!("^{}", letter(kind)),
        };
        let white: String = self.types.iter().map(entry).collect();
        let (black, parent) = (white.to_lowercase(), if self.is_free() { "chu" } else { "shogi" });
        format!("setup ({white}{black}) {}+{}_{parent}", self.rules.geometry, self.hand_size())
    }

    /// What each square of a hand holds. Unless it is XBoard's king, the king has one too.
    pub fn hand(&self) -> Vec<PieceKind> {
        let types = self.types[..self.types.len() - 1].iter().flatten();
        types.copied().filter(|kind| !kind.is_promoted()).collect()
    }

    /// XBoard makes its window as high as the hands, and with ten rows it counts ranks from 0.
    /// A game without drops has hands too, or XBoard would forfeit a win that it cannot confirm.
    pub fn hand_size(&self) -> u8 {
        match self.hand().len() as u8 {
            10 => 11,
            size => size,
        }
    }
}

fn free_places(rules: &Rules) -> Vec<(PieceKind, usize)> {
    let mut places: Vec<(PieceKind, usize)> = Vec::new();
    let mut pieces: Vec<_> = rules.pieces.iter().collect();
    pieces.sort_by_key(|&(kind, _)| kind != KING);
    for (moves, place) in TYPES_BY_MOVES {
        let like = pieces.iter().position(|(_, piece)| piece.moves.either() == moves);
        places.extend(like.map(|index| (pieces.remove(index).0, place)));
    }
    let special = [XBOARDS_PAWN, XBOARDS_PAWN + PROMOTION_OFFSET, XBOARDS_LANCE, XBOARDS_LION];
    let taken: Vec<_> = places.iter().map(|&(_, place)| place).chain(special).collect();
    // The drawings of chess's own pieces would mislead.
    let free = (6..).filter(|place| !taken.contains(place));
    places.extend(pieces.into_iter().map(|(kind, _)| kind).zip(free));
    places
}

fn is_like_shogi(rules: &Rules) -> bool {
    let ranks = rules.geometry.ranks;
    let is_usual = |(kind, moves)| !rules.has(kind) || rules.movement(kind) == moves;
    let has_type = |kind: PieceKind| SHOGI_TYPES.iter().any(|it| it.0 == kind.base());
    suits_shogi_parent(rules, ranks / 3 + u8::from(ranks == 8))
        && rules.has_check_rule()
        && rules.forbids_dead_pieces
        && !rules.promotion.is_forced
        && rules.pieces.iter().all(|(kind, _)| kind == KING || has_type(kind))
        && !rules.has(GOLD.promoted())
        && [(PAWN, Movement::PAWN), (LANCE, Movement::LANCE), (KNIGHT, Movement::KNIGHT)]
            .into_iter()
            .all(|usual| is_usual(usual) && rules.has(usual.0) == rules.turns(usual.0))
        && (rules.pieces.get(PAWN))
            .is_some_and(|pawn| pawn.most_per_file == Some(1) && !pawn.may_drop_to_mate)
}

fn is_like_dobutsu(rules: &Rules) -> bool {
    suits_shogi_parent(rules, 1)
        && !rules.has_check_rule()
        && rules.promotion.is_forced
        && rules.pieces.iter().all(|(kind, _)| ANIMAL_TYPES.iter().any(|it| it.0 == kind))
        && rules.has(PAWN.promoted())
        && (rules.movement(PAWN), rules.movement(KING)) == (Movement::PAWN, Movement::KING)
}

/// What XBoard's shogi takes for granted, with a zone of `depth` ranks.
fn suits_shogi_parent(rules: &Rules, depth: u8) -> bool {
    let (geometry, promotion) = (rules.geometry, rules.promotion);
    let is_as_usual = |rank, square: Square| {
        rules.in_zone(Color::First, square) == (rank < depth)
            && rules.in_zone(Color::Second, square) == (geometry.ranks - rank <= depth)
    };
    let in_hand =
        |kind: PieceKind| !kind.is_promoted() && (kind != KING || !rules.has_check_rule());
    (0..geometry.ranks).all(|rank| geometry.row(rank).all(|square| is_as_usual(rank, square)))
        && rules.pieces.iter().filter(|it| in_hand(it.0)).count() <= geometry.ranks.into()
        && !(promotion.needs_capture || promotion.is_reversible || rules.drops.with_either_face)
        && rules.stalemate == Wdl::Loss
        && !rules.is_irregular()
}
