//! What a board asks, so that it needs no rules. `src/web/engine/questions.ts` describes each.

use std::cell::RefCell;
use std::error::Error;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::answers::{JudgementJson, PositionJson};
use super::game::{Answer, GameJson, built_in};
use super::records::{self, RecordJson};
use super::tree::TreeJson;
use crate::engine::tables::is_solved_at_first_use;
use crate::notation::json::{FaceId, RulesJson, SetupJson};
use crate::notation::{Excerpt, MoveText};
use crate::position::{Game, Setup};
use crate::tutor::{Puzzle, Tutor};
use crate::types::{ByColor, Piece};
use crate::variant::Variant;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Question {
    Games {},
    Position { game: GameJson },
    Sfen { variant: String, setup: SetupJson },
    ReadRecord { bytes: Vec<u8>, variant: Option<String> },
    WriteRecord { record: RecordJson, file_name: String },
    ReadTrees { bytes: Vec<u8>, variant: Option<String> },
    WriteTrees { trees: Vec<TreeJson>, file_name: String },
    Judge { game: GameJson },
    Puzzle { variant: String, solved: u32, seed: f64 },
    Attempt { puzzle: PuzzleJson, r#move: String },
}

/// `{"Ok": answer}` or `{"Err": cause}`.
pub fn answer(question: &str, tutor: &RefCell<Tutor>) -> String {
    json!(try_answer(question, tutor).map_err(|cause| cause.to_string())).to_string()
}

fn try_answer(question: &str, tutor: &RefCell<Tutor>) -> Answer<Value> {
    Ok(match serde_json::from_str(question)? {
        Question::Games {} => {
            let describe = |variant| RulesJson::of(variant, is_solved_at_first_use(variant));
            json!(Variant::built_in().map(describe).collect::<Vec<_>>())
        }
        Question::Position { game } => json!(PositionJson::of(&game.resolve()?)),
        Question::Sfen { variant, setup } => json!(set_up(built_in(&variant)?, setup)?.sfen()),
        Question::ReadRecord { bytes, variant } => {
            json!(records::read_first(&bytes, variant.as_deref().map(built_in).transpose()?)?)
        }
        Question::WriteRecord { record, file_name } => {
            json!(record.resolve()?.to_bytes(file_name)?)
        }
        Question::ReadTrees { bytes, variant } => {
            json!(records::read_all(&bytes, variant.as_deref().map(built_in).transpose()?)?)
        }
        Question::WriteTrees { trees, file_name } => json!(records::write_all(trees, &file_name)?),
        Question::Judge { game } => {
            let lesson = tutor.borrow_mut().judge(&game.resolve()?);
            json!(JudgementJson::of(&lesson.ok_or("the game has no move to judge")?))
        }
        Question::Puzzle { variant, solved, seed } => {
            let puzzle = tutor.borrow_mut().compose(built_in(&variant)?, solved, seed.to_bits());
            json!(PuzzleJson::of(&puzzle.ok_or("no puzzle was found with this seed")?))
        }
        Question::Attempt { puzzle, r#move } => {
            let puzzle = puzzle.resolve()?;
            let next = tutor.borrow_mut().attempt(&puzzle, puzzle.game.parse_move(&r#move)?);
            json!(next.as_ref().map(PuzzleJson::of))
        }
    })
}

fn set_up(variant: Variant, SetupJson { turn, pieces, hands }: SetupJson) -> Answer<Game> {
    let (rules, mut setup) = (variant.rules(), Setup { turn, ..Setup::empty(variant) });
    let kind = |face: &FaceId| {
        let mut kinds = rules.pieces.iter().map(|(kind, _)| kind);
        let kind = kinds.find(|&kind| FaceId::of(variant.names(), kind) == *face);
        kind.ok_or_else(|| format!("{variant} has no piece {}", Excerpt::new(&face.0)))
    };
    for placed in pieces {
        let square = rules.geometry.square(placed.square.0.parse()?);
        let square =
            square.ok_or_else(|| format!("{variant} has no square {}", placed.square.0))?;
        setup.cells[square.index()] = Some(Piece::new(placed.side, kind(&placed.face)?));
    }
    for (hand, held) in setup.hands.0.iter_mut().zip(ByColor::from(hands).0) {
        for held in held {
            let kind = kind(&held.face)?;
            if !rules.drops(kind) {
                return Err(format!("a {} cannot be in a hand", variant.names().piece(kind)).into());
            }
            hand.add(kind, held.count);
        }
    }
    Ok(Game::from_setup(&setup)?)
}

/// The player to move in `game` wins by force.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Puzzle"))]
pub struct PuzzleJson {
    game: GameJson,
    /// In USI, with the longest defence. Its first move is the hint, and half its length, rounded
    /// up, the task.
    solution: Vec<String>,
}

impl PuzzleJson {
    fn of(Puzzle { game, solution }: &Puzzle) -> Self {
        let solution = solution.iter().map(|&mv| game.format_move(mv)).collect();
        Self { game: GameJson::of(game), solution }
    }

    fn resolve(self) -> Answer<Puzzle> {
        let game = self.game.resolve()?;
        let (mut position, mut solution) = (*game.position(), Vec::new());
        for text in self.solution {
            let mv = MoveText::parse(&text)?.resolve(&position)?;
            position = position.after(mv);
            solution.push(mv);
        }
        Ok(Puzzle { game, solution })
    }
}
