//! What a player can type.

use unicode_normalization::UnicodeNormalization;

use crate::notation::MoveText;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Moves,
    Hint,
    Undo,
    Board,
    Rules,
    Review,
    Save,
    Load,
    Level,
    Coach,
    Puzzle,
    Resign,
    Declare,
    New,
    Help,
    Quit,
}

/// Each command as it is typed, with its help.
pub const COMMANDS: [(Verb, &str, &str); 16] = [
    (Verb::Moves, "moves", "list your moves, with their exact values in a solved game"),
    (Verb::Hint, "hint", "suggest a move"),
    (Verb::Undo, "undo", "take back your last move"),
    (Verb::Board, "board", "show the board again, with its SFEN"),
    (Verb::Rules, "rules", "explain the game"),
    (Verb::Review, "review", "show the mistakes, and what punishes them"),
    (Verb::Save, "save FILE", "write the game as .kif, .ki2, .csa or .jkf"),
    (Verb::Load, "load FILE", "go on with a saved game"),
    (Verb::Level, "level N", "set Raion's strength, from 0 to 20"),
    (Verb::Coach, "coach", "call a coach who warns of bad moves, or send it away"),
    (Verb::Puzzle, "puzzle", "solve a puzzle; they get harder"),
    (Verb::Resign, "resign", "give up"),
    (Verb::Declare, "declare", "claim a win with an entering king"),
    (Verb::New, "new", "start again"),
    (Verb::Help, "help", "show this list"),
    (Verb::Quit, "quit", "leave"),
];

#[derive(Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Move(MoveText),
    /// A verb and the rest of its line.
    Do(Verb, &'a str),
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let verb = match word.nfkc().collect::<String>().to_lowercase().as_str() {
            "?" => Some(Verb::Help),
            "q" | "exit" => Some(Verb::Quit),
            word => COMMANDS.iter().find(|(_, usage, _)| name(usage) == word).map(|entry| entry.0),
        };
        verb.map(|verb| Self::Do(verb, rest.trim())).or_else(|| parse_move(line).map(Self::Move))
    }
}

pub fn name(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

/// Forgives case, full-width letters, `2c-2b`, `2cx2b`, `2c 2b` and `C@2b`.
fn parse_move(line: &str) -> Option<MoveText> {
    let plain = line.nfkc().map(|symbol| symbol.to_ascii_lowercase());
    let plain: String = plain.filter(|symbol| !symbol.is_whitespace()).collect();
    // A minus at the end turns a piece back, and an x at the start is a piece's letter.
    let is_filler =
        |&(at, symbol): &(usize, char)| "-x".contains(symbol) && at > 1 && at + 1 < plain.len();
    let text: String =
        plain.char_indices().filter(|it| !is_filler(it)).map(|(_, symbol)| symbol).collect();
    let mut text = text.replace('@', "*");
    let letters = text.find('*').unwrap_or(0);
    text[..letters].make_ascii_uppercase();
    MoveText::parse(&text).ok()
}
