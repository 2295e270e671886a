//! The pieces' worth: how well a surplus of each foretells a game's result.

use std::f64::consts::LN_10;

use serde::Serialize;

use super::games::{Balance, PlayedGame};
use super::logistic::{self, Cluster};
use crate::arena::Z_95;
use crate::types::{Color, PieceKind};
use crate::variant::{Letters, Variant};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// A piece gets no figure from fewer decisive games in which one player had more of it, or with a
/// larger error. The latter means that its count moves in step with another's.
const FEWEST_GAMES: usize = 20;
const LARGEST_ERROR_ELO: f64 = 400.0;

#[derive(Serialize)]
pub struct Worth {
    pub piece: String,
    pub name: &'static str,
    /// The advantage of having one more than the opponent. `None` if the games cannot tell.
    pub elo: Option<i32>,
    /// Half the width of the 95% interval.
    pub error: Option<i32>,
}

/// From the most valuable piece to the least.
pub fn fit(variant: Variant, games: &[PlayedGame]) -> Vec<Worth> {
    let kinds = variant.rules().pieces.iter().map(|(kind, _)| kind);
    let kinds: Vec<_> = kinds.filter(|&kind| kind != PieceKind::KING).collect();
    // The last two terms keep the seat and the turn from being put down to a piece.
    let terms = |balance: &Balance| {
        let pieces = kinds.iter().map(|kind| balance.surplus[kind.index()]);
        pieces.chain([1, if balance.first_moves { 1 } else { -1 }]).collect()
    };
    let cluster = |game: &PlayedGame| Cluster {
        rows: game.balances.iter().map(|(balance, &count)| (terms(balance), count)).collect(),
        target: game.winner.map_or(0.5, |winner| f64::from(winner == Color::First)),
    };
    let estimates = logistic::fit(&games.iter().map(cluster).collect::<Vec<_>>(), kinds.len() + 2);

    let worth = |(&kind, estimate): (&PieceKind, logistic::Estimate)| {
        let is_evidence = |game: &&PlayedGame| {
            game.winner.is_some() && game.balances.keys().any(|it| it.surplus[kind.index()] != 0)
        };
        let error = ELO_PER_LOGIT * Z_95 * estimate.standard_error;
        let can_tell =
            games.iter().filter(is_evidence).count() >= FEWEST_GAMES && error <= LARGEST_ERROR_ELO;
        Worth {
            piece: Letters::Own.of_kind(variant.names(), kind).to_string(),
            name: variant.names().piece(kind),
            elo: can_tell.then_some((ELO_PER_LOGIT * estimate.weight).round() as i32),
            error: can_tell.then_some(error.ceil() as i32),
        }
    };
    let mut pieces: Vec<_> = kinds.iter().zip(estimates).map(worth).collect();
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.elo));
    pieces
}
