//! A position and a lesson, as a board is told them.

use serde_json::{Value, json};

use super::game::VerdictJson;
use crate::notation::json::{MoveJson, Scene, face_id};
use crate::position::{Game, Position};
use crate::tutor::mark::{Mark, height};
use crate::tutor::{Choice, Harm, Lesson};
use crate::types::{Move, Score};
use crate::variant::Rules;

pub fn position(game: &Game) -> Value {
    let (position, outcome) = (game.position(), game.outcome());
    let legal = game.legal_moves().into_iter().filter(|_| outcome.is_none());
    json!({
        "start": Scene::of(game.start()),
        "steps": steps(*game.start(), game.moves()),
        "sfen": game.sfen(),
        "legal": legal.map(|mv| MoveJson::of(position, mv)).collect::<Vec<_>>(),
        "verdict": outcome.map(|outcome| VerdictJson::of(outcome.into())),
        "canDeclare": outcome.is_none() && position.can_declare(),
    })
}

pub fn lesson(Lesson { judgement, is_exact, harm: fault }: &Lesson) -> Value {
    let (before, best, played) = (&judgement.before, judgement.best, judgement.played);
    let choice =
        |Choice { mv, value }| json!({ "move": MoveJson::of(before, mv), "value": score(value) });
    json!({
        "value": score(played.value),
        "heights": ([best, played].map(|choice| height(choice.value, before.turn()))),
        "isExact": is_exact,
        "mark": judgement.mark().map(Mark::symbol),
        "best": (best.mv != played.mv).then(|| choice(best)),
        "harm": fault.map(|fault| harm(before.rules(), fault)),
        "punishment": steps(before.after(played.mv), &judgement.refutation),
    })
}

/// Each move, with the scene after it.
fn steps(mut position: Position, moves: &[Move]) -> Vec<Value> {
    let step = |&mv| {
        let played = MoveJson::of(&position, mv);
        position = position.after(mv);
        json!({ "move": played, "scene": Scene::of(&position) })
    };
    moves.iter().map(step).collect()
}

fn score(score: Score) -> Value {
    match score {
        Score::Win(plies) => json!({ "kind": "win", "plies": plies }),
        Score::Loss(plies) => json!({ "kind": "loss", "plies": plies }),
        Score::Draw => json!({ "kind": "draw" }),
        Score::Estimate(centipawns) => json!({ "kind": "estimate", "centipawns": centipawns }),
    }
}

fn harm(rules: &Rules, harm: Harm) -> Value {
    match harm {
        Harm::Ends(ending) => json!({ "kind": "ends", "reason": ending.to_string() }),
        Harm::Loses(moves) => json!({ "kind": "loses", "moves": moves }),
        Harm::MissesWin(moves) => json!({ "kind": "missesWin", "moves": moves }),
        Harm::DropsPiece(kind) => json!({ "kind": "dropsPiece", "face": face_id(rules, kind) }),
        Harm::Levels => json!({ "kind": "levels" }),
        Harm::Slips => json!({ "kind": "slips" }),
    }
}
