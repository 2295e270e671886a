//! The two 5x6 games: shogi's pieces under the names of animals.

use super::shogi::{GOLD, KNIGHT, LANCE, PAWN, SHOGI, SILVER};
use super::{Drops, GameNames, PieceNames, PieceRules, Pieces, Promotion, Rules, Start, compile};
use crate::types::{Geometry, PieceKind};

const fn renamed(kind: PieceKind, english: &'static str, supply: u8) -> PieceRules {
    let piece = *SHOGI.pieces.get(kind).expect("shogi has the kind");
    PieceRules { names: PieceNames { english, ..piece.names }, supply, ..piece }
}

const BOARD: Geometry = Geometry { files: 5, ranks: 6 };

pub const GORO_GORO: Rules = Rules {
    names: GameNames {
        id: "gorogoro",
        aliases: &[],
        title: "Goro Goro Dobutsu shogi",
        japanese: &["ごろごろどうぶつしょうぎ", "ごろごろ将棋"],
    },
    geometry: BOARD,
    start: Start { board: "sgkgs/5/1ppp1/1PPP1/5/SGKGS", ..SHOGI.start },
    pieces: Pieces::NONE
        .with(PAWN, renamed(PAWN, "chick", 6))
        .with(SILVER, renamed(SILVER, "cat", 4))
        .with(GOLD, renamed(GOLD, "dog", 4))
        .with(PieceKind::KING, renamed(PieceKind::KING, "lion", 2))
        .with(PAWN.promoted(), renamed(PAWN.promoted(), "hen", 0))
        .with(SILVER.promoted(), renamed(SILVER.promoted(), "promoted cat", 0)),
    promotion: Promotion { zone: BOARD.far_ranks(2), ..SHOGI.promotion },
    drops: Drops { region: BOARD.everywhere(), ..SHOGI.drops },
    declaration: false,
    ..SHOGI
};

pub const GORO_GORO_PLUS: Rules = Rules {
    names: GameNames {
        id: "gorogoroplus",
        aliases: &[],
        title: "Goro Goro Plus",
        japanese: &["ごろごろどうぶつしょうぎプラス"],
    },
    start: Start { hands: "NLnl", ..GORO_GORO.start },
    pieces: GORO_GORO
        .pieces
        .with(LANCE, renamed(LANCE, "boar", 2))
        .with(KNIGHT, renamed(KNIGHT, "rabbit", 2))
        .with(LANCE.promoted(), renamed(LANCE.promoted(), "promoted boar", 0))
        .with(KNIGHT.promoted(), renamed(KNIGHT.promoted(), "promoted rabbit", 0)),
    ..GORO_GORO
};

compile!(GoroGoro, GORO_GORO, u32);
compile!(GoroGoroPlus, GORO_GORO_PLUS, u32);
