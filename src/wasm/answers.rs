//! A position and a lesson, as a board is told them.

use serde::Serialize;

use crate::notation::json::{FaceId, MoveJson, VerdictJson, View};
use crate::notation::record::{Point, Step};
use crate::position::Game;
use crate::tutor::mark::{Mark, height, is_losing};
use crate::tutor::{Choice, Harm, Lesson};
use crate::types::{Move, Score};
use crate::variant::Names;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Position"))]
#[serde(rename_all = "camelCase")]
pub struct PositionJson {
    start: View,
    /// One for each move of the game.
    steps: Vec<StepJson>,
    sfen: String,
    /// None once the game is over.
    legal: Vec<MoveJson>,
    verdict: Option<VerdictJson>,
    /// Whether the mover may declare a win.
    can_declare: bool,
}

impl PositionJson {
    pub fn of(game: &Game) -> Self {
        let (position, outcome) = (game.position(), game.outcome());
        let point = Point::within(game, game.moves().len());
        let legal = game.legal_moves().into_iter().filter(|_| outcome.is_none());
        Self {
            start: View::of(game.start()),
            steps: steps(Point::start(*game.start()), game.moves()),
            sfen: game.sfen(),
            legal: legal.map(|mv| MoveJson::at(&point, mv)).collect(),
            verdict: outcome.map(|outcome| VerdictJson::of(outcome.into())),
            can_declare: outcome.is_none() && position.can_declare(),
        }
    }
}

/// A move, and the position after it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Step"))]
struct StepJson {
    r#move: MoveJson,
    #[serde(rename = "scene")]
    view: View,
}

fn steps(mut point: Point, moves: &[Move]) -> Vec<StepJson> {
    let step = |&mv| {
        let played = MoveJson::at(&point, mv);
        point = point.after(&Step::Move(mv));
        StepJson { r#move: played, view: View::of(&point.position) }
    };
    moves.iter().map(step).collect()
}

/// What a move was worth to the player who made it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Judgement"))]
#[serde(rename_all = "camelCase")]
pub struct JudgementJson {
    value: ScoreJson,
    /// For a graph: from -1, lost for the first player, to 1. Before the move, and after it.
    heights: [f64; 2],
    /// Whether the values are a table's.
    is_exact: bool,
    /// Whether the move turns a game that was not lost into one that is.
    loses_game: bool,
    #[cfg_attr(feature = "typescript", ts(type = "Mark | null"))]
    mark: Option<&'static str>,
    /// A better move, if there is one.
    best: Option<ChoiceJson>,
    /// What a coach would say. `null` for a move that needs no word.
    harm: Option<HarmJson>,
    /// The best play after the move, from the reply on. It may be empty. Where `harm` tells of a
    /// loss, it goes to the end of the game.
    punishment: Vec<StepJson>,
    /// The win that `harm` says was missed, from the position before the move to the end.
    missed_win: Vec<StepJson>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Choice"))]
struct ChoiceJson {
    r#move: MoveJson,
    value: ScoreJson,
}

impl JudgementJson {
    /// Of the last move of `game`.
    pub fn of(Lesson { judgement, is_exact, harm, missed_win }: &Lesson, game: &Game) -> Self {
        let (before, best, played) = (&judgement.before, judgement.best, judgement.played);
        let point = Point::within(game, game.moves().len() - 1);
        let choice = |Choice { mv, value }| ChoiceJson {
            r#move: MoveJson::at(&point, mv),
            value: ScoreJson::of(value),
        };
        Self {
            value: ScoreJson::of(played.value),
            heights: [best, played].map(|choice| height(choice.value, before.turn())),
            is_exact: *is_exact,
            loses_game: judgement.changes_result() && is_losing(played.value),
            mark: judgement.mark().map(Mark::symbol),
            best: (best.mv != played.mv).then(|| choice(best)),
            harm: harm.map(|harm| HarmJson::of(before.names(), harm)),
            punishment: steps(point.after(&Step::Move(played.mv)), &judgement.refutation),
            missed_win: steps(point, missed_win),
        }
    }
}

/// `plies` counts both players' moves, up to and including the deciding one. An estimate of
/// 26,000 either way is a table's win or loss that has no distance.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Value"))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ScoreJson {
    Win { plies: u16 },
    Loss { plies: u16 },
    Draw,
    Estimate { centipawns: i32 },
}

impl ScoreJson {
    pub fn of(score: Score) -> Self {
        match score {
            Score::Win(plies) => Self::Win { plies },
            Score::Loss(plies) => Self::Loss { plies },
            Score::Draw => Self::Draw,
            Score::Estimate(centipawns) => Self::Estimate { centipawns },
        }
    }
}

// ts-rs drops the comments of variants, so these stand on the type.
/// Why a move throws the game away.
/// - `ends`: the move or else the reply ends the game, by `lion captured`, `try`, `checkmate` or a rarer rule.
/// - `loses`: the opponent wins by force with so many moves of its own. One move is a declaration.
/// - `missesWin`: the player had a win with so many moves of its own, and `best` starts it.
/// - `dropsPiece`: the reply takes this piece, and too little is had for it.
/// - `levels`: a won game is now level.
/// - `slips`: the opponent now has the better game, for no reason that is soon seen.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Harm"))]
#[serde(tag = "kind", rename_all = "camelCase")]
enum HarmJson {
    Ends {
        #[cfg_attr(feature = "typescript", ts(type = "Reason"))]
        reason: String,
    },
    Loses {
        moves: u16,
    },
    MissesWin {
        moves: u16,
    },
    DropsPiece {
        face: FaceId,
    },
    Levels,
    Slips,
}

impl HarmJson {
    fn of(names: &Names, harm: Harm) -> Self {
        match harm {
            Harm::Ends(ending) => Self::Ends { reason: ending.to_string() },
            Harm::Loses(moves) => Self::Loses { moves },
            Harm::MissesWin(moves) => Self::MissesWin { moves },
            Harm::DropsPiece(kind) => Self::DropsPiece { face: FaceId::of(names, kind) },
            Harm::Levels => Self::Levels,
            Harm::Slips => Self::Slips,
        }
    }
}
