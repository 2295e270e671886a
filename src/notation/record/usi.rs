//! Games as USI `position` lines, alone or among the other commands of a session.

use super::ending;
use super::error::{Fault, MAX_MOVES, RecordError};
use super::text::numbered_lines;
use super::tree::Record;
use super::verdict::{Reason, Verdict};
use crate::notation::{Closing, GameText, GameTextError, MoveText, SetupText};
use crate::position::Game;
use crate::variant::Variant;

const OTHER_COMMANDS: [&str; 9] =
    ["usi", "isready", "usinewgame", "setoption", "go", "stop", "ponderhit", "gameover", "quit"];

pub fn is_usi(text: &str) -> bool {
    numbered_lines(text).any(|(_, line)| game_in(line).is_some())
}

/// The game of each `position` line.
pub fn read(
    text: &str,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    read_named(text, variant, move |name| Ok(variant.or(name.parse().ok())))
}

/// The same, with `variant` for the game until the text chooses one, which `named` looks up.
pub fn read_named(
    text: &str,
    mut variant: Option<Variant>,
    named: impl Fn(&str) -> Result<Option<Variant>, Fault>,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let mut lines = numbered_lines(text).peekable();
    std::iter::from_fn(move || {
        loop {
            let (number, line) = lines.next()?;
            if let Some(start) = game_in(line) {
                let mut game = start.to_owned();
                while let Some((_, more)) = lines.next_if(|(_, line)| continues_game(line)) {
                    game.extend([" ", more]);
                }
                let record = resolve(&game, variant);
                return Some(record.map_err(|fault| fault.at(number)));
            } else if OTHER_COMMANDS.contains(&first_word(line)) {
                match variant_set_by(line).map_or(Ok(None), &named) {
                    Ok(chosen) => variant = chosen.or(variant),
                    Err(fault) => return Some(Err(fault.at(number))),
                }
            } else if !line.starts_with('#') {
                return Some(Err(Fault::UnknownFormat(line.into()).at(number)));
            }
        }
    })
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// What follows `position`, a word that may be left out.
fn game_in(line: &str) -> Option<&str> {
    match first_word(line) {
        "position" => line.strip_prefix("position"),
        "startpos" | "sfen" => Some(line),
        _ => None,
    }
}

/// Mail programs and editors wrap long lines.
fn continues_game(line: &str) -> bool {
    let word = first_word(line);
    word == "moves" || MoveText::parse(word).is_ok() || Closing::parse(word).is_some()
}

fn variant_set_by(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    words.find(|word| word.eq_ignore_ascii_case("USI_Variant"))?;
    words.nth(1).filter(|name| !name.eq_ignore_ascii_case("auto"))
}

/// With no variant given, the game is the first one whose rules allow all of it.
fn resolve(text: &str, variant: Option<Variant>) -> Result<Record, Fault> {
    let text = GameText::parse(text)?;
    if text.moves.len() > MAX_MOVES {
        return Err(Fault::TooManyMoves);
    }
    let moves_accepted = |error: &GameTextError| match error {
        GameTextError::Move { number, .. } => *number,
        _ => 0,
    };
    let likeliest = variant.or(text.implied_variant()).unwrap_or_default();
    // Annan and Cannon shogi would explain away many a slip in a position of shogi.
    let is_plausible = |game: &Variant| {
        let is_its_start = |start: &SetupText| {
            start.resolve(*game).is_ok_and(|(setup, _)| setup == Game::new(*game).setup())
        };
        !game.rules().is_irregular() || text.start.as_ref().is_none_or(is_its_start)
    };
    let others = Variant::built_in().filter(|_| variant.is_none()).filter(is_plausible);
    let resolved = others.fold(text.resolve(likeliest), |best, other| {
        let Err(nearest) = best else { return best };
        text.resolve(other).map_err(|error| {
            if moves_accepted(&error) > moves_accepted(&nearest) { error } else { nearest }
        })
    });
    let (game, _) = resolved?;
    let Some(closing) = text.closing else { return Ok(Record::new(game)) };
    let verdict = Verdict::reconcile(verdict(closing, &game), game.outcome());
    let mut record = Record::without_end(game);
    record.push_end(record.last(), verdict);
    Ok(record)
}

fn verdict(closing: Closing, game: &Game) -> Option<Verdict> {
    let mover = game.turn();
    Some(match closing {
        Closing::Resign => Verdict::win(!mover, Reason::Resignation),
        Closing::Win => Verdict::win(mover, Reason::Declaration),
        Closing::Timeout => Verdict::win(!mover, Reason::Time),
        Closing::Repetition => ending::repetition(game.position(), game.outcome(), None),
        Closing::Draw => Verdict::draw(Reason::Adjudication),
        Closing::Break => return None,
    })
}
