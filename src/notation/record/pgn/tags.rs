//! What a game's tags say: its rules, its start, its headers and why it ended.

use crate::notation::record::error::{Fault, RecordError};
use crate::notation::record::kif::Additions;
use crate::notation::record::tree::Record;
use crate::notation::record::verdict::Reason;
use crate::notation::sfen::SfenError;
use crate::notation::{GameTextError, Letters, SetupText, fen, is_name_of};
use crate::position::Game;
use crate::types::Color;
use crate::variant::Variant;
use crate::variant::definition::stored;

/// With its number after it, the name of the tag for a line of a user's definition.
const RULES: &str = "RaionRules";

/// Each tag that KIF has a key for, and that key.
const KEYS: [(&str, &str); 4] =
    [("Event", "棋戦"), ("Site", "場所"), ("Date", "対局日"), ("TimeControl", "持ち時間")];

/// What a record holds in other ways than as a header.
const RESTATED: [&str; 6] = ["Variant", "SetUp", "FEN", "Result", "Termination", "PlyCount"];

/// The names and values of the tags that define a user's game.
pub fn rules_tags(variant: Variant) -> Vec<(String, String)> {
    let definition = stored::write(variant).filter(|_| !variant.is_built_in()).unwrap_or_default();
    let tag = |(number, line): (u32, &str)| (format!("{RULES}{number}"), line.to_owned());
    (1..).zip(definition.lines()).map(tag).collect()
}

/// Each tag's line, name and value.
#[derive(Default)]
pub struct Tags(pub Vec<(usize, String, String)>);

impl Tags {
    /// A tag's line and its value, unless that is a placeholder.
    pub fn get(&self, wanted: &str) -> Option<(usize, &str)> {
        let (line, _, value) =
            self.0.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(wanted))?;
        is_known(value).then_some((*line, value.trim()))
    }

    /// The start of the game that begins in `line`. `variant` overrules the tags.
    pub fn start(&self, line: usize, variant: Option<Variant>) -> Result<Game, RecordError> {
        let named = self.named_game()?;
        let Some((line, text)) = self.get("FEN") else {
            let (line, name) = self.get("Variant").unwrap_or((line, "chess"));
            let own = named.or(variant).ok_or_else(|| Fault::UnknownStart(name.into()).at(line))?;
            let start = SetupText::of(&Game::new(own).setup(), Letters::Own);
            return begin(&start, variant.unwrap_or(own)).map_err(|fault| fault.at(line));
        };
        let game = variant.or(named);
        let start = fen::parse(text, game.map(|it| it.rules().geometry));
        let start =
            start.map_err(|it| Fault::from(GameTextError::from(SfenError::from(it))).at(line))?;
        let game = match (game, self.get("Variant")) {
            (Some(game), _) => game,
            // XBoard names a game by its board, as in `5x5+5_shogi`.
            (None, Some((line, name))) if !name.ends_with("shogi") || !name.contains('+') => {
                return Err(Fault::OtherGame(name.into()).at(line));
            }
            (None, _) => start.likely_variant().unwrap_or_default(),
        };
        begin(&start, game).map_err(|fault| fault.at(line))
    }

    pub fn add_headers(&self, record: &mut Record) {
        for (_, name, value) in self.0.iter().filter(|(_, _, value)| is_known(value)) {
            match (name.as_str(), KEYS.iter().find(|(own, _)| own == name)) {
                ("White", _) => record.set_name(Color::First, value),
                ("Black", _) => record.set_name(Color::Second, value),
                ("Date", Some((_, key))) => record.set_header(key, &value.replace('.', "/")),
                (_, Some((_, key))) => record.set_header(key, value),
                (name, None) if RESTATED.contains(&name) || name.starts_with(RULES) => {}
                (name, None) => record.headers.push((name.into(), value.clone())),
            }
        }
    }

    /// Why the game ended, if that was off the board.
    pub fn termination(&self) -> Option<Reason> {
        Some(match self.get("Termination")?.1.to_ascii_lowercase().as_str() {
            "time forfeit" => Reason::Time,
            "rules infraction" | "illegal move" => Reason::IllegalMove,
            "abandoned" | "stalled connection" => Reason::Forfeit,
            "adjudication" => Reason::Adjudication,
            _ => return None,
        })
    }

    /// Whether they name a program that writes moves as Fairy-Stockfish does.
    pub fn are_of_fairy_stockfish(&self) -> bool {
        let values = ["Event", "Site"].into_iter().filter_map(|name| self.get(name));
        let mut values = values.map(|(_, value)| value.to_ascii_lowercase());
        values.any(|value| value.contains("pychess") || value.contains("fairyground"))
    }

    fn named_game(&self) -> Result<Option<Variant>, RecordError> {
        let rules = self.0.iter().filter(|(_, name, _)| name.starts_with(RULES));
        let definition = rules.map(|(line, _, value)| (*line, value.as_str())).collect();
        let name = self.get("Variant").unwrap_or_default().1;
        let built_in = || Variant::built_in().find(|&game| is_name_of(game, name));
        Ok(Additions { definition, ..Additions::default() }.game()?.or_else(built_in))
    }
}

/// PGN writes what is unknown as `?`, `????.??.??` or `-`.
fn is_known(value: &str) -> bool {
    value.contains(|it| !"?.- ".contains(it))
}

fn begin(start: &SetupText, variant: Variant) -> Result<Game, Fault> {
    Ok(Game::from_setup(&start.resolve(variant)?.0)?)
}
