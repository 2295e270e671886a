//! Values each move of a game by the table.

use super::rewound;
use crate::play::{Adviser, PlayError};
use crate::position::Game;
use crate::search::Limits;
use crate::tablebase::TableError;
use crate::tutor::{Judgement, judge_by_table};

pub fn plies(adviser: &mut Adviser, whole: &Game) -> Result<Vec<Judgement>, PlayError> {
    let show = (adviser.progress)("Reviewing");
    let (mut game, mut plies) = (rewound(whole, 0), Vec::new());
    for &mv in whole.moves() {
        let moves = adviser.probe(game.position())?;
        let mut ply = judge_by_table(&game, mv, moves).ok_or(TableError::Unfinished)?;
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
