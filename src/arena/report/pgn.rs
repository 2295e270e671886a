//! A game as PGN, in the coordinates and FEN that XBoard and UCI use.

use std::fmt::Write;

use crate::arena::results::{Played, Termination, Value};
use crate::arena::settings::Protocol;
use crate::notation::{Letters, fen, printable};
use crate::position::Game;
use crate::types::Color;

const LINE_WIDTH: usize = 79;

/// White is the first player. The text ends with a blank line.
pub fn to_pgn(played: &Played, game: &Game) -> String {
    let mut text = String::new();
    for (name, value) in [
        ("Event", "raion match"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", &played.game.to_string()),
        ("White", &played.first),
        ("Black", &played.second),
        ("Result", &played.result.to_string()),
        ("Variant", &game.variant().to_string()),
        ("SetUp", "1"),
        ("FEN", &fen::write(&game.start_setup(), Letters::default())),
        ("Termination", termination(played.reason)),
    ] {
        let value = printable(value).replace('\\', r"\\").replace('"', r#"\""#);
        let _ = writeln!(text, "[{name} \"{value}\"]");
    }
    let mut width = LINE_WIDTH;
    for token in move_tokens(played, game).chain([last_comment(played), played.result.to_string()])
    {
        let fits = width + 1 + token.len() <= LINE_WIDTH;
        width = if fits { width + 1 + token.len() } else { token.len() };
        text.push(if fits { ' ' } else { '\n' });
        text += &token;
    }
    text + "\n\n"
}

/// Each move with its number and a comment: the mover's score and its time, or that it is
/// of the opening.
fn move_tokens(played: &Played, game: &Game) -> impl Iterator<Item = String> {
    let start = game.start_setup();
    let plies_before = 2 * (start.move_number.div_ceil(2).max(1) as usize - 1);
    let plies_before = plies_before + usize::from(start.turn == Color::Second);
    let opening_plies = game.moves().len() - played.moves.len();
    game.moves().iter().enumerate().map(move |(index, &mv)| {
        let ply = plies_before + index;
        let number = match (ply % 2, index) {
            (0, _) => format!("{}. ", ply / 2 + 1),
            (_, 0) => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        let text = Protocol::Uci.write_move(mv, start.variant);
        let Some(index) = index.checked_sub(opening_plies) else {
            return format!("{number}{text} {{book}}");
        };
        let score = played.scores.get(index).copied().flatten();
        let score = score.map_or_else(String::new, |Value(score)| format!("{score} "));
        let seconds = played.times.get(index).map_or(0.0, |time| time / 1000.0);
        format!("{number}{text} {{{score}{seconds:.3}s}}")
    })
}

fn last_comment(played: &Played) -> String {
    let detail = played.detail.as_ref().map_or_else(String::new, |detail| format!(": {detail}"));
    format!("{{{}{}}}", played.reason, printable(&detail).replace('{', "(").replace('}', ")"))
}

fn termination(reason: Termination) -> &'static str {
    match reason {
        Termination::MoveLimit
        | Termination::ScoreAdjudication
        | Termination::TableAdjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::IllegalMove => "rules infraction",
        Termination::Crash | Termination::Hang | Termination::Flood => "abandoned",
        _ => "normal",
    }
}
