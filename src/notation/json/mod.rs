//! Rules, positions and moves as a page is given them. `src/web/engine/questions.ts` has the types.

mod rules;
mod scene;

use serde::{Deserialize, Serialize};

pub use rules::RulesJson;
#[cfg(feature = "web")]
pub use scene::SetupJson;
pub use scene::{MoveJson, Scene};

use crate::types::{ByColor, Color, PieceKind};
use crate::variant::{Letters, Rules};

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    First,
    Second,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::First { Self::First } else { Self::Second }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

#[derive(Deserialize, Serialize)]
pub struct BySide<T> {
    first: T,
    second: T,
}

impl<T> BySide<T> {
    pub fn new(mut of: impl FnMut(Color) -> T) -> Self {
        Self { first: of(Color::First), second: of(Color::Second) }
    }
}

impl<T> From<BySide<T>> for ByColor<T> {
    fn from(BySide { first, second }: BySide<T>) -> Self {
        Self([first, second])
    }
}

/// Such as `C` or `+C`.
pub fn face_id(rules: &Rules, kind: PieceKind) -> String {
    Letters::Own.of_kind(rules, kind).to_string()
}
