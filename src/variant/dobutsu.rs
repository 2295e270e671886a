//! The two 3x4 games.

use super::shogi::{BISHOP, PAWN, ROOK};
use super::{
    Drops, GameNames, Goal, Movement, PieceNames, PieceRules, Pieces, Promotion, Repetition, Rules,
    Start, TryRule, Verdict, compile,
};
use crate::types::{Color, Geometry, PieceKind};

pub const CHICK: PieceKind = PAWN;
pub const ELEPHANT: PieceKind = BISHOP;
pub const GIRAFFE: PieceKind = ROOK;

const fn animal(
    [letter, lishogi_letter, animal]: [char; 3],
    english: &'static str,
    japanese: &'static [&'static str],
    moves: Movement,
    worth: i16,
) -> PieceRules {
    let piece =
        PieceRules::new(PieceNames { english, japanese, animal: Some(animal) }, moves, worth);
    PieceRules { lishogi_letter: Some(lishogi_letter), ..piece.written(letter, 2) }
}

#[rustfmt::skip]
const PIECES: Pieces = Pieces::NONE
    .with(CHICK, animal(['C', 'P', '🐤'], "chick", &["ひよこ", "ひ", "ヒヨコ"], Movement::PAWN, 110))
    .with(ELEPHANT, animal(['E', 'B', '🐘'], "elephant", &["ぞう", "ぞ", "ゾウ", "象"], Movement::FERS, 190))
    .with(GIRAFFE, animal(['G', 'R', '🦒'], "giraffe", &["きりん", "き", "キリン", "麒麟"], Movement::WAZIR, 230))
    .with(PieceKind::KING, animal(['L', 'K', '🦁'], "lion", &["ライオン", "ラ", "らいおん"], Movement::KING, 0))
    .with(CHICK.promoted(), PieceRules {
        lishogi_letter: None,
        supply: 0,
        ..animal(['H', 'P', '🐔'], "hen", &["にわとり", "に", "ニワトリ", "鶏"], Movement::GOLD, 190)
    });

const BOARD: Geometry = Geometry { files: 3, ranks: 4 };

const TRY: TryRule =
    TryRule { region: BOARD.far_ranks(1), wins_when_safe: true, wins_after_reply: true };

pub const DOBUTSU: Rules = Rules {
    names: GameNames {
        id: "dobutsu",
        aliases: &[],
        title: "Dobutsu shogi",
        japanese: &["どうぶつしょうぎ", "どうぶつ", "どうぶつ将棋", "動物将棋"],
    },
    geometry: BOARD,
    start: Start { board: "gle/1c1/1C1/ELG", hands: "-", turn: Color::First },
    pieces: PIECES,
    promotion: Promotion {
        zone: BOARD.far_ranks(1),
        is_forced: true,
        needs_capture: false,
        is_reversible: false,
    },
    drops: Drops { region: BOARD.everywhere(), of_captures: true, with_either_face: false },
    forbids_dead_pieces: false,
    allows_dead_king: false,
    goal: Goal::Capture,
    try_rule: Some(TRY),
    stalemate: Verdict::Loss,
    repetition: Repetition {
        count: 3,
        verdicts: Repetition::DRAWS,
        punishes_perpetual_check: false,
    },
    quiet_plies: None,
    declaration: false,
};

pub const TWELVE_JANGGI: Rules = Rules {
    names: GameNames {
        id: "twelvejanggi",
        aliases: &[],
        title: "Twelve Janggi",
        japanese: &["十二将棋"],
    },
    drops: Drops { region: BOARD.band(1, BOARD.ranks), ..DOBUTSU.drops },
    try_rule: Some(TryRule { wins_when_safe: false, ..TRY }),
    ..DOBUTSU
};

compile!(Dobutsu, DOBUTSU, u16);
compile!(TwelveJanggi, TWELVE_JANGGI, u16);
