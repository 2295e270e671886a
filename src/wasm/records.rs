//! Records, to and from a board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::game::GameJson;
use super::tree::TreeJson;
use super::variant::{Answer, VariantJson};
use crate::notation::Variants;
use crate::notation::json::{ByColorJson, VerdictJson};
use crate::notation::record::{self, Record, RecordError, RecordFile};
use crate::types::{ByColor, Color};

/// The main line of a record. Names and comments are anybody's text.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GameRecord"))]
pub struct RecordJson {
    game: GameJson,
    names: ByColorJson<String>,
    verdict: Option<VerdictJson>,
    /// By the number of moves before the comment.
    comments: BTreeMap<usize, String>,
    /// All of the record. Where the fields above differ from it they overrule it, and the line
    /// that they leave becomes a variation.
    #[cfg_attr(feature = "typescript", ts(optional))]
    tree: Option<TreeJson>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FirstRecord {
    #[serde(flatten)]
    record: RecordJson,
    further_games: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RecordFile"))]
pub struct RecordFileJson {
    bytes: Vec<u8>,
    /// What the format could not hold, in English: `variations`, `times`, `bookmarks` and so on.
    omissions: Vec<String>,
}

impl RecordJson {
    fn of(record: &Record) -> Self {
        let comment = |plies| Some((plies, record.comment(plies)?.to_owned()));
        Self {
            game: GameJson::of(record.game()),
            names: ByColorJson::new(|color| record.name(color).to_owned()),
            verdict: record.verdict().map(VerdictJson::of),
            comments: (0..=record.game().moves().len()).filter_map(comment).collect(),
            tree: Some(TreeJson::of(record)),
        }
    }

    /// Where the other fields differ from the tree, they have been edited, and overrule it.
    pub fn resolve(self, loaded: &Variants) -> Answer<Record> {
        let game = self.game.resolve(loaded)?;
        let verdict = self.verdict.as_ref().map(VerdictJson::resolve).transpose()?;
        let mut record = Record::without_end(game.restarted());
        match self.tree {
            Some(tree) if tree.start(loaded)? == *record.game() => record = tree.resolve(loaded)?,
            Some(tree) => *record.headers_mut() = tree.headers,
            None => {}
        }
        // The last comment includes that on the end, which stays there if the game now goes on.
        let old = Self::comments_by_node(&record);
        record.set_main_line(game.moves(), verdict.or(game.outcome().map(Into::into)));
        for (plies, (now_at, now)) in Self::comments_by_node(&record).into_iter().enumerate() {
            let comment = self.comments.get(&plies).map(String::as_str);
            let was = old.get(plies).filter(|(node, _)| *node == now_at);
            let is_unedited = was.is_some_and(|(_, was)| was.as_deref() == comment);
            if !is_unedited && now.as_deref() != comment {
                record.set_comment(plies, comment);
            }
        }
        let names = ByColor::from(self.names);
        for color in Color::ALL {
            if record.name(color) != names[color] {
                record.set_name(color, &names[color]);
            }
        }
        Ok(record)
    }

    fn comments_by_node(record: &Record) -> Vec<(record::NodeId, Option<String>)> {
        let comment = |plies| (record.main_line()[plies], record.comment(plies).map(Into::into));
        (0..=record.game().moves().len()).map(comment).collect()
    }
}

/// A file or pasted text, and the game that serves where it fits and names no other.
#[derive(Deserialize)]
pub struct Pasted {
    bytes: Vec<u8>,
    variant: Option<String>,
    definition: Option<String>,
}

impl Pasted {
    /// The first game, and how many follow it.
    pub fn first(self, loaded: &Variants) -> Answer<FirstRecord> {
        let mut games = self.read(loaded)?.into_iter();
        let record = RecordJson::of(&games.next().ok_or(RecordError::Empty)??);
        Ok(FirstRecord { record, further_games: games.len() })
    }

    pub fn all(self, loaded: &Variants) -> Answer<Vec<TreeJson>> {
        self.read(loaded)?.into_iter().map(|game| Ok(TreeJson::of(&game?))).collect()
    }

    fn read(self, loaded: &Variants) -> Answer<Vec<Result<Record, RecordError>>> {
        let Self { bytes, variant, definition } = self;
        let likely = variant.map(|variant| VariantJson { variant, definition }.resolve(loaded));
        Ok(record::parse_pasted(&record::decode(&bytes)?, likely.transpose()?, loaded))
    }
}

pub fn write_all(trees: Vec<TreeJson>, name: &str, loaded: &Variants) -> Answer<RecordFileJson> {
    let records = trees.into_iter().map(|tree| tree.resolve(loaded));
    let RecordFile { bytes, omissions } =
        RecordFile::new(&records.collect::<Answer<Vec<_>>>()?, name)?;
    Ok(RecordFileJson { bytes, omissions: omissions.iter().map(ToString::to_string).collect() })
}
