//! What a board asks, so that it needs no rules. `src/web/engine/questions.ts` describes each.

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use super::answers::{JudgementJson, PositionJson};
use super::game::GameJson;
use super::handicaps::handicaps;
use super::puzzle::PuzzleJson;
use super::records::{self, Pasted, RecordJson};
use super::table::TableJson;
use super::tree::TreeJson;
use super::variant::{Answer, DefinitionFileJson, VariantJson, rules};
use crate::engine::tables::Tables;
use crate::notation::json::{FaceId, SetupJson};
use crate::notation::{Excerpt, Variants};
use crate::position::{Game, Setup};
use crate::tutor::{Tutor, puzzle_moves};
use crate::types::{ByColor, Piece};
use crate::variant::Variant;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Question {
    Games {},
    Rules(VariantJson),
    ReadGames {
        bytes: Vec<u8>,
    },
    Handicaps(VariantJson),
    Position {
        game: GameJson,
    },
    Sfen {
        #[serde(flatten)]
        variant: VariantJson,
        setup: SetupJson,
    },
    Table {
        game: GameJson,
    },
    ReadRecord(Pasted),
    WriteRecord {
        record: RecordJson,
        file_name: String,
    },
    ReadTrees(Pasted),
    WriteTrees {
        trees: Vec<TreeJson>,
        file_name: String,
    },
    Moves {
        tree: TreeJson,
    },
    Judge {
        game: GameJson,
    },
    Puzzle {
        #[serde(flatten)]
        variant: VariantJson,
        solved: u32,
        seed: f64,
        moves: Option<u16>,
        #[serde(default)]
        seen: Vec<String>,
    },
    Attempt {
        puzzle: PuzzleJson,
        r#move: String,
    },
}

/// The parts of the engine that the questions are put to.
pub struct Context<'a> {
    pub loaded: &'a Variants,
    pub tables: &'a Tables,
    pub tutor: &'a RefCell<Tutor>,
}

/// `{"Ok": answer}` or `{"Err": cause}`.
pub fn answer(question: &str, context: Context) -> String {
    json!(try_answer(question, context).map_err(|cause| cause.to_string())).to_string()
}

fn try_answer(question: &str, Context { loaded, tables, tutor }: Context) -> Answer<Value> {
    Ok(match serde_json::from_str(question)? {
        Question::Games {} => {
            let games = loaded.names().into_iter().filter_map(|name| loaded.get(name).ok());
            json!(games.map(rules).collect::<Vec<_>>())
        }
        Question::Rules(variant) => json!(rules(variant.resolve(loaded)?)),
        Question::ReadGames { bytes } => json!(DefinitionFileJson::read(&bytes)?),
        Question::Handicaps(variant) => json!(handicaps(variant.resolve(loaded)?)),
        Question::Position { game } => json!(PositionJson::of(&game.resolve(loaded)?)),
        Question::Sfen { variant, setup } => json!(set_up(variant.resolve(loaded)?, setup)?.sfen()),
        Question::Table { game } => json!(TableJson::of(game.resolve(loaded)?.position(), tables)),
        Question::ReadRecord(pasted) => json!(pasted.first(loaded)?),
        Question::WriteRecord { record, file_name } => {
            json!(record.resolve(loaded)?.to_bytes(file_name)?)
        }
        Question::ReadTrees(pasted) => json!(pasted.all(loaded)?),
        Question::WriteTrees { trees, file_name } => {
            json!(records::write_all(trees, &file_name, loaded)?)
        }
        Question::Moves { tree } => json!(tree.moves(loaded)?),
        Question::Judge { game } => {
            let game = game.resolve(loaded)?;
            let lesson = tutor.borrow_mut().judge(&game).ok_or("the game has no move to judge")?;
            json!(JudgementJson::of(&lesson, &game))
        }
        Question::Puzzle { variant, solved, seed, moves, seen } => {
            let (variant, moves) =
                (variant.resolve(loaded)?, moves.unwrap_or(puzzle_moves(solved)));
            let seen: Vec<_> =
                seen.iter().flat_map(|sfen| Game::from_sfen(variant, sfen)).collect();
            let puzzle = tutor.borrow_mut().compose(variant, moves, seed.to_bits(), &seen);
            json!(PuzzleJson::of(&puzzle.ok_or("no puzzle was found with this seed")?))
        }
        Question::Attempt { puzzle, r#move } => {
            let puzzle = puzzle.resolve(loaded)?;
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
