//! The lines that XBoard is sent.

use std::fmt::Display;

use crate::engine::{Domain, Setting};
use crate::notation::Excerpt;
use crate::position::{Game, Outcome};
use crate::protocol::western::{self, NO_DECLARATION};
use crate::protocol::{Catalog, NAME};
use crate::search::Report;
use crate::types::{Color, Move, Score};

const FEATURES: &str = "feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 highlight=1 \
                        memory=1 smp=1 debug=1 colors=0 draw=1 name=0 nps=0 sigint=0 sigterm=0";

/// Options for which XBoard has commands of its own; the alphabet, which `setup` fixes; and the
/// endings, which Raion claims itself.
const UNOFFERED: [&str; 5] = ["USI_Hash", "USI_Ponder", "Threads", "Letters", "Endings"];

pub fn features(settings: Vec<Setting>, catalog: &Catalog) -> Vec<String> {
    let head = [format!("feature myname=\"{NAME}\" {}", variants(catalog)), FEATURES.into()];
    let settings = [Catalog::path_setting()].into_iter().chain(settings);
    let offered = settings.filter(|setting| !UNOFFERED.contains(&setting.name));
    let options = offered.map(|setting| option(&setting));
    head.into_iter().chain(options).chain(["feature done=1".into()]).collect()
}

/// XBoard plays the first variant of the list if it is asked for none.
pub fn variants(catalog: &Catalog) -> String {
    let (mut names, default) = (catalog.names(), catalog.default_variant().unwrap_or_default());
    names.sort_by_key(|&name| name != default.name());
    format!("variants=\"{}\"", names.join(","))
}

fn option(setting: &Setting) -> String {
    let domain = match &setting.domain {
        Domain::Check { default } => format!("check {}", u8::from(*default)),
        Domain::Spin { default, min, max } => format!("spin {default} {min} {max}"),
        Domain::File { default } => format!("file {default}"),
        Domain::Directory => "path ".into(),
        Domain::Combo { default, choices } => {
            let default = if setting.name == NO_DECLARATION.0 { NO_DECLARATION.1 } else { default };
            let mark =
                |&choice: &&str| format!("{}{choice}", if choice == default { "*" } else { "" });
            format!("combo {}", choices.iter().map(mark).collect::<Vec<_>>().join(" /// "))
        }
    };
    format!("feature option=\"{} -{domain}\"", setting.name)
}

/// A line of thinking output for each line of play. A pondered one starts with the `expected` move.
pub fn thinking(
    report: &Report,
    expected: Option<Move>,
    write: impl Fn(&[Move]) -> String,
) -> Vec<String> {
    let (depth, time, nodes) = (report.depth, centiseconds(report), report.nodes);
    let lines = report.lines.iter().map(|line| {
        let play = write(&[expected.as_slice(), &line.moves].concat());
        format!("{depth} {} {time} {nodes} {play}", score(line.score)).trim_end().into()
    });
    lines.collect()
}

/// The answer to `.` during analysis.
pub fn status(report: &Report, game: &Game) -> String {
    let (time, moves) = (centiseconds(report), game.legal_moves().len());
    format!("stat01: {time} {} {} 0 {moves}", report.nodes, report.depth)
}

fn centiseconds(report: &Report) -> u128 {
    report.elapsed.as_millis() / 10
}

fn score(score: Score) -> i32 {
    const MATE: i32 = 100_000;
    match score {
        Score::Win(plies) => MATE + i32::from(plies.div_ceil(2)),
        Score::Loss(plies) => -MATE - i32::from(plies.div_ceil(2)),
        Score::Draw => 0,
        Score::Estimate(centipawns) => centipawns,
    }
}

/// The claim that ends `game`, if it is over.
pub fn claim(game: &Game) -> Option<String> {
    let Outcome { winner, ending } = game.outcome()?;
    Some(result(winner, ending))
}

pub fn result(winner: Option<Color>, reason: impl Display) -> String {
    format!("{} {{{reason}}}", western::result(winner))
}

pub fn error(reason: impl Display, line: &str) -> String {
    format!("Error ({reason}): {}", echo(line))
}

pub fn illegal_move(reason: impl Display, text: &str) -> String {
    format!("Illegal move ({reason}): {}", echo(text))
}

pub fn illegal_position(reason: &str) -> String {
    format!("tellusererror Illegal position: {reason}")
}

/// XBoard expects its own words back without quotation marks.
fn echo(text: &str) -> String {
    let quoted = Excerpt::new(text).to_string();
    quoted[1..quoted.len() - 1].into()
}
