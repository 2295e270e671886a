//! From an event to lines of UCI.

use super::{FIXED_OPTIONS, Uci};
use crate::engine::{Decision, Setting};
use crate::notation::{fen, fen_diagram, fen_game, sfen};
use crate::protocol::usi::reply as usi;
use crate::protocol::western::fen_moves;
use crate::protocol::{AUTHOR, NAME, status};
use crate::session::{Event, Refusal};
use crate::types::Score;

impl Uci {
    pub(super) fn render(&self, event: Event) -> Vec<String> {
        let fault = |message| usi::render(Event::Fault(message));
        match event {
            Event::Identity(settings) => {
                let identity = [format!("id name {NAME}"), format!("id author {AUTHOR}")];
                let offered = self.games.settings(settings).into_iter().filter_map(offer);
                let options = offered.map(|setting| usi::declaration(&setting, "string"));
                identity.into_iter().chain(options).chain(["uciok".into()]).collect()
            }
            Event::Progress(report, notation) => {
                usi::info(&report, score, |line| fen_moves(line, notation))
            }
            Event::Decided { decision: Decision::Play(mv), ponder, notation } => {
                let reply =
                    ponder.map(|reply| format!(" ponder {}", fen_moves(&[reply], notation)));
                vec![format!(
                    "bestmove {}{}",
                    fen_moves(&[mv], notation),
                    reply.unwrap_or_default()
                )]
            }
            Event::Decided { .. } => vec!["bestmove (none)".into()],
            Event::Leaves(mv, geometry, count) => {
                vec![format!("{}: {count}", fen::write_move(mv, geometry))]
            }
            Event::Position(setup, letters) => {
                let mut lines = fen_diagram(&setup, letters);
                lines.push(format!("Fen: {}", fen::write(&setup, letters)));
                lines.push(format!("Sfen: {}", sfen::write(&setup, letters)));
                lines
            }
            Event::Status(Ok(it)) => vec![status::line(&it, |mv| fen_moves(&[mv], it.notation))],
            Event::Status(Err(refusal)) => vec![status::error_line(&explain(&refusal))],
            Event::Refused(refusal) => fault(explain(&refusal)),
            Event::Unsearchable(mv, geometry, reason) => {
                let (mv, reason) =
                    (fen::write_move(mv, geometry), fen_game::explain_move(&reason, geometry));
                fault(format!("go: searchmoves {mv} is illegal: {reason}"))
            }
            event => usi::render(event),
        }
    }
}

/// A refusal, with UCI's names of squares.
fn explain(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Game(error, geometry) => {
            format!("position: {}", fen_game::explain(error, *geometry))
        }
        _ => refusal.to_string(),
    }
}

/// An option under the name that UCI's clients look for.
fn offer(setting: Setting) -> Option<Setting> {
    let name = match setting.name {
        "USI_Hash" => "Hash",
        "USI_Ponder" => "Ponder",
        "USI_OwnBook" => "OwnBook",
        "Skill_Level" => "Skill Level",
        "MoveOverhead" => "Move Overhead",
        name if FIXED_OPTIONS.iter().any(|&(fixed, _)| fixed == name) => return None,
        name => name,
    };
    Some(Setting { name, ..setting })
}

/// Mates count moves, not plies.
fn score(score: Score) -> String {
    match score {
        Score::Win(plies) => format!("mate {}", plies.div_ceil(2)),
        Score::Loss(plies) => format!("mate {}", -i32::from(plies.div_ceil(2))),
        Score::Draw => "cp 0".into(),
        Score::Estimate(centipawns) => format!("cp {centipawns}"),
    }
}
