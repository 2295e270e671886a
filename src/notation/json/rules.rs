//! A game's rules, for a page to draw and to explain.

use serde::Serialize;

use super::face::FaceJson;
use super::{ByColorJson, FaceId, SquareJson};
use crate::variant::{Goal, Repetition, Rules, Variant, Wdl};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Rules"))]
#[serde(rename_all = "camelCase")]
pub struct RulesJson {
    id: String,
    /// The sections of a `variants.ini` that define it, or `null` for a built-in game.
    definition: Option<&'static str>,
    title: &'static str,
    japanese_title: Option<&'static str>,
    files: u8,
    ranks: u8,
    /// Whether a table gives its exact values.
    is_solved: bool,
    /// The unpromoted faces, and then the promoted ones.
    faces: Vec<FaceJson>,
    /// The squares of the palaces that lines join, each to its diagonal neighbours among them.
    diagonal_lines: Vec<SquareJson>,
    /// Whether a piece with one of its own side directly behind it has that face's moves instead.
    borrows_moves: bool,
    /// Under `checks` a player wins by checkmate, or by the checks that `View.checksLeft` counts.
    goal: GoalJson,
    /// With neither flag, a king wins as it arrives.
    r#try: Option<TryJson>,
    extinction: Option<ExtinctionJson>,
    promotion: PromotionJson,
    drops: DropsJson,
    /// Whether no drop or unpromoted move may leave a piece where it could never move again.
    forbids_dead_pieces: bool,
    /// For a player who has no legal move, and is not in check.
    stalemate: ResultJson,
    repetition: Option<RepetitionJson>,
    /// So many plies with no capture, drop or lasting promotion draw the game.
    quiet_plies: Option<u16>,
    /// Whether an entering king may declare a win.
    declaration: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Goal"))]
#[serde(rename_all = "camelCase")]
enum GoalJson {
    Capture,
    Checkmate,
    Checks,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Try"))]
#[serde(rename_all = "camelCase")]
struct TryJson {
    squares: ByColorJson<Vec<SquareJson>>,
    wins_when_safe: bool,
    wins_after_reply: bool,
}

/// The game ends when a player has too few pieces, on the board and in the hand together.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Extinction"))]
struct ExtinctionJson {
    /// The faces that count.
    faces: Vec<FaceId>,
    /// So many are too few.
    count: u8,
    /// For that player.
    result: ResultJson,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Promotion"))]
#[serde(rename_all = "camelCase")]
struct PromotionJson {
    zone: ByColorJson<Vec<SquareJson>>,
    is_forced: bool,
    needs_capture: bool,
    is_reversible: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Drops"))]
#[serde(rename_all = "camelCase")]
struct DropsJson {
    squares: ByColorJson<Vec<SquareJson>>,
    of_captures: bool,
    with_either_face: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Repetition"))]
#[serde(rename_all = "camelCase")]
struct RepetitionJson {
    count: u16,
    /// By the side to move at the last occurrence.
    results: ByColorJson<ResultJson>,
    punishes_perpetual_check: bool,
}

/// For the player to move, unless its field names another.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Result"))]
#[serde(rename_all = "camelCase")]
enum ResultJson {
    Win,
    Draw,
    Loss,
}

impl RulesJson {
    /// Whether a game `is_solved` is known only to the layers above.
    pub fn of(variant: Variant, is_solved: bool) -> Self {
        let (rules, names) = (variant.rules(), variant.names());
        let Rules { geometry, promotion, drops, repetition, .. } = rules;
        let squares = |regions| SquareJson::by_color(rules, regions);
        let faces = rules.pieces.iter().map(|(kind, piece)| FaceJson::of(variant, kind, piece));
        Self {
            id: variant.to_string(),
            definition: variant.users_definition(),
            title: &names.title,
            japanese_title: names.japanese.first().map(String::as_str),
            files: geometry.files,
            ranks: geometry.ranks,
            is_solved,
            faces: faces.collect(),
            diagonal_lines: SquareJson::all_in(rules, rules.diagonal_lines),
            borrows_moves: rules.borrows_moves,
            goal: match rules.goal {
                Goal::Capture => GoalJson::Capture,
                Goal::Checkmate => GoalJson::Checkmate,
                Goal::Checks(_) => GoalJson::Checks,
            },
            r#try: rules.try_rule.map(|rule| TryJson {
                squares: squares(rule.region),
                wins_when_safe: rule.wins_when_safe,
                wins_after_reply: rule.wins_after_reply,
            }),
            extinction: rules.extinction.map(|rule| {
                let counted = rules.pieces.iter().filter(|&(kind, _)| rule.counts(kind));
                ExtinctionJson {
                    faces: counted.map(|(kind, _)| FaceId::of(names, kind)).collect(),
                    count: rule.count,
                    result: result(rule.verdict),
                }
            }),
            promotion: PromotionJson {
                zone: squares(promotion.zone),
                is_forced: promotion.is_forced,
                needs_capture: promotion.needs_capture,
                is_reversible: promotion.is_reversible,
            },
            drops: DropsJson {
                squares: squares(drops.region),
                of_captures: drops.of_captures,
                with_either_face: drops.with_either_face,
            },
            forbids_dead_pieces: rules.forbids_dead_pieces,
            stalemate: result(rules.stalemate),
            repetition: (repetition.count != Repetition::NEVER).then(|| RepetitionJson {
                count: repetition.count,
                results: ByColorJson::new(|color| result(repetition.verdicts[color])),
                punishes_perpetual_check: repetition.punishes_perpetual_check,
            }),
            quiet_plies: rules.quiet_plies,
            declaration: rules.declaration,
        }
    }
}

fn result(verdict: Wdl) -> ResultJson {
    match verdict {
        Wdl::Loss => ResultJson::Loss,
        Wdl::Draw => ResultJson::Draw,
        Wdl::Win => ResultJson::Win,
    }
}
