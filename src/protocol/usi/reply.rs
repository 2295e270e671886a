//! From an event to lines of USI.

use crate::engine::{Decision, Domain, Setting};
use crate::notation::{diagram, sfen};
use crate::protocol::{AUTHOR, NAME, status};
use crate::search::Report;
use crate::search::mate::MateAnswer;
use crate::session::{Event, Notation};
use crate::types::{Move, Score};

pub fn render(event: Event) -> Vec<String> {
    vec![match event {
        Event::Identity(settings) => {
            let identity = [format!("id name {NAME}"), format!("id author {AUTHOR}")];
            let options = settings.iter().map(|setting| declaration(setting, "filename"));
            return identity.into_iter().chain(options).chain(["usiok".into()]).collect();
        }
        Event::Ready => "readyok".into(),
        Event::Progress(report, notation) => {
            return info(&report, score, |line| moves(line, notation));
        }
        Event::Decided { decision: Decision::Resign, .. } => "bestmove resign".into(),
        Event::Decided { decision: Decision::Declare, .. } => "bestmove win".into(),
        Event::Decided { decision: Decision::Play(mv), ponder, notation } => match ponder {
            Some(reply) => {
                format!("bestmove {} ponder {}", notation.text(mv), notation.text(reply))
            }
            None => format!("bestmove {}", notation.text(mv)),
        },
        Event::Mate(MateAnswer::Mate(line), notation) => {
            format!("checkmate {}", moves(&line, notation))
        }
        Event::Mate(MateAnswer::NoMate, _) => "checkmate nomate".into(),
        Event::Mate(MateAnswer::Unknown, _) => "checkmate timeout".into(),
        Event::Leaves(mv, _, count) => format!("{mv}: {count}"),
        Event::PerftDone(total) => format!("Nodes searched: {total}"),
        Event::BenchDone(total) => {
            format!("{} nodes {} nps", total.nodes, total.nodes_per_second())
        }
        Event::Position(setup, letters) => {
            let mut lines = diagram(&setup, letters);
            lines.push(format!("Sfen: {}", sfen::write(&setup, letters)));
            return lines;
        }
        Event::Status(Ok(it)) => status::line(&it, |mv| it.notation.text(mv).to_string()),
        Event::Status(Err(refusal)) => status::error_line(&refusal.to_string()),
        Event::Evaluation(value) => format!("Evaluation: {value}"),
        Event::Refused(refusal) => format!("info string error: {refusal}"),
        Event::Unsearchable(mv, _, reason) => {
            format!("info string error: go: searchmoves {mv} is illegal: {reason}")
        }
        Event::Note(text) => format!("info string {text}"),
        Event::Fault(text) => format!("info string error: {text}"),
        Event::Text(text) => return text.lines().map(String::from).collect(),
        Event::LogTo(_) => return Vec::new(),
    }]
}

/// `file_type` is the dialect's type for an option that names a file.
pub fn declaration(setting: &Setting, file_type: &str) -> String {
    let domain = match &setting.domain {
        Domain::Check { default } => format!("check default {default}"),
        Domain::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
        Domain::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        Domain::File { default: "" } => format!("{file_type} default <empty>"),
        Domain::File { default } => format!("{file_type} default {default}"),
        Domain::Directory => "string default <empty>".into(),
    };
    format!("option name {} type {domain}", setting.name)
}

/// A line of `info` for each line of play.
pub fn info(
    report: &Report,
    score: fn(Score) -> String,
    moves: impl Fn(&[Move]) -> String,
) -> Vec<String> {
    let Report { depth, selective_depth, nodes, hash_full, table_hits, .. } = report;
    let (speed, time) = (report.nodes_per_second(), report.elapsed.as_millis());
    let hits = if *table_hits > 0 { format!(" tbhits {table_hits}") } else { String::new() };
    let lines = report.lines.iter().enumerate().map(|(index, line)| {
        let (rank, score) = (index + 1, score(line.score));
        let pv = if line.moves.is_empty() {
            String::new()
        } else {
            format!(" pv {}", moves(&line.moves))
        };
        format!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} \
             nodes {nodes} nps {speed} hashfull {hash_full}{hits} time {time}{pv}"
        )
    });
    lines.collect()
}

fn score(score: Score) -> String {
    match score {
        Score::Win(plies) => format!("mate {plies}"),
        Score::Loss(plies) => format!("mate -{plies}"),
        Score::Draw => "cp 0".into(),
        Score::Estimate(centipawns) => format!("cp {centipawns}"),
    }
}

fn moves(moves: &[Move], notation: Notation) -> String {
    moves.iter().map(|&mv| notation.text(mv).to_string()).collect::<Vec<_>>().join(" ")
}
