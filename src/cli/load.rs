//! Finds a game in whichever kind of file holds it.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::arena;
use crate::notation::printable;
use crate::notation::record::{Record, Source};
use crate::play::Loaded;
use crate::variant::Variant;

type Found<T> = Result<T, Box<dyn Error>>;

/// The games of a file, each with its number.
struct Games<'a> {
    name: &'a str,
    /// Whether there may be more games than memory holds.
    is_streamed: bool,
    each: &'a mut dyn Iterator<Item = Found<(u64, Record)>>,
}

/// The game with this `number` in the file, or else its first, and those that follow.
pub fn load(path: &Path, number: Option<u64>, variant: Option<Variant>) -> Found<Loaded> {
    read(path, variant, |mut games| {
        let (_, record) = games.find(number)?;
        let further = match games.is_streamed {
            true => games.each.next().is_none().then(Vec::new),
            false => games.each.map(|game| game.ok().map(|(_, record)| record)).collect(),
        };
        Ok(Loaded { record, further })
    })
}

/// The game with this `number`, or else the first, with a word on stderr if there are others.
pub fn choose(path: &Path, number: Option<u64>, variant: Option<Variant>) -> Found<Record> {
    read(path, variant, |mut games| {
        let (found, record) = games.find(number)?;
        if number.is_none() && games.each.next().is_some() {
            let name = games.name;
            let _ =
                writeln!(io::stderr(), "This is game {found} of {name}; --game N picks another.");
        }
        Ok(record)
    })
}

/// Gives `take` every game, with its number.
pub fn for_each(
    path: &Path,
    variant: Option<Variant>,
    take: &mut dyn FnMut(u64, Record) -> Found<()>,
) -> Found<()> {
    read(path, variant, |mut games| {
        (&mut games.each).try_for_each(|game| game.and_then(|(number, it)| take(number, it)))
    })
}

fn read<T>(
    path: &Path,
    variant: Option<Variant>,
    take: impl FnOnce(Games) -> Found<T>,
) -> Found<T> {
    let (name, source) = open(path);
    let in_file = |fault: &dyn Error| format!("{name}: {fault}");
    let source = source.and_then(Source::new).map_err(|error| in_file(&error))?;
    if arena::is_results_file(source.head()) {
        let mut whole = source.into_reader();
        let each = &mut arena::read_records(&mut whole, path)?.map(|game| Ok(game?));
        return take(Games { name: &name, is_streamed: true, each });
    }
    let is_streamed = source.is_large();
    let found = source.with_records(variant, |games| {
        let games = games.map(|game| game.map_err(|fault| in_file(&fault)));
        let each = &mut (1..).zip(games).map(|(number, game)| Ok((number, game?)));
        take(Games { name: &name, is_streamed, each })
    });
    found.map_err(|fault| in_file(&fault))?
}

/// A USI `position` line may stand in the place of a file's name.
fn open(path: &Path) -> (String, io::Result<Box<dyn Read + '_>>) {
    let boxed = |file| Box::new(file) as Box<dyn Read>;
    match path.to_str() {
        Some("-") => ("stdin".into(), Ok(Box::new(io::stdin()))),
        Some(line) if line.starts_with("position ") && !path.exists() => {
            ("the position".into(), Ok(Box::new(line.as_bytes())))
        }
        _ => (printable(&path.to_string_lossy()), File::open(path).map(boxed)),
    }
}

impl Games<'_> {
    fn find(&mut self, wanted: Option<u64>) -> Found<(u64, Record)> {
        let mut count = 0;
        for game in &mut self.each {
            match game? {
                game if wanted.is_none_or(|wanted| game.0 == wanted) => return Ok(game),
                _ => count += 1,
            }
        }
        let which = wanted.map(|wanted| format!(" {wanted} among its {count}"));
        Err(format!("{} has no game{}", self.name, which.unwrap_or_default()).into())
    }
}
