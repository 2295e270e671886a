//! A solution for scripts.

use serde::Serialize;

use super::Solution;
use crate::search::mate::MateAnswer;
use crate::search::mate::composed::{Composed, Flaw, FlawKind};
use crate::types::Move;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document {
    format: &'static str,
    version: u32,
    variant: String,
    sfen: String,
    given: String,
    exact: bool,
    result: &'static str,
    moves: Vec<String>,
    composer: Option<ComposerJson>,
}

#[derive(Serialize)]
struct ComposerJson {
    moves: Vec<String>,
    left_over: String,
    other_solutions: Vec<OtherSolutionJson>,
    all_checks_tried: bool,
    record: Option<RecordJson>,
}

#[derive(Serialize)]
struct OtherSolutionJson {
    number: usize,
    r#move: String,
}

#[derive(Serialize)]
struct RecordJson {
    moves: Vec<String>,
    parts_at: Option<usize>,
    flaw: Option<FlawJson>,
}

#[derive(Serialize)]
struct FlawJson {
    number: usize,
    kind: &'static str,
    right: Option<String>,
}

impl Solution<'_> {
    pub fn to_json(&self) -> String {
        let problem = self.problem;
        let document = Document {
            format: "raion-mate",
            version: VERSION,
            variant: problem.game.variant().to_string(),
            sfen: problem.game.sfen(),
            given: problem.letters_of(problem.given, !problem.attacker),
            exact: self.is_exact,
            result: match self.answer {
                MateAnswer::Mate(_) => "mate",
                MateAnswer::NoMate => "nomate",
                MateAnswer::Unknown => "unknown",
            },
            moves: self.texts(self.line()),
            composer: self.composed.as_ref().map(|composed| self.composer(composed)),
        };
        serde_json::to_string(&document).expect("every key is a string")
    }

    fn composer(&self, composed: &Composed) -> ComposerJson {
        let (problem, others) = (self.problem, &composed.other_solutions);
        let text = |mv| problem.game.format_move(mv);
        let other = |&(ply, mv)| OtherSolutionJson { number: ply + 1, r#move: text(mv) };
        let flaw = |Flaw { ply, kind, right }| FlawJson {
            number: ply + 1,
            kind: name(kind),
            right: right.map(text),
        };
        ComposerJson {
            moves: self.texts(&composed.line),
            left_over: problem.letters_of(composed.left_over, problem.attacker),
            other_solutions: others.moves.iter().map(other).collect(),
            all_checks_tried: others.is_complete,
            record: (!problem.claimed.is_empty()).then(|| RecordJson {
                moves: self.texts(&problem.claimed),
                parts_at: problem.parting(&composed.line).map(|ply| ply + 1),
                flaw: composed.flaw.map(flaw),
            }),
        }
    }

    fn texts(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.problem.game.format_move(mv)).collect()
    }
}

fn name(kind: FlawKind) -> &'static str {
    match kind {
        FlawKind::NoCheck => "no-check",
        FlawKind::NoMate => "no-mate",
        FlawKind::Unproven => "unproven",
        FlawKind::SlowerMate => "slower-mate",
        FlawKind::Futile => "futile",
        FlawKind::ShorterDefence => "shorter-defence",
        FlawKind::Unfinished => "unfinished",
    }
}
