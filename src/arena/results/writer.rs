//! Appends games to a results file, which may hold those of an earlier run.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::header::FORMAT;
use super::{Cause, Header, Played, Reader, ResultsError};
use crate::arena::stats::Sprt;
use crate::notation::MAX_LINE_BYTES;
use crate::storage::{Appender, is_cut_short};

pub struct Writer {
    path: PathBuf,
    appender: Appender,
    /// The test of this run, if the file's header has another.
    new_sprt: Option<Sprt>,
}

impl Writer {
    /// Opens the file for this match alone, and shows `recall` each game that it already holds.
    ///
    /// A file that holds games of another match, or anything else, is left as it is.
    pub fn resume(
        path: &Path,
        header: &Header,
        recall: impl FnMut(Played),
    ) -> Result<Self, ResultsError> {
        let appender = Appender::open(path).map_err(|error| ResultsError::new(path, error))?;
        let mut writer = Self { path: path.to_owned(), appender, new_sprt: None };
        let fail = |error: io::Error| ResultsError::new(path, error);
        if writer.is_blank().map_err(fail)? || !writer.replay(header, recall)? {
            writer.appender.clear().and_then(|()| writer.appender.append(header)).map_err(fail)?;
        }
        Ok(writer)
    }

    pub fn append(&mut self, played: &Played) -> Result<(), ResultsError> {
        let written = self.appender.append(&Played { sprt: self.new_sprt, ..played.clone() });
        written.map_err(|error| ResultsError::new(&self.path, error))
    }

    /// Whether the file holds at most the start of a header.
    fn is_blank(&self) -> io::Result<bool> {
        let mut start = Vec::new();
        self.appender.contents()?.take(MAX_LINE_BYTES as u64).read_to_end(&mut start)?;
        let (text, label) = (start.trim_ascii(), format!(r#"{{"format":"{FORMAT}""#));
        let is_ours = text.iter().zip(label.as_bytes()).all(|(byte, expected)| byte == expected);
        Ok(is_ours && is_cut_short(text))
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
