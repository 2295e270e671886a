//! The keys of Fairy-Stockfish that stand for no rule of Raion's.

use super::Cause;

/// The predefined pieces, with their moves.
#[rustfmt::skip]
pub const PIECES: [(&str, &str); 37] = [
    ("king", "K"), ("commoner", "K"), ("shogiPawn", "fW"), ("lance", "fR"), ("shogiKnight", "fN"),
    ("silver", "FfW"), ("gold", "WfF"), ("bishop", "B"), ("rook", "R"), ("dragonHorse", "BW"),
    ("bers", "RF"), ("fers", "F"), ("wazir", "W"), ("knight", "N"), ("queen", "Q"), ("alfil", "A"),
    ("fersAlfil", "FA"), ("aiwok", "RNF"), ("archbishop", "BN"), ("chancellor", "RN"),
    ("amazon", "QN"), ("centaur", "KN"), ("soldier", "fsW"), ("immobile", ""),
    ("pawn", "fmWfceF"), ("knibis", "mNcB"), ("biskni", "mBcN"), ("kniroo", "mNcR"),
    ("rookni", "mRcN"), ("clobber", "cW"), ("breakthrough", "fmWfF"), ("cannon", "cpRmR"),
    ("janggiCannon", "pR"), ("horse", "nN"), ("elephant", "nA"), ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
];

/// Keys for GUIs and evaluation, and those that bear only on chess pawns or on castling, which are
/// refused where they come into play.
#[rustfmt::skip]
const IDLE: &[&str] = &[
    "variantTemplate", "pieceToCharTable", "pocketSize", "nnueAlias", "pieceValueMg", "pieceValueEg",
    "chess960", "doubleStep", "doubleStepRank", "doubleStepRankMin", "doubleStepRegionWhite",
    "doubleStepRegionBlack", "tripleStepRegionWhite", "tripleStepRegionBlack", "enPassantRegion",
    "enPassantRegionWhite", "enPassantRegionBlack", "firstRankPawnDrops",
    "promotionZonePawnDrops", "castlingDroppedPiece", "castlingKingsideFile", "castlingQueensideFile",
    "castlingRank", "castlingKingFile", "castlingKingPiece", "castlingRookKingsideFile",
    "castlingRookQueensideFile", "castlingRookPieces", "castlingRookPiece", "oppositeCastling",
    "connectVertical", "connectHorizontal", "connectDiagonal", "connectPieceTypes", "connectValue",
    "mustDropType", "wallingRegionWhite", "wallingRegionBlack",
];

/// Rules that Raion lacks, under the value that turns them off.
#[rustfmt::skip]
const LACKING: &[(&str, &[&str])] = &[
    ("false", &[
        "castling", "twoBoards", "sittuyinPromotion", "blastOnCapture", "petrifyBlastPieces",
        "mustCapture", "mustDrop", "dropLoop", "sittuyinRookDrop", "dropOppositeColoredBishop",
        "gating", "wallOrMove", "seirawanGating", "cambodianMoves", "pass", "passWhite", "passBlack",
        "passOnStalemate", "passOnStalemateWhite", "passOnStalemateBlack", "makpongRule",
        "flyingGeneral", "moveRepetitionIllegal", "stalematePieceCount", "shatarMateRule",
        "bikjangRule", "extinctionClaim", "extinctionPseudoRoyal", "dupleCheck",
        "flagPieceBlockedWin", "adjudicateFullBoard", "dropOnTop", "freeDrops",
    ]),
    ("true", &["checking", "dropChecks"]),
    ("none", &[
        "enclosingDrop", "wallingRule", "flipEnclosedPieces", "chasingRule", "materialCounting",
        "countingRule",
    ]),
    ("-", &[
        "pawnTypes", "enPassantTypes", "enPassantTypesWhite", "enPassantTypesBlack", "nMoveRuleTypes",
        "nMoveRuleTypesWhite", "nMoveRuleTypesBlack", "promotionLimit", "blastImmuneTypes",
        "mutuallyImmuneTypes", "petrifyOnCaptureTypes", "enclosingDropStart",
        "castlingWins", "connectRegion1White", "connectRegion2White", "connectRegion1Black",
        "connectRegion2Black",
    ]),
    ("0", &[
        "extinctionOpponentPieceCount", "connectN", "connectNxN", "collinearN",
    ]),
    ("1", &["flagPieceCount", "soldierPromotionRank"]),
    ("loss", &["checkmateValue"]),
];

/// Accepts a key that changes nothing, and refuses any other.
pub fn pass_over(key: &str, value: &str) -> Result<(), Cause> {
    match LACKING.iter().find(|(_, keys)| keys.contains(&key)) {
        _ if IDLE.contains(&key) => Ok(()),
        Some(&(off, _)) if value.eq_ignore_ascii_case(off) || value.is_empty() && off == "-" => {
            Ok(())
        }
        None => Err(Cause::UnknownKey),
        _ => Err(match key {
            "castling" => Cause::Unsupported("castling"),
            "mustCapture" => Cause::Unsupported("forced captures"),
            _ if key.starts_with("enPassant") => Cause::Unsupported("en passant"),
            _ => Cause::UnsupportedKey,
        }),
    }
}
