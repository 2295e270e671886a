//! Finds the game to review in whichever kind of file holds it.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::arena;
use crate::notation::printable;
use crate::notation::record::{self, Record};
use crate::variant::Variant;

type Loaded<T> = Result<T, Box<dyn Error>>;

/// The game with this `number` in the file, or else its first.
pub fn load(path: &Path, number: Option<u64>, variant: Option<Variant>) -> Loaded<Record> {
    let (name, source) = open(path);
    let in_file = |fault: &dyn Error| format!("{name}: {fault}");
    let mut source = source.map_err(|error| in_file(&error))?;
    // A match file may be of any size, so it is streamed; no other is read past its limit.
    let mut head = Vec::new();
    let mut limited = source.by_ref().take(record::MAX_BYTES as u64 + 1);
    limited.read_to_end(&mut head).map_err(|error| in_file(&error))?;

    if arena::is_results_file(&head) {
        let mut whole = head.as_slice().chain(source);
        let games = arena::read_records(&mut whole, path)?;
        return choose(games.map(|game| Ok(game?)), number, &name);
    }
    let text = record::decode(&head).map_err(|fault| in_file(&fault))?;
    let games = record::parse(&text, variant).map(|game| game.map_err(|fault| in_file(&fault)));
    choose((1..).zip(games).map(|(number, game)| Ok((number, game?))), number, &name)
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

fn choose(
    mut games: impl Iterator<Item = Loaded<(u64, Record)>>,
    wanted: Option<u64>,
    name: &str,
) -> Loaded<Record> {
    let Some(wanted) = wanted else {
        let (number, record) = games.next().ok_or_else(|| format!("{name} has no game"))??;
        if games.next().is_some() {
            let _ =
                writeln!(io::stderr(), "This is game {number} of {name}; --game N picks another.");
        }
        return Ok(record);
    };
    let mut count = 0;
    for game in games {
        match game? {
            (number, record) if number == wanted => return Ok(record),
            _ => count += 1,
        }
    }
    Err(format!("{name} has no game {wanted} among its {count}").into())
}
