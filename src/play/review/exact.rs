//! Values each move of a 3x4 game by the table.

use super::{Choice, Ply, rewound};
use crate::play::{Adviser, PlayError};
use crate::position::Game;
use crate::search::Limits;
use crate::tablebase::TableError;

pub fn plies(adviser: &mut Adviser, whole: &Game) -> Result<Vec<Ply>, PlayError> {
    let show = (adviser.progress)("Reviewing");
    let (mut game, mut plies) = (rewound(whole, 0), Vec::new());
    for &mv in whole.moves() {
        let before = *game.position();
        let mut ply = if let Some(value) = before.decided_score() {
            Ply::new(before, Choice { mv, value }, None)
        } else {
            let moves = adviser.exact_moves(&game)?.unwrap_or_default();
            let mut choices = moves.into_iter().map(|(mv, value)| Choice { mv, value });
            let best = choices.clone().next();
            let played = choices.find(|choice| choice.mv == mv).ok_or(TableError::Unfinished)?;
            Ply::new(before, played, best)
        };
        game.try_play(mv)?;
        if ply.mark().is_some() && game.outcome().is_none() {
            let lines = adviser.search(&game, Adviser::FULL_STRENGTH, &Limits::default())?.lines;
            ply.refutation = lines.into_iter().next().map(|line| line.moves).unwrap_or_default();
        }
        plies.push(ply);
        show((100 * plies.len() / whole.moves().len()) as u8);
    }
    Ok(plies)
}
