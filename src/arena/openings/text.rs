//! An opening as one line. That is an SFEN, unless the game counts checks that an SFEN would lose.

use crate::notation::{GameText, GameTextError, Letters, fen};
use crate::position::{Game, Setup};
use crate::types::ByColor;
use crate::variant::{Goal, Variant};

/// Readers of an SFEN supply either the counts of the game's start, or one check each.
pub fn fits_sfen(setup: &Setup) -> bool {
    setup.checks_left.is_none_or(|left| {
        left == ByColor([1; 2]) && setup.rules().goal == Goal::Checks(ByColor([1; 2]))
    })
}

/// The current position.
pub fn position(game: &Game) -> String {
    let setup = game.setup();
    if fits_sfen(&setup) { game.sfen() } else { fen::write(&setup, Letters::default()) }
}

/// Moves from the start are the only way to tell a USI engine the checks that are left.
pub fn write(game: &Game) -> String {
    if fits_sfen(&game.setup()) || game.start() != Game::new(game.variant()).position() {
        return position(game);
    }
    format!("startpos {}", moves(game))
}

/// The start, and every move from there.
pub fn line(game: &Game) -> String {
    let start = game.restarted();
    let is_usual = start == Game::new(game.variant());
    format!("{} {}", if is_usual { "startpos".into() } else { position(&start) }, moves(game))
}

fn moves(game: &Game) -> String {
    let moves = game.moves().iter().map(|&mv| format!(" {}", game.format_move(mv)));
    format!("moves{}", moves.collect::<String>())
}

/// A FEN's halfmove clock starts anew, since USI could not tell it to an engine.
pub fn read(line: &str, variant: Variant) -> Result<Game, GameTextError> {
    let mut text = GameText::parse_loosely(line, variant.rules().geometry)?;
    text.start.iter_mut().for_each(|start| start.quiet_plies = 0);
    Ok(text.resolve(variant)?.0)
}
