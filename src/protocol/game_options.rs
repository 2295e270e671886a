//! How USI and UCI choose a game: its option, `VariantPath`, and Fairy-Stockfish's `load`.

use super::usi::command::parse_option;
use super::western::names_variant_option;
use super::{Catalog, split_word};
use crate::engine::{Domain, Setting};
use crate::notation::{Excerpt, LineError, VariantError, Variants};
use crate::session::{Event, Request};
use crate::variant::Variant;

const AUTO: &str = "auto";

pub struct GameOptions {
    pub catalog: Catalog,
    option: &'static str,
    /// Whether the positions may choose the game.
    has_auto: bool,
    /// The last game that was named and is known.
    variant: Variant,
    document: Option<Document>,
}

/// The lines after `load <<END`, while they arrive.
struct Document {
    end: String,
    text: String,
}

impl GameOptions {
    pub fn usi(catalog: Catalog) -> Self {
        let variant = catalog.default_variant().unwrap_or_default();
        Self { catalog, option: "USI_Variant", has_auto: true, variant, document: None }
    }

    pub fn uci(catalog: Catalog, requests: &mut Vec<Request>) -> Self {
        let mut options = Self { option: "UCI_Variant", has_auto: false, ..Self::usi(catalog) };
        requests.push(options.choose(options.variant.name()));
        options
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn is_loading(&self) -> bool {
        self.document.is_some()
    }

    /// The session's `settings`, after those of the game.
    pub fn settings(&self, settings: Vec<Setting>) -> Vec<Setting> {
        let auto = self.has_auto.then_some(AUTO);
        let choices: Vec<_> = auto.into_iter().chain(self.catalog.names()).collect();
        let default = self.catalog.default_variant().map_or(choices[0], Variant::name);
        let domain = Domain::Combo { default, choices };
        let own = [Setting { name: self.option, aliases: &[], domain }, Catalog::path_setting()];
        own.into_iter().chain(settings).collect()
    }

    /// What `line` asks for, if it is about the games.
    pub fn read(&mut self, line: Result<&str, &LineError>) -> Option<Vec<Request>> {
        if let Some(document) = self.document.take() {
            return Some(self.continue_document(document, line));
        }
        Some(match split_word(line.ok()?) {
            ("load", argument) => match argument.strip_prefix("<<") {
                None => self.reload(|catalog| catalog.load(argument)),
                Some(end) => self.begin_document(end.trim()),
            },
            ("setoption", arguments) => match parse_option(arguments) {
                Request::SetOption { name, value } if names_variant_option(&name) => {
                    vec![self.choose(&value)]
                }
                Request::SetOption { name, value } if Catalog::path_setting().answers_to(&name) => {
                    self.reload(|catalog| catalog.load(&value))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn choose(&mut self, name: &str) -> Request {
        if self.has_auto && name.eq_ignore_ascii_case(AUTO) {
            self.catalog.choose_none();
            return Request::Variant(None);
        }
        let reason = match self.catalog.choose(name) {
            Ok(variant) => {
                self.variant = variant;
                return Request::Variant(Some(variant));
            }
            // lishogi's name. To the clients of UCI it means chess.
            Err(VariantError::Unknown(_)) if self.has_auto && name == "standard" => {
                return self.choose(Variant::Shogi.name());
            }
            Err(VariantError::Unknown(names)) if self.has_auto => {
                format!("choose from {AUTO}, {}", names.join(", "))
            }
            Err(fault) => fault.to_string(),
        };
        Request::UnknownGame(format!("{} cannot be {}: {reason}", self.option, Excerpt::new(name)))
    }

    /// The chosen name is looked up again, so the two options may come in either order.
    fn reload(&mut self, load: impl FnOnce(&mut Catalog) -> Result<(), String>) -> Vec<Request> {
        let before = self.catalog.choice();
        let fault = load(&mut self.catalog).err();
        match (self.catalog.choice().filter(|now| Some(now) != before.as_ref()), fault) {
            (Some((_, Err(_))), Some(fault)) => vec![Request::UnknownGame(fault)],
            (changed, fault) => {
                let fault = fault.map(|fault| Request::Echo(Event::Fault(fault)));
                fault.into_iter().chain(changed.map(|(name, _)| self.choose(&name))).collect()
            }
        }
    }

    fn begin_document(&mut self, end: &str) -> Vec<Request> {
        if end.is_empty() {
            return vec![Request::Echo(Event::Fault("load: expected a word after <<".into()))];
        }
        self.document = Some(Document { end: end.into(), text: String::new() });
        Vec::new()
    }

    fn continue_document(
        &mut self,
        mut document: Document,
        line: Result<&str, &LineError>,
    ) -> Vec<Request> {
        if line.is_ok_and(|line| line == document.end) {
            return self.reload(|catalog| catalog.load_text(&document.text));
        }
        if document.text.len() <= Variants::MAX_BYTES {
            // The mark spoils any line but a comment.
            let mark = if line.is_ok() { "" } else { "\u{fffd}" };
            document.text.extend([line.unwrap_or_else(LineError::head), mark, "\n"]);
        }
        self.document = Some(document);
        Vec::new()
    }
}
