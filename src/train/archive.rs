//! Files of self-play games. Each line stands alone, so files can be joined, split and added to.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::seed::mix;
use crate::eval::network::Fingerprint;
use crate::notation::{
    Excerpt, GameText, GameTextError, LineError, Lines, VariantError, Variants, printable,
};
use crate::position::Game;
use crate::storage::{AppendError, Appender, Guard, Label, Output, OutputError, is_cut_short};
use crate::variant::Variant;
use crate::variant::definition::stored;

const FORMAT: &str = "raion-selfplay";
/// Version 2 adds a user's definition.
const VERSION: u64 = 2;

/// A line must hold the definition, and stay short enough to be read.
const MAX_DEFINITION_BYTES: usize = 128 << 10;

/// So many lines are read at a time, and shared out among the threads.
const BATCH_LINES: usize = 256;

/// Everything that determines a self-play game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameSpec {
    pub variant: Variant,
    /// The checksum of the network that played, or 0 for the derived evaluation.
    pub network: u32,
    pub nodes: u64,
    pub seed: u64,
    pub number: u64,
}

impl GameSpec {
    /// A hash that is the same in every run.
    pub fn key(self) -> u64 {
        let Self { variant, network, nodes, seed, number } = self;
        mix(&[variant.number().into(), network.into(), nodes, seed, number])
    }
}

/// A game, and what its player thought of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub spec: GameSpec,
    pub game: Game,
    /// The mover's value of each of the last moves. The moves before those were random.
    pub scores: Vec<i16>,
}

/// Two games that no one network can serve.
#[derive(Debug, Error)]
pub struct MixedRules(pub Variant, pub Variant);

impl fmt::Display for MixedRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(one, other) = self;
        if one.is_named(other.name()) {
            write!(f, "games under two definitions of {one}")?;
        } else {
            write!(f, "games of {one} and of {other}")?;
        }
        write!(f, " cannot be mixed, for a network is for one set of rules")
    }
}

#[derive(Debug, Error)]
#[error("{path:?}: {cause}")]
pub struct ArchiveError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Append(#[from] AppendError),
    #[error(transparent)]
    Mixed(#[from] MixedRules),
    #[error("it cannot hold the definition of {0}, which is longer than 128 KiB")]
    LongDefinition(Variant),
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
}

#[derive(Debug, Error)]
enum LineFault {
    #[error(transparent)]
    Text(#[from] LineError),
    #[error("it is not a self-play game")]
    Foreign,
    #[error("it has format version {0}, but this Raion reads versions up to {VERSION}")]
    Version(u64),
    #[error("{}", printable(&.0.to_string().replace(" at line 1 column ", " at column ")))]
    Json(#[from] serde_json::Error),
    #[error("{0} is not a game that can have a network")]
    Variant(Excerpt),
    #[error("its definition is refused: {0}")]
    Definition(VariantError),
    #[error(transparent)]
    Moves(#[from] GameTextError),
    #[error("it has more scores than moves")]
    Scores,
}

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    label: Label,
    variant: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    network: u32,
    nodes: u64,
    seed: u64,
    game: u64,
    moves: String,
    scores: Vec<i16>,
}

impl Line {
    fn new(ScoredGame { spec, game, scores }: &ScoredGame) -> Self {
        let moves: Vec<_> = game.moves().iter().map(|&mv| game.format_move(mv)).collect();
        let definition = spec.variant.users_definition();
        Self {
            label: Label::new(FORMAT, VERSION),
            variant: spec.variant.to_string(),
            definition: definition.and_then(|_| stored::write(spec.variant)),
            network: spec.network,
            nodes: spec.nodes,
            seed: spec.seed,
            game: spec.number,
            moves: moves.join(" "),
            scores: scores.clone(),
        }
    }

    /// `None` for a line that a kill cut short.
    fn parse(text: &str) -> Result<Option<Self>, LineFault> {
        // After a power cut, a line can end in zeros.
        let text = text.trim_end_matches('\0');
        let start = format!(r#"{{"format":"{FORMAT}""#);
        let starts_as_ours = text.bytes().zip(start.bytes()).all(|(one, other)| one == other);
        match serde_json::from_str::<Label>(text) {
            Err(_) if starts_as_ours && is_cut_short(text.as_bytes()) => Ok(None),
            Err(error) if starts_as_ours => Err(error.into()),
            Ok(Label { format, version }) if format == FORMAT => match version {
                1..=VERSION => Ok(Some(serde_json::from_str(text)?)),
                _ => Err(LineFault::Version(version)),
            },
            _ => Err(LineFault::Foreign),
        }
    }

    fn resolve(self, known: &KnownVariants) -> Result<ScoredGame, LineFault> {
        let Self { network, nodes, seed, game: number, scores, .. } = self;
        let key = (self.variant, self.definition);
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        let variant = match known.get(&key) {
            Some(&variant) => variant,
            None => {
                let variant = find_variant(&key.0, key.1.as_deref())?;
                *known.entry(key).or_insert(variant)
            }
        };
        drop(known);
        let (game, _) =
            GameText::parse(&format!("startpos moves {}", self.moves))?.resolve(variant)?;
        if scores.len() > game.moves().len() {
            return Err(LineFault::Scores);
        }
        Ok(ScoredGame { spec: GameSpec { variant, network, nodes, seed, number }, game, scores })
    }
}

/// By name and definition, so that a definition is read once and not for each line.
type KnownVariants = Mutex<HashMap<(String, Option<String>), Variant>>;

fn find_variant(name: &str, definition: Option<&str>) -> Result<Variant, LineFault> {
    let parse = |text| Variants::parse(&stored::read(text));
    let variants = definition.map(parse).transpose().map_err(VariantError::from);
    match variants.and_then(|variants| variants.unwrap_or_default().get(name)) {
        Ok(variant) if !variant.is_classic_3x4() || definition.is_some() => Ok(variant),
        Err(fault @ VariantError::Refused(_)) => Err(LineFault::Definition(fault)),
        _ => Err(LineFault::Variant(Excerpt::new(name))),
    }
}

/// Gives `on_game` each game of a file, even while the file is being written.
pub fn read(path: &Path, on_game: impl FnMut(ScoredGame)) -> Result<(), ArchiveError> {
    let read = File::open(path).map_err(Cause::Io).and_then(|file| read_games(&file, on_game));
    read.map(drop).map_err(|cause| ArchiveError { path: path.into(), cause })
}

/// That of the first game in a file. `None` for a pipe, which can be read only once.
pub fn first_variant(path: &Path) -> Option<Variant> {
    let line = first_line(File::open(Some(path).filter(|it| it.is_file())?).ok()?).ok()??;
    find_variant(&line.variant, line.definition.as_deref()).ok()
}

/// The first that is neither blank nor cut short.
fn first_line(file: File) -> Result<Option<Line>, LineFault> {
    let parse = |text: Result<String, LineError>| Line::parse(&text?);
    Lines::of_file(file).find_map(|text| parse(text).transpose()).transpose()
}

/// Says whether the last line was cut short.
fn read_games(source: impl Read, mut on_game: impl FnMut(ScoredGame)) -> Result<bool, Cause> {
    let (mut is_cut_short, known) = (false, KnownVariants::default());
    let lines = (1..).zip(Lines::of_file(source));
    let mut lines = lines.filter(|(_, text)| !text.as_ref().is_ok_and(String::is_empty));
    let game = |text: Result<String, LineError>| {
        Line::parse(&text?)?.map(|line| line.resolve(&known)).transpose()
    };
    loop {
        // Nothing is read past a line that is refused, for that one may have no end.
        let mut batch: Vec<(usize, Result<String, LineError>)> = Vec::new();
        while batch.len() < BATCH_LINES
            && batch.last().is_none_or(|(_, text)| text.is_ok())
            && let Some(line) = lines.next()
        {
            batch.push(line);
        }
        if batch.is_empty() {
            return Ok(is_cut_short);
        }
        let games: Vec<_> = batch.into_par_iter().map(|(at, text)| (at, game(text))).collect();
        for (number, game) in games {
            match game {
                Ok(game) => is_cut_short = game.map(&mut on_game).is_none(),
                Err(LineFault::Text(LineError::Io(error))) => return Err(error.into()),
                Err(fault) => return Err(Cause::Line(number, fault)),
            }
        }
    }
}

/// A file to which games are added.
pub struct Archive {
    path: PathBuf,
    appender: Appender,
}

impl Archive {
    /// Force does not make it give up games, of whatever rules.
    pub fn claim(guard: &Guard, path: &Path) -> Result<Output, OutputError> {
        let is_own =
            |file| !matches!(first_line(file), Err(LineFault::Foreign | LineFault::Text(_)));
        guard.check(path, "self-play games", is_own)
    }

    /// Opens or makes a file for games of `variant`, and tells `recall` of each that it holds.
    pub fn resume(
        output: &Output,
        variant: Variant,
        mut recall: impl FnMut(GameSpec),
    ) -> Result<Self, ArchiveError> {
        let path = output.path();
        let mut open = || {
            if variant.users_definition().is_some_and(|text| text.len() > MAX_DEFINITION_BYTES) {
                return Err(Cause::LongDefinition(variant));
            }
            let (mut appender, mut found) = (Appender::open(output)?, Vec::new());
            let is_cut_short = read_games(appender.contents()?, |ScoredGame { spec, .. }| {
                if !found.contains(&spec.variant) {
                    found.push(spec.variant);
                }
                recall(spec);
            })?;
            let rules = Fingerprint::of(variant);
            if let Some(other) = found.into_iter().find(|&it| Fingerprint::of(it) != rules) {
                return Err(MixedRules(other, variant).into());
            }
            appender.mend_last_line(is_cut_short)?;
            Ok(Self { path: path.into(), appender })
        };
        open().map_err(|cause| ArchiveError { path: path.into(), cause })
    }

    pub fn append(&mut self, game: &ScoredGame) -> Result<(), ArchiveError> {
        let written = self.appender.append(&Line::new(game));
        written.map_err(|error| ArchiveError { path: self.path.clone(), cause: error.into() })
    }
}
