//! Reads a results file one game at a time, even while a match is writing it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::{Cause, LineFault, ResultsError};
use super::header::{FORMAT, VERSION};
use super::{Header, Played};
use crate::arena::schedule::Schedule;
use crate::arena::settings::Settings;
use crate::notation::record::Record;
use crate::notation::{LineError, Lines};
use crate::storage::{Label, is_cut_short};
use crate::types::Color;

/// Whether a file that starts with `bytes` is a results file, of any version.
pub fn is_results_file(bytes: &[u8]) -> bool {
    let first = Content::new(bytes).next_line();
    first.is_some_and(|line| line.is_ok_and(|line| version(&line).is_some()))
}

/// The settings of the match that `path` holds, if it holds one.
pub fn stored_settings(path: &Path) -> Option<Settings> {
    let reader = path.is_file().then(|| Reader::open(path))?;
    Some(reader.ok()?.header.settings)
}

/// The games of a results file, each with its number, in the order of the file.
/// `path` is for messages.
pub fn read_records<'a>(
    source: &'a mut dyn Read,
    path: &Path,
) -> Result<impl Iterator<Item = Result<(u64, Record), ResultsError>> + use<'a>, ResultsError> {
    let mut reader = Reader::new(source, path)?;
    Ok(std::iter::from_fn(move || {
        let played = reader.next()?;
        Some(played.and_then(|played| Ok((played.game, reader.replay(&played)?))))
    }))
}

/// Yields the games of a file. A last line that was cut short is left out.
pub struct Reader<'a> {
    path: PathBuf,
    content: Content<'a>,
    header: Header,
    schedule: Schedule,
    is_cut_short: bool,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, ResultsError> {
        Self::new(File::open(path).map_err(|error| ResultsError::new(path, error))?, path)
    }

    pub fn new(source: impl Read + 'a, path: &Path) -> Result<Self, ResultsError> {
        let mut content = Content::new(source);
        let header = content.header().map_err(|cause| ResultsError::new(path, cause))?;
        let schedule = Schedule::new(header.settings.pairings());
        Ok(Self { path: path.to_owned(), content, header, schedule, is_cut_short: false })
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether a half-written last line has been left out.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    pub fn replay(&self, played: &Played) -> Result<Record, ResultsError> {
        let record = played.to_record(self.header.settings.variant);
        record.map_err(|fault| ResultsError::new(&self.path, Cause::Moves(played.game, fault)))
    }

    /// `None` for the header of another shard, as `cat` leaves it between the games.
    fn parse(&self, line: Result<String, LineError>) -> Result<Option<Played>, LineFault> {
        // After a power cut, a file can end in zeros.
        let line = line.map_err(LineFault::Text)?;
        let played: Played = match serde_json::from_str(line.trim_end_matches('\0')) {
            Err(_) if is_cut_short(line.as_bytes()) => return Err(LineFault::Unfinished),
            Err(_) if version(&line).is_some_and(|version| (1..=VERSION).contains(&version)) => {
                let difference = serde_json::from_str::<Header>(&line)?.difference(&self.header);
                return difference.map_or(Ok(None), |reason| Err(LineFault::OtherMatch(reason)));
            }
            played => played?,
        };
        let engines = &self.header.settings.engines;
        let is_seated = |color| {
            engines[self.schedule.game(played.game).seats[color]].name == played.name(color)
        };
        if played.game == 0 || !Color::ALL.into_iter().all(is_seated) {
            return Err(LineFault::Unscheduled(played.game));
        }
        Ok(Some(played))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Played, ResultsError>;

    fn next(&mut self) -> Option<Self::Item> {
        let fault = loop {
            let line = self.content.next_line()?;
            match self.parse(line) {
                Ok(Some(played)) => return Some(Ok(played)),
                Ok(None) => {}
                Err(fault) => break fault,
            }
        };
        let number = self.content.number;
        self.is_cut_short =
            matches!(fault, LineFault::Unfinished) && self.content.next_line().is_none();
        (!self.is_cut_short).then(|| Err(ResultsError::new(&self.path, Cause::Line(number, fault))))
    }
}

/// The lines that are not blank.
struct Content<'a> {
    lines: Lines<'a>,
    /// Of the line that was read last.
    number: usize,
}

impl<'a> Content<'a> {
    fn new(source: impl Read + 'a) -> Self {
        Self { lines: Lines::of_file(source), number: 0 }
    }

    fn next_line(&mut self) -> Option<Result<String, LineError>> {
        let mut counted = self.lines.by_ref().inspect(|_| self.number += 1);
        counted.find(|line| !line.as_ref().is_ok_and(String::is_empty))
    }

    fn header(&mut self) -> Result<Header, Cause> {
        let line = match self.next_line() {
            Some(Ok(line)) => line,
            Some(Err(LineError::Io(error))) => return Err(error.into()),
            Some(Err(fault)) => return Err(Cause::Line(self.number, LineFault::Text(fault))),
            None => return Err(Cause::Foreign),
        };
        match version(&line).ok_or(Cause::Foreign)? {
            known if (1..=VERSION).contains(&known) => {}
            other => return Err(Cause::Version(other)),
        }
        match serde_json::from_str::<Header>(&line) {
            Ok(header) if header.settings.engines.len() >= 2 => Ok(header),
            Ok(_) => Err(Cause::Line(self.number, LineFault::TooFewEngines)),
            Err(error) => Err(Cause::Line(self.number, error.into())),
        }
    }
}

/// The format's version, if `line` is a header.
fn version(line: &str) -> Option<u64> {
    let label: Label = serde_json::from_str(line).ok()?;
    (label.format == FORMAT).then_some(label.version)
}
