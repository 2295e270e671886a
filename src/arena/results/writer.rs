//! Appends games to a results file, which may hold those of an earlier run.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::{Cause, ResultsError};
use super::header::FORMAT;
use super::{Header, Played, Reader, is_results_file, stored_settings};
use crate::arena::stats::Sprt;
use crate::notation::MAX_LINE_BYTES;
use crate::storage::{Appender, Guard, Output, is_cut_short};
use crate::variant::Variant;

pub struct Writer {
    path: PathBuf,
    appender: Appender,
    /// The test of this run, if the file's header has another.
    new_sprt: Option<Sprt>,
}

impl Writer {
    /// Force does not make it give up the results of another match.
    pub fn claim(
        guard: &mut Guard,
        path: &Path,
        variant: Variant,
    ) -> Result<Output, Box<dyn Error>> {
        let is_own = |file: File| start(file).is_ok_and(|it| is_blank(&it) || is_results_file(&it));
        let output = guard.claim(path, "the results of a match", is_own)?.appendable()?;
        // The other settings are known only once the engines have spoken.
        match output.is_own().then(|| stored_settings(path)).flatten().map(|it| it.variant) {
            Some(stored) if !stored.is_named(variant.name()) => {
                let reason = format!(r#"it has variant "{stored}", not "{variant}""#);
                Err(ResultsError::new(path, Cause::OtherMatch(reason)).into())
            }
            _ => Ok(output),
        }
    }

    /// Opens the file for this match alone, and shows `recall` each game that it already holds.
    ///
    /// A file that holds games of another match, or anything else, is left as it is.
    pub fn resume(
        output: &Output,
        header: &Header,
        recall: impl FnMut(Played),
    ) -> Result<Self, ResultsError> {
        let path = output.path();
        let appender = Appender::open(output).map_err(|error| ResultsError::new(path, error))?;
        let mut writer = Self { path: path.to_owned(), appender, new_sprt: None };
        let fail = |error: io::Error| ResultsError::new(path, error);
        let start = writer.appender.contents().and_then(start).map_err(fail)?;
        if is_blank(&start) || !writer.replay(header, recall)? {
            writer.appender.clear().and_then(|()| writer.appender.append(header)).map_err(fail)?;
        }
        Ok(writer)
    }

    pub fn append(&mut self, played: &Played) -> Result<(), ResultsError> {
        let written = self.appender.append(&Played { sprt: self.new_sprt, ..played.clone() });
        written.map_err(|error| ResultsError::new(&self.path, error))
    }

    /// Says whether the file holds a game, and if so makes it ready for the next.
    fn replay(
        &mut self,
        header: &Header,
        mut recall: impl FnMut(Played),
    ) -> Result<bool, ResultsError> {
        let fail = |error: io::Error| ResultsError::new(&self.path, error);
        let mut reader = Reader::new(self.appender.contents().map_err(fail)?, &self.path)?;
        let stored = reader.header();
        let new_sprt = header.settings.sprt.filter(|&sprt| Some(sprt) != stored.settings.sprt);
        let other_shard = || Some(format!("it has shard {}, not {}", stored.shard, header.shard));
        let mut difference =
            stored.difference(header).or(other_shard().filter(|_| stored.shard != header.shard));
        let mut has_games = false;
        for played in reader.by_ref() {
            if let Some(reason) = difference.take() {
                return Err(ResultsError::new(&self.path, Cause::OtherMatch(reason)));
            }
            recall(played?);
            has_games = true;
        }
        let is_cut_short = reader.is_cut_short();
        drop(reader);
        if has_games {
            self.new_sprt = new_sprt;
            self.appender.mend_last_line(is_cut_short).map_err(fail)?;
        }
        Ok(has_games)
    }
}

/// Enough of a file to hold its header.
fn start(file: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(MAX_LINE_BYTES as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// Whether a file holds at most the beginning of a header.
fn is_blank(start: &[u8]) -> bool {
    let (text, label) = (start.trim_ascii(), format!(r#"{{"format":"{FORMAT}""#));
    text.iter().zip(label.as_bytes()).all(|(byte, expected)| byte == expected) && is_cut_short(text)
}
