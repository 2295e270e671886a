//! Gathers the shards of each match from several files.

use std::path::PathBuf;

use crate::arena::results::{Header, Played, Reader, ResultsError};
use crate::arena::standings::Standings;
use crate::notation::record::Record;

/// One match, however many files it came from.
pub struct Merged {
    pub header: Header,
    pub files: Vec<PathBuf>,
    /// Why this is not the same match as the first file's.
    pub difference: Option<String>,
    pub standings: Standings,
    /// How many games were found again, and left out.
    pub duplicates: u64,
    /// In the order of the schedule, if they were asked for.
    pub games: Vec<(Played, Record)>,
}

pub fn merge(paths: &[PathBuf], keep_games: bool) -> Result<Vec<Merged>, ResultsError> {
    let mut matches: Vec<Merged> = Vec::new();
    for path in paths {
        let mut reader = Reader::open(path)?;
        let header = reader.header();
        let file_sprt = header.settings.sprt;
        let known = matches.iter().position(|known| known.header.difference(header).is_none());
        let index = known.unwrap_or_else(|| {
            matches.push(Merged::new(header, matches.first()));
            matches.len() - 1
        });
        let merged = &mut matches[index];
        merged.files.push(path.clone());
        while let Some(played) = reader.next().transpose()? {
            merged.standings.sprt = played.sprt.or(file_sprt).or(merged.standings.sprt);
            if !merged.standings.add(&played) {
                merged.duplicates += 1;
            } else if keep_games {
                let record = reader.replay(&played)?;
                merged.games.push((played, record));
            }
        }
        if reader.is_cut_short() {
            log::warn!("{path:?}: the last line is unfinished, and was left out");
        }
    }
    matches.iter_mut().for_each(|merged| merged.games.sort_by_key(|(played, _)| played.game));
    Ok(matches)
}

impl Merged {
    fn new(header: &Header, first: Option<&Self>) -> Self {
        Self {
            header: header.clone(),
            files: Vec::new(),
            difference: first.and_then(|first| header.difference(&first.header)),
            standings: Standings::new(&header.settings),
            duplicates: 0,
            games: Vec::new(),
        }
    }
}
