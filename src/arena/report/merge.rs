//! Gathers the shards of each match from several files.

use std::error::Error;
use std::io;
use std::path::PathBuf;

use super::{Mistake, Spool};
use crate::arena::results::{Header, Played, Reader};
use crate::arena::settings::MoveLimits;
use crate::arena::standings::Standings;
use crate::notation::record::Record;
use crate::types::{ByColor, Color};

/// One match, however many files it came from.
pub struct Merged {
    pub header: Header,
    pub files: Vec<PathBuf>,
    /// Why this is not the same match as the first file's.
    pub difference: Option<String>,
    pub standings: Standings,
    /// How many games were found again, and left out.
    pub duplicates: u64,
    /// Each game's number and its offset in the spool, in the order of the schedule.
    spooled: Vec<(u64, u64)>,
}

/// Given a `spool`, it also checks the moves of each game, and keeps the game there.
pub fn merge(
    paths: &[PathBuf],
    mut spool: Option<&mut Spool>,
) -> Result<Vec<Merged>, Box<dyn Error>> {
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
            } else if let Some(spool) = &mut spool {
                reader.replay(&played)?;
                merged.spooled.push((played.game, spool.push(&played)?));
            }
        }
        if reader.is_cut_short() {
            log::warn!("{path:?}: the last line is unfinished, and was left out");
        }
    }
    matches.iter_mut().for_each(|merged| merged.spooled.sort_unstable());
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
            spooled: Vec::new(),
        }
    }

    /// Each game's number, and a way to load it, in the order of the schedule.
    pub fn entries(
        &self,
        spool: &Spool,
    ) -> impl Iterator<Item = (u64, impl Fn() -> io::Result<(Played, Record)>)> {
        let variant = self.standings.variant;
        self.spooled.iter().map(move |&(game, offset)| (game, move || spool.get(offset, variant)))
    }

    /// Those of the engines that played a game.
    pub fn limits(&self, played: &Played) -> ByColor<MoveLimits> {
        let engines = &self.header.settings.engines;
        let of = |color| engines.iter().find(|engine| engine.name == played.name(color));
        ByColor(Color::ALL.map(|color| of(color).map(|engine| engine.limits).unwrap_or_default()))
    }

    pub fn mistakes(&self, spool: &Spool) -> impl Iterator<Item = io::Result<Mistake>> {
        self.entries(spool).flat_map(|(_, load)| match load() {
            Ok((played, record)) => {
                Mistake::find_all(&played, &record).into_iter().map(Ok).collect()
            }
            Err(error) => vec![Err(error)],
        })
    }
}
