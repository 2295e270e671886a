//! From a line of USI to requests.

use std::fmt::Display;

use crate::notation::{Excerpt, GameText, LineError, MoveText};
use crate::protocol::go::GoSyntax;
use crate::protocol::split_word;
use crate::session::{Event, Refusal, Request};
use crate::types::Color;

const HELP: &str = "\
usi                        list the options
isready                    answer readyok, once the engine is
setoption name N value V   set an option
load FILE                  read games from a variants.ini, as the option VariantPath does
usinewgame                 forget the last game
position startpos|sfen S [moves M...]
                           set the position
go [btime T] [wtime T] [binc T] [winc T] [byoyomi T] [movetime T] [depth N] [nodes N]
   [searchmoves M...] [ponder] [infinite]
                           search for a move; times are in milliseconds
go mate [T|infinite] [nodes N]
                           search for a mate
go perft N                 count the move sequences of length N
stop                       end the search and answer
ponderhit                  the expected move was played: start the clock
gameover [win|lose|draw]   the game has ended
d                          draw the board
status                     print the legal moves, check and the result, as JSON
eval                       print the static value
bench                      search a fixed set of positions
help                       show this list
quit                       exit at once";

const GO_SYNTAX: GoSyntax = GoSyntax {
    black: Color::First,
    increment_comes_first: true,
    parse_move: &|word| MoveText::parse(word).ok(),
};

pub fn parse(line: &str) -> Vec<Request> {
    let (command, arguments) = split_word(line);
    vec![match command {
        "usi" => Request::Identify,
        "isready" => Request::IsReady,
        "setoption" => parse_option(arguments),
        "usinewgame" => Request::NewGame,
        "position" => Request::Position(
            GameText::parse(arguments).map_err(|error| Refusal::Unreadable(error.to_string())),
        ),
        "go" => {
            let (go, error) = GO_SYNTAX.parse(arguments);
            return error
                .map(|error| fault("go", error))
                .into_iter()
                .chain([Request::Go(go)])
                .collect();
        }
        "stop" => Request::Stop,
        "ponderhit" => return parse_ponder_hit(&GO_SYNTAX, arguments),
        "gameover" => Request::GameOver,
        "d" => Request::Show,
        "status" => Request::Status,
        "eval" => Request::Evaluate,
        "bench" => Request::Bench,
        "help" => Request::Echo(Event::Text(HELP.into())),
        "quit" => Request::Quit,
        _ => Request::Echo(Event::Fault(format!(
            "unknown command {}; help lists the commands",
            Excerpt::new(command)
        ))),
    }]
}

/// What an unreadable line still means: a `position` is refused, and a `go` is answered.
pub fn salvage(error: &LineError) -> Vec<Request> {
    match split_word(error.head()).0 {
        "position" => vec![Request::Position(Err(Refusal::Unreadable(error.to_string())))],
        "go" => vec![fault("go", error), Request::Go(GO_SYNTAX.hasty(error.head()))],
        _ => vec![Request::Echo(Event::Fault(error.to_string()))],
    }
}

/// The clock starts even if the arguments cannot be read.
pub fn parse_ponder_hit(syntax: &GoSyntax, arguments: &str) -> Vec<Request> {
    match syntax.parse_search(arguments) {
        Ok(search) => vec![Request::PonderHit(search.clocks)],
        Err(error) => vec![fault("ponderhit", error), Request::PonderHit(None)],
    }
}

/// Reads `name <name> [value <value>]`. Both may hold spaces, and a path keeps its own.
pub fn parse_option(arguments: &str) -> Request {
    let ("name", mut rest) = split_word(arguments) else {
        return fault("setoption", "expected name <option> value <value>");
    };
    let mut name = String::new();
    loop {
        let (word, after) = split_word(rest);
        if matches!(word, "value" | "") {
            return Request::SetOption { name: name.trim_end().into(), value: after.into() };
        }
        name.extend([word, " "]);
        rest = after;
    }
}

pub fn fault(command: &str, error: impl Display) -> Request {
    Request::Echo(Event::Fault(format!("{command}: {error}")))
}
