//! Knows a PGN file as one that `raion report` wrote, in this release or an earlier one.

use std::fs::File;

use crate::arena::results::{Termination, Value};
use crate::notation::Lines;

const TAGS: [&str; 15] = [
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "SetUp",
    "FEN",
    "PlyCount",
    "GameStartTime",
    "GameEndTime",
    "TimeControl",
    "Byoyomi",
    "Termination",
    "RaionRules",
];

/// Whether all games are from matches of the wanted variants, and nobody has annotated them.
pub fn is_exported_pgn(file: File, is_wanted: impl Fn(&str) -> bool) -> bool {
    let mut has_event = false;
    Lines::of_file(file).all(|line| {
        let Ok(line) = line else { return false };
        let tag = line.strip_prefix('[').and_then(|it| it.strip_suffix("\"]")?.split_once(" \""));
        match tag {
            Some(("Event", event)) => {
                has_event = true;
                event == "raion match"
            }
            Some(("Variant", variant)) => is_wanted(variant),
            Some((name, _)) => has_event && is_exported_tag(name),
            None => line.is_empty() || has_event && is_exported_movetext(&line),
        }
    })
}

/// A tag may be for one side, or numbered.
fn is_exported_tag(name: &str) -> bool {
    let of_side = ["White", "Black"].into_iter().find_map(|side| name.strip_prefix(side));
    matches!(of_side, Some("TimeControl" | "Byoyomi"))
        || TAGS.contains(&name.trim_end_matches(|it: char| it.is_ascii_digit()))
}

/// An export never breaks a line within a comment.
fn is_exported_movetext(line: &str) -> bool {
    // Move numbers, moves and results all have a digit, and no mark of an annotator's.
    let is_plain = |word: &str| {
        word.contains(|it: char| it.is_ascii_digit())
            && word.chars().all(|it| it.is_ascii_alphanumeric() || "./+-@".contains(it))
    };
    line.split_inclusive('}').all(|part| {
        let commented = part.strip_suffix('}').and_then(|part| part.split_once('{'));
        commented.map_or(part, |(moves, _)| moves).split_whitespace().all(is_plain)
            && commented.is_none_or(|(_, comment)| is_exported_comment(comment))
    })
}

/// A move's score, depth and time, the mark of an opening's move, or the reason why the game ended.
fn is_exported_comment(comment: &str) -> bool {
    let (score, time) = comment.split_once(' ').unwrap_or(("draw", comment));
    let is_time = time.strip_suffix('s').is_some_and(|seconds| seconds.parse::<f64>().is_ok());
    let is_in_pawns = score.chars().all(|it| it.is_ascii_digit() || "+-M./".contains(it));
    let reason = comment.split_once(": ").map_or(comment, |(reason, _)| reason);
    comment == "book"
        || is_time && (is_in_pawns || Value::try_from(score.to_owned()).is_ok())
        || serde_json::from_value::<Termination>(reason.into()).is_ok()
}
