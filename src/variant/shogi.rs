//! The 9x9 game, and the slots of its pieces, which other games keep for their like.

use super::{
    Drops, GameNames, Goal, Movement, PieceNames, PieceRules, Pieces, Promotion, Repetition, Rules,
    Start, Verdict, compile,
};
use crate::types::{Color, Geometry, PieceKind};

pub const PAWN: PieceKind = PieceKind::in_slot(0);
pub const LANCE: PieceKind = PieceKind::in_slot(1);
pub const KNIGHT: PieceKind = PieceKind::in_slot(2);
pub const SILVER: PieceKind = PieceKind::in_slot(3);
pub const BISHOP: PieceKind = PieceKind::in_slot(4);
pub const ROOK: PieceKind = PieceKind::in_slot(5);
pub const GOLD: PieceKind = PieceKind::in_slot(6);

const fn piece(
    english: &'static str,
    japanese: &'static [&'static str],
    animal: char,
    moves: Movement,
    worth: i16,
) -> PieceRules {
    PieceRules::new(PieceNames { english, japanese, animal: Some(animal) }, moves, worth)
}

#[rustfmt::skip]
const PIECES: Pieces = Pieces::NONE
    .with(PAWN, PieceRules {
        most_per_file: Some(1),
        may_drop_to_mate: false,
        ..piece("pawn", &["歩", "歩"], '🐤', Movement::PAWN, 100).written('P', 18)
    })
    .with(LANCE, piece("lance", &["香", "香"], '🐗', Movement::LANCE, 290).written('L', 4))
    .with(KNIGHT, piece("knight", &["桂", "桂"], '🐰', Movement::KNIGHT, 340).written('N', 4))
    .with(SILVER, piece("silver", &["銀", "銀"], '🐱', Movement::SILVER, 480).written('S', 4))
    .with(BISHOP, piece("bishop", &["角", "角"], '🐘', Movement::BISHOP, 760).written('B', 2))
    .with(ROOK, piece("rook", &["飛", "飛"], '🦒', Movement::ROOK, 900).written('R', 2))
    .with(GOLD, piece("gold", &["金", "金"], '🐶', Movement::GOLD, 540).written('G', 4))
    .with(PieceKind::KING, piece("king", &["玉", "玉", "王"], '🦁', Movement::KING, 0).written('K', 2))
    .with(PAWN.promoted(), piece("promoted pawn", &["と", "と", "个"], '🐔', Movement::GOLD, 500))
    .with(LANCE.promoted(), piece("promoted lance", &["成香", "杏"], '🐗', Movement::GOLD, 490))
    .with(KNIGHT.promoted(), piece("promoted knight", &["成桂", "圭"], '🐰', Movement::GOLD, 500))
    .with(SILVER.promoted(), piece("promoted silver", &["成銀", "全"], '🐱', Movement::GOLD, 520))
    .with(BISHOP.promoted(), piece("horse", &["馬", "馬"], '🐘', Movement::HORSE, 1040))
    .with(ROOK.promoted(), piece("dragon", &["龍", "龍", "竜"], '🦒', Movement::DRAGON, 1220));

const BOARD: Geometry = Geometry { files: 9, ranks: 9 };

pub const SHOGI: Rules = Rules {
    names: GameNames {
        id: "shogi",
        aliases: &["okinamori", "bigforest"],
        title: "Shogi (Dobutsu shogi in the Big Forest)",
        japanese: &["平手"],
    },
    geometry: BOARD,
    start: Start {
        board: "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL",
        hands: "-",
        turn: Color::First,
    },
    pieces: PIECES,
    promotion: Promotion {
        zone: BOARD.far_ranks(3),
        is_forced: false,
        needs_capture: false,
        is_reversible: false,
    },
    drops: Drops { region: BOARD.everywhere(), of_captures: true, with_either_face: false },
    forbids_dead_pieces: true,
    allows_dead_king: false,
    goal: Goal::Checkmate,
    try_rule: None,
    stalemate: Verdict::Loss,
    repetition: Repetition {
        count: 4,
        verdicts: Repetition::DRAWS,
        punishes_perpetual_check: true,
    },
    quiet_plies: None,
    declaration: true,
};

compile!(Shogi, SHOGI, u128);
