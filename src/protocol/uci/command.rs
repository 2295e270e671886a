//! From a line of UCI to requests.

use super::{FIXED_OPTIONS, Uci};
use crate::engine::is_option;
use crate::engine::whole_number;
use crate::notation::{Excerpt, LineError, fen, fen_game};
use crate::protocol::go::GoSyntax;
use crate::protocol::split_word;
use crate::protocol::usi::command as usi;
use crate::session::{Event, Refusal, Request};
use crate::types::{Color, Geometry};

const HELP: &str = "\
uci                        list the options
isready                    answer readyok, once the engine is
setoption name N value V   set an option; UCI_Variant chooses the game
load FILE                  read games from a variants.ini, as the option VariantPath does
ucinewgame                 forget the last game
position startpos|fen F [moves M...]
                           set the position
go [wtime T] [btime T] [winc T] [binc T] [movestogo N] [movetime T] [depth N] [nodes N]
   [mate N] [searchmoves M...] [ponder] [infinite]
                           search for a move; times are in milliseconds
go perft N                 count the move sequences of length N
stop                       end the search and answer
ponderhit                  the expected move was played: start the clock
d                          draw the board
status                     print the legal moves, check and the result, as JSON
eval                       print the static value
bench                      search a fixed set of positions
help                       show this list
quit                       exit at once";

/// Options that Fairy-Stockfish's clients set unasked, and that mean nothing here.
const IDLE_OPTIONS: [&str; 3] = ["UCI_Chess960", "UCI_Opponent", "Use NNUE"];

impl Uci {
    pub(super) fn parse(&self, line: &str) -> Vec<Request> {
        let (command, arguments) = split_word(line);
        vec![match command {
            "uci" => Request::Identify,
            "ucinewgame" => Request::NewGame,
            "setoption" => return self.set_option(arguments).into_iter().collect(),
            "position" => {
                let game = fen_game::parse(arguments, self.geometry());
                Request::Position(game.map_err(|error| Refusal::Unreadable(error.to_string())))
            }
            "go" => {
                let (go, error) = self.with_syntax(arguments, |go, text| go.parse(text));
                let fault = error.map(|error| usi::fault("go", error));
                return fault.into_iter().chain([Request::Go(go)]).collect();
            }
            "ponderhit" => return self.with_syntax(arguments, usi::parse_ponder_hit),
            "help" => Request::Echo(Event::Text(HELP.into())),
            "debug" | "register" => return Vec::new(),
            "usi" => usi::fault(command, "the first command chose UCI"),
            _ => return usi::parse(line),
        }]
    }

    pub(super) fn salvage(&self, error: &LineError) -> Vec<Request> {
        let ("go", arguments) = split_word(error.head()) else { return usi::salvage(error) };
        vec![
            usi::fault("go", error),
            Request::Go(self.with_syntax(arguments, |go, text| go.hasty(text))),
        ]
    }

    fn set_option(&self, arguments: &str) -> Option<Request> {
        let request = usi::parse_option(arguments);
        let Request::SetOption { name, value } = &request else { return Some(request) };
        let refusal =
            |name, reason: &str| format!("{name} cannot be {}: {reason}", Excerpt::new(value));
        match FIXED_OPTIONS.into_iter().find(|(fixed, _)| is_option(fixed, name)) {
            Some((name, only)) if !only.eq_ignore_ascii_case(value) => Some(Request::Echo(
                Event::Fault(refusal(name, "in UCI the engine always plays on")),
            )),
            _ if is_option("Clear Hash", name) => Some(Request::NewGame),
            _ if IDLE_OPTIONS.iter().any(|idle| is_option(idle, name)) => None,
            _ => Some(request),
        }
    }

    /// What a square's name means depends on the board's size.
    fn geometry(&self) -> Geometry {
        self.games.variant().rules().geometry
    }

    fn with_syntax<T>(&self, arguments: &str, read: impl Fn(&GoSyntax, &str) -> T) -> T {
        let parse_move = &|word: &str| fen::parse_move(word, self.geometry()).ok();
        let syntax = GoSyntax { black: Color::Second, increment_comes_first: false, parse_move };
        read(&syntax, &mate_as_depth(arguments))
    }
}

/// In UCI `mate N` is one more limit of an ordinary search: deep enough for a mate in N moves.
fn mate_as_depth(arguments: &str) -> String {
    /// Makes up for the search's reductions.
    const SPARE_PLIES: i64 = 6;
    let mut previous = "";
    let words = arguments.split_whitespace().map(|word| {
        match (std::mem::replace(&mut previous, word), word, whole_number(word)) {
            (_, "mate", _) => "depth".into(),
            ("mate", _, Some(moves)) => (2 * moves.clamp(0, 1000) + SPARE_PLIES).to_string(),
            _ => word.into(),
        }
    });
    words.collect::<Vec<String>>().join(" ")
}
