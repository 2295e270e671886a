//! Rules, positions, moves and reviews as a page is given them.
//!
//! TypeScript's types are generated from these, with their comments: see `wasm/typescript`.

mod face;
mod moves;
pub mod review;
mod rules;
mod view;

use serde::{Deserialize, Serialize};

pub use rules::RulesJson;
#[cfg(feature = "web")]
pub use view::SetupJson;
pub use view::{MoveJson, View};

use super::record::Verdict;
use crate::types::{ByColor, Color, PieceKind, Region, Square};
use crate::variant::{Letters, Names, Rules};

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BySide"))]
pub struct ByColorJson<T> {
    first: T,
    second: T,
}

impl<T> ByColorJson<T> {
    pub fn new(mut of: impl FnMut(Color) -> T) -> Self {
        Self { first: of(Color::First), second: of(Color::Second) }
    }
}

impl<T> From<ByColorJson<T>> for ByColor<T> {
    fn from(ByColorJson { first, second }: ByColorJson<T>) -> Self {
        Self([first, second])
    }
}

/// As in USI, such as `2c`: files count from the first player's right, and ranks from the top.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Square"))]
pub struct SquareJson(pub String);

impl SquareJson {
    pub fn of(rules: &Rules, square: Square) -> Self {
        Self(rules.geometry.coord(square).to_string())
    }

    fn all_in(rules: &Rules, region: Region) -> Vec<Self> {
        let inside = rules.geometry.squares().filter(|&square| region.contains(square));
        inside.map(|square| Self::of(rules, square)).collect()
    }

    fn by_color(rules: &Rules, regions: ByColor<Region>) -> ByColorJson<Vec<Self>> {
        ByColorJson::new(|color| Self::all_in(rules, regions[color]))
    }
}

/// One face of a kind of piece, by the first player's letter, such as `C` or `+C`.
#[derive(PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FaceId(pub String);

impl FaceId {
    pub fn of(names: &Names, kind: PieceKind) -> Self {
        Self(Letters::Own.of_kind(names, kind).to_string())
    }
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Verdict"))]
pub struct VerdictJson {
    /// `null` for a draw.
    pub winner: Option<Color>,
    #[cfg_attr(feature = "typescript", ts(type = "Reason"))]
    pub reason: String,
}

impl VerdictJson {
    pub fn of(Verdict { winner, reason }: Verdict) -> Self {
        Self { winner, reason: reason.to_string() }
    }
}
