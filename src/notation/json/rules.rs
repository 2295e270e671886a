//! A game's rules, for a page to draw and to explain.

use serde_json::{Value, json};

use super::{BySide, face_id};
use crate::types::{ByColor, PieceKind, Region};
use crate::variant::{
    Direction, Goal, Movement, Offset, PieceRules, Repetition, Rules, Variant, Verdict,
};

#[derive(serde::Serialize)]
pub struct RulesJson(Value);

impl RulesJson {
    pub fn of(variant: Variant) -> Self {
        let rules = variant.rules();
        let Rules { names, geometry, promotion, drops, repetition, .. } = rules;
        let squares = |region: ByColor<Region>| {
            BySide::new(|color| {
                let inside = geometry.squares().filter(|&square| region[color].contains(square));
                inside.map(|square| geometry.coord(square).to_string()).collect::<Vec<_>>()
            })
        };
        let faces = rules.pieces.iter().map(|(kind, piece)| face(rules, kind, piece));
        Self(json!({
            "id": variant.to_string(),
            "title": names.title,
            "japaneseTitle": names.japanese.first(),
            "files": geometry.files,
            "ranks": geometry.ranks,
            "isSolved": variant.is_solved(),
            "faces": faces.collect::<Vec<_>>(),
            "goal": match rules.goal {
                Goal::Capture => "capture",
                Goal::Checkmate => "checkmate",
                Goal::Checks(_) => "checks",
            },
            "try": rules.try_rule.map(|rule| json!({
                "squares": squares(rule.region),
                "winsWhenSafe": rule.wins_when_safe,
                "winsAfterReply": rule.wins_after_reply,
            })),
            "promotion": {
                "zone": squares(promotion.zone),
                "isForced": promotion.is_forced,
                "needsCapture": promotion.needs_capture,
                "isReversible": promotion.is_reversible,
            },
            "drops": {
                "squares": squares(drops.region),
                "ofCaptures": drops.of_captures,
                "withEitherFace": drops.with_either_face,
            },
            "forbidsDeadPieces": rules.forbids_dead_pieces,
            "stalemate": result(rules.stalemate),
            "repetition": (repetition.count != Repetition::NEVER).then(|| json!({
                "count": repetition.count,
                "results": BySide::new(|color| result(repetition.verdicts[color])),
                "punishesPerpetualCheck": repetition.punishes_perpetual_check,
            })),
            "declaration": rules.declaration,
        }))
    }
}

fn face(rules: &Rules, kind: PieceKind, piece: &PieceRules) -> Value {
    let leap = |Offset { forward, right }| json!({ "forward": forward, "right": right });
    let slide = |way: Direction| {
        let (Offset { forward, right }, range) = (way.offset(), piece.moves.slide_range(way));
        let limit = (range != Movement::UNLIMITED).then_some(range);
        (range > 0).then(|| json!({ "forward": forward, "right": right, "range": limit }))
    };
    let (names, other) =
        (piece.names, if kind.is_promoted() { kind.base() } else { kind.promoted() });
    json!({
        "id": face_id(rules, kind),
        "name": names.english,
        "japanese": names.japanese.first().map(|full| [full, names.japanese.get(1).unwrap_or(full)]),
        "animal": names.animal,
        "isKing": kind == PieceKind::KING,
        "turnsInto": rules.turns(kind).then(|| face_id(rules, other)),
        "supply": rules.supply(kind),
        "leaps": piece.moves.leaps().map(leap).collect::<Vec<_>>(),
        "slides": Direction::ALL.into_iter().filter_map(slide).collect::<Vec<_>>(),
        "mostPerFile": piece.most_per_file,
        "mayDropToMate": piece.may_drop_to_mate,
    })
}

fn result(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Loss => "loss",
        Verdict::Draw => "draw",
        Verdict::Win => "win",
    }
}
