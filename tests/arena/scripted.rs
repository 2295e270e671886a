//! A USI engine that plays arbitrary legal moves, and misbehaves to order.
//!
//! It is this test program, started again with one ignored test selected. The option `Script`
//! names what it does in place of its second move, `Score` its opinion of every move, and `Delay`
//! the milliseconds that it thinks. `Guess` says what it ponders on, and `Pondering` how it does that.

use std::collections::HashMap;
use std::env;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;
use std::process::{self, Command};
use std::thread::sleep;
use std::time::Duration;

use raion::{Game, Variant};

pub const ARGUMENTS: [&str; 4] = ["--ignored", "--exact", "--nocapture", "scripted::engine"];

/// Names a file on which every engine holds a shared lock for as long as it lives.
pub const ALIVE: &str = "SCRIPTED_ENGINES_ALIVE";

/// Says how many times an engine repeats its name.
pub const NAME_LENGTH: &str = "SCRIPTED_NAME_LENGTH";

const FOREVER: Duration = Duration::from_secs(600);

#[test]
#[ignore = "an engine for the other tests"]
fn engine() {
    let Some(alive) = hold_lock() else { return };
    let mut options = HashMap::<String, String>::new();
    let (mut game, mut moves_made) = (Game::new(Variant::Shogi), 0);
    let mut is_pondering = false;
    // The test harness has begun a line.
    println!();
    for line in io::stdin().lines().map_while(Result::ok) {
        let option = |name: &str| options.get(name).map_or("", String::as_str);
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["usi"] => introduce(),
            ["isready"] => println!("readyok"),
            ["setoption", "name", name, "value", value] => {
                options.insert(name.into(), value.into());
            }
            ["usinewgame"] if option("Script") == "crash-at-once" => process::exit(4),
            ["usinewgame"] => moves_made = 0,
            ["gameover", _] if option("Script") == "crash-after-game" => process::exit(4),
            ["position", ..] => game = replay(option("USI_Variant").parse().unwrap(), &line),
            ["go", "ponder", ..] => is_pondering = ponder(option("Pondering"), &game),
            ["ponderhit"] if option("Pondering") == "hasty" => {}
            ["stop"] if option("Pondering") == "deaf" => {}
            ["stop"] if std::mem::take(&mut is_pondering) => {
                println!("info depth 9 score cp 999\nbestmove resign");
            }
            ["go" | "ponderhit", ..] => {
                assert_eq!(std::mem::take(&mut is_pondering), line == "ponderhit");
                moves_made += 1;
                sleep(Duration::from_millis(option("Delay").parse().unwrap_or(0)));
                if !option("Score").is_empty() {
                    println!("info depth 1 score cp {}", option("Score"));
                }
                let misdeed = (moves_made == 2).then(|| misbehave(option("Script"), &alive));
                let chosen = Some(option("Move")).filter(|text| game.parse_move(text).is_ok());
                let text = misdeed.flatten().or(chosen);
                let text = text.map_or_else(|| choose(&game), str::to_owned);
                println!("bestmove {text}{}", guess(option("Guess"), &game, &text));
            }
            ["quit"] if option("Script") == "stay" => sleep(FOREVER),
            ["quit"] => break,
            _ => {}
        }
    }
    process::exit(0);
}

#[test]
#[ignore = "a child of the scripted engine"]
fn child() {
    if let Some(_alive) = hold_lock() {
        sleep(FOREVER);
    }
}

pub fn hold_lock() -> Option<File> {
    let file = File::open(env::var_os(ALIVE)?).unwrap();
    file.lock_shared().unwrap();
    Some(file)
}

fn introduce() {
    let length = env::var(NAME_LENGTH).map_or(1, |length| length.parse().unwrap());
    println!("id name {}", "Scripted".repeat(length));
    println!("option name USI_Variant type combo default shogi var shogi var dobutsu var gorogoro");
    for name in ["Script", "Score", "Delay", "Move", "Guess", "Pondering"] {
        println!("option name {name} type string default <empty>");
    }
    println!("usiok");
}

fn replay(variant: Variant, line: &str) -> Game {
    let (start, moves) = line.split_once(" moves ").unwrap_or((line, ""));
    let sfen = start.strip_prefix("position sfen ");
    let mut game = sfen.map_or(Game::new(variant), |sfen| Game::from_sfen(variant, sfen).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

/// The same move in the same position, so that a match can be repeated.
pub fn choose(game: &Game) -> String {
    let (moves, mut hasher) = (game.legal_moves(), DefaultHasher::new());
    game.sfen().hash(&mut hasher);
    game.format_move(moves[hasher.finish() as usize % moves.len()])
}

/// What follows `bestmove text`. The right guess is what another scripted engine will play.
fn guess(kind: &str, game: &Game, text: &str) -> String {
    let mut game = game.clone();
    if game.parse_move(text).and_then(|mv| game.play(mv)).is_err() || game.outcome().is_some() {
        return String::new();
    }
    let right = choose(&game);
    let mut texts = game.legal_moves().into_iter().map(|mv| game.format_move(mv));
    match kind {
        "" => String::new(),
        "right" => format!(" ponder {right}"),
        "wrong" => format!(" ponder {}", texts.find(|text| *text != right).unwrap_or_default()),
        text => format!(" ponder {text}"),
    }
}

/// Says whether the search goes on.
fn ponder(manner: &str, game: &Game) -> bool {
    match manner {
        "hasty" => println!("bestmove {}", choose(game)),
        "crash" => process::exit(5),
        "loud" => {
            print!("{}", format!("readyok {:200}\n", "more").repeat(120_000));
            File::create("has-spoken").unwrap();
        }
        _ => {}
    }
    manner != "hasty"
}

/// Returns the text of a `bestmove`, if the script has one.
fn misbehave<'a>(script: &'a str, alive: &File) -> Option<&'a str> {
    match script {
        "crash" => {
            eprintln!("out of cheese");
            process::exit(3);
        }
        "hang" => sleep(FOREVER),
        "hang-with-child" => {
            let mut child = Command::new(env::current_exe().unwrap());
            child
                .args(["--ignored", "--exact", "scripted::child"])
                .stdin(alive.try_clone().unwrap());
            let mut child = child.spawn().unwrap();
            println!("info string waiting for a child");
            child.wait().unwrap();
        }
        "flood" => loop {
            println!("info string more");
        },
        "flood-one-line" => loop {
            print!("{:1000}", "more");
        },
        "flood-stderr" => loop {
            eprintln!("more");
        },
        "chatter" => loop {
            println!("readyok");
            sleep(Duration::from_micros(100));
        },
        "listen" => {
            while !Path::new("has-spoken").exists() {
                sleep(Duration::from_millis(5));
            }
        }
        "late" => sleep(Duration::from_millis(700)),
        _ => return script.strip_prefix("say:"),
    }
    None
}
