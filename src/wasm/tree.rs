//! A record's whole tree as JSON. Its nodes are a flat list, so that no depth takes any stack.

use std::collections::HashMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::game::GameJson;
use super::variant::{Answer, VariantJson};
use crate::notation::json::{MoveJson, VerdictJson};
use crate::notation::record::{self, End, MAX_MOVES, Notes, Point, Record, Step};
use crate::notation::{Excerpt, MoveText, Variants};
use crate::position::Game;

/// A record with its variations. All its text is anybody's.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RecordTree"))]
pub struct TreeJson {
    #[serde(flatten)]
    variant: VariantJson,
    /// An SFEN, or `null` for the game's own start.
    start: Option<String>,
    /// Keys and values in the order of the file, by KIF's keys: `先手` and `後手` are the players,
    /// or `下手` and `上手` with a handicap.
    #[serde(default)]
    pub headers: Vec<(String, String)>,
    /// The start comes first, and each node after its parent. A node's first child goes on with its
    /// line, and the others are variations.
    nodes: Vec<NodeJson>,
}

/// Every node but the start has exactly one of `move`, `unplayed` and `end`.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RecordNode", optional_fields))]
#[serde(default)]
struct NodeJson {
    /// An index into `nodes`, or `null` for the start.
    #[cfg_attr(feature = "typescript", ts(optional = false))]
    parent: Option<usize>,
    /// In USI.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    /// An illegal move, or a move after one, as in KIF: `▲３五歩(33)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    unplayed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<EndJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<String>,
    /// Lines that programs do not show: `#` in KIF, and `'` in CSA.
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>"))]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    /// What the move or the end took.
    #[serde(skip_serializing_if = "Option::is_none")]
    milliseconds: Option<u64>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "End"))]
struct EndJson {
    /// `null` if play only stopped.
    verdict: Option<VerdictJson>,
    /// The file's word, where that is not the usual one for the verdict.
    #[cfg_attr(feature = "typescript", ts(optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    word: Option<String>,
}

impl TreeJson {
    pub fn of(record: &Record) -> Self {
        let indices: HashMap<_, _> = record.nodes().zip(0..).collect();
        let node = |node| NodeJson {
            parent: record.parent(node).map(|parent| indices[&parent]),
            ..NodeJson::of(record.step(node), record.notes(node), record.game())
        };
        let GameJson { variant, start, .. } = GameJson::of(record.game());
        let (headers, nodes) = (record.headers().to_vec(), record.nodes().map(node).collect());
        Self { variant, start, headers, nodes }
    }

    /// The game before its first move.
    pub fn start(&self, loaded: &Variants) -> Answer<Game> {
        GameJson { variant: self.variant.clone(), start: self.start.clone(), moves: Vec::new() }
            .resolve(loaded)
    }

    pub fn resolve(self, loaded: &Variants) -> Answer<Record> {
        let mut record = Record::without_end(self.start(loaded)?);
        let steps = self.steps(record.game())?;
        *record.headers_mut() = self.headers;
        let mut ids = Vec::with_capacity(steps.len());
        for (node, (_, step)) in self.nodes.into_iter().zip(steps) {
            let NodeJson { parent, comment, bookmarks, remarks, milliseconds, .. } = node;
            let root = record.root();
            let id = parent.map_or(root, |parent| record.push(ids[parent], step));
            let time = milliseconds.map(Duration::from_millis);
            *record.notes_mut(id) = Notes { comment, bookmarks, remarks, time };
            ids.push(id);
        }
        // An illegal move may have come to stand in the main line.
        record.promote(record.root());
        Ok(record)
    }

    /// One for each node, if it has a move that can be played.
    pub fn moves(&self, loaded: &Variants) -> Answer<Vec<Option<MoveJson>>> {
        let describe = |(before, step): (Point, Step)| match step {
            Step::Move(mv) => Some(MoveJson::at(&before, mv)),
            _ => None,
        };
        Ok(self.steps(&self.start(loaded)?)?.into_iter().map(describe).collect())
    }

    /// Each node's step, with the point before it.
    fn steps(&self, start: &Game) -> Answer<Vec<(Point, Step)>> {
        let mut steps = Vec::<(Point, Step)>::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            steps.push(match node.parent.map(|parent| steps.get(parent)) {
                None if index == 0 => (Point::start(*start.start()), Step::Start),
                Some(Some((earlier, last))) if !matches!(last, Step::End(_)) => {
                    let before = earlier.after(last);
                    (before, node.step(&before).map_err(|why| format!("node {index}: {why}"))?)
                }
                _ => return Err(format!("node {index} needs an earlier parent, not an end").into()),
            });
        }
        Ok(steps)
    }
}

impl NodeJson {
    fn of(step: &Step, notes: &Notes, game: &Game) -> Self {
        let Notes { comment, bookmarks, remarks, time } = notes.clone();
        let milliseconds = time.map(|time| time.as_millis().min(1 << 53) as u64);
        let mut node = Self { comment, bookmarks, remarks, milliseconds, ..Self::default() };
        match step {
            Step::Start => {}
            Step::Move(mv) => node.r#move = Some(game.format_move(*mv)),
            Step::Unplayed(unplayed) => {
                node.unplayed = Some(record::write_unplayed(game.variant(), unplayed));
            }
            Step::End(End { verdict, word }) => {
                let verdict = verdict.map(VerdictJson::of);
                node.end = Some(EndJson { verdict, word: word.clone() });
            }
        }
        node
    }

    fn step(&self, before: &Point) -> Answer<Step> {
        Ok(match (&self.r#move, &self.unplayed, &self.end) {
            (None, None, Some(EndJson { verdict, word })) => {
                let verdict = verdict.as_ref().map(VerdictJson::resolve).transpose()?;
                Step::End(End { verdict, word: word.clone() })
            }
            _ if before.plies == MAX_MOVES => Err(format!("a game may have {MAX_MOVES} moves"))?,
            (Some(_), None, None) if !before.is_legal => Err("it follows an illegal move")?,
            (Some(text), None, None) => {
                let mv = MoveText::parse(text).and_then(|mv| mv.resolve(&before.position));
                Step::Move(mv.map_err(|why| format!("{} is illegal: {why}", Excerpt::new(text)))?)
            }
            (None, Some(text), None) => record::read_unplayed(text, before)
                .ok_or_else(|| format!("cannot read {} as a move of KIF", Excerpt::new(text)))?,
            _ => Err("it needs exactly one of move, unplayed and end")?,
        })
    }
}
