//! Finds the position that `raion mate` is to solve.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::notation::record;
use crate::notation::{GameText, looks_like_board, printable};
use crate::play::is_start_of_a_game;
use crate::position::Game;
use crate::types::Move;
use crate::variant::Variant;

type Found<T> = Result<T, Box<dyn Error>>;

/// The problem with this `number` in `source`, which is a file's name, `-` or the text itself.
/// With it comes the solution that the source gives.
pub fn read(
    source: &str,
    number: u32,
    after: Option<usize>,
    variant: Option<Variant>,
) -> Found<(Game, Vec<Move>)> {
    let is_text = !Path::new(source).exists()
        && source.trim().contains(char::is_whitespace)
        && is_position(source, variant);
    let name = match source {
        "-" => "stdin".into(),
        _ if is_text => "the position".into(),
        path => printable(path),
    };
    let find = || -> Found<_> {
        let text = if is_text { source.into() } else { read_text(source)? };
        let (mut games, is_record) = games(&text, variant);
        let game =
            games.nth(number as usize - 1).ok_or(format!("there is no problem {number}"))??;
        if number == 1 && games.next().is_some() {
            let _ = writeln!(io::stderr(), "This is problem 1 of {name}; --game N picks another.");
        }
        rewind(game, after, is_record)
    };
    Ok(find().map_err(|fault| format!("{name}: {fault}"))?)
}

fn read_text(path: &str) -> Found<String> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(record::decode(&bytes)?)
}

/// Whether a line gives a position, with or without the words of a `position` command.
fn is_position(line: &str, variant: Option<Variant>) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    looks_like_board(word, variant) || matches!(word, "position" | "startpos" | "sfen" | "fen")
}

/// Each game of `text`, and whether it is a record and not a list of positions.
fn games(
    text: &str,
    variant: Option<Variant>,
) -> (Box<dyn Iterator<Item = Found<Game>> + '_>, bool) {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    // The reader of records knows USI's commands, and finds the game that their moves fit.
    let is_usi = |line: &str| {
        let command = line.trim_start_matches("position").trim_start();
        command.starts_with("startpos") || command.starts_with("sfen")
    };
    if lines.clone().next().is_some_and(|(_, line)| is_position(line, variant) && !is_usi(line)) {
        let game = move |(number, line): (usize, &str)| {
            Ok(parse_line(line, variant).map_err(|fault| format!("line {number}: {fault}"))?)
        };
        return (Box::new(lines.map(game)), false);
    }
    let is_record = !lines.clone().any(|(_, line)| is_usi(line));
    (Box::new(record::parse(text, variant).map(|record| Ok(record?.game))), is_record)
}

/// What follows a tab, such as the solution in a line of `raion puzzle`, is left out.
fn parse_line(line: &str, variant: Option<Variant>) -> Found<Game> {
    let line = line.split('\t').next().unwrap_or(line);
    let start = line.split(" moves").next().unwrap_or(line);
    let start = GameText::parse_loosely(start, Variant::default().rules().geometry)?;
    let variant = variant.or(start.implied_variant()).unwrap_or_default();
    Ok(GameText::parse_loosely(line, variant.rules().geometry)?.resolve(variant)?.0)
}

/// Moves from a composed start are its solution, if they come in a record or end the game.
/// Any others lead to the position that is meant.
fn rewind(mut game: Game, after: Option<usize>, is_record: bool) -> Found<(Game, Vec<Move>)> {
    let (length, is_composed) = (game.moves().len(), !is_start_of_a_game(&game.start_setup()));
    let is_solution = is_composed && (is_record || game.outcome().is_some());
    let plies = after.unwrap_or(if is_solution { 0 } else { length });
    if plies > length {
        return Err(
            format!("--after {plies} is past the last move, which is number {length}").into()
        );
    }
    let solution = if is_solution { game.moves()[plies..].to_vec() } else { Vec::new() };
    while game.moves().len() > plies {
        game.undo();
    }
    if game.outcome().is_some() && plies > 0 {
        return Err(format!(
            "the game is over after move {plies}; --after N picks an earlier position"
        )
        .into());
    }
    Ok((game, solution))
}
