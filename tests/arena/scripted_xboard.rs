//! An XBoard engine of minishogi that plays arbitrary legal moves, and misbehaves to order.
//!
//! The variable [`FEATURES`] replaces its features. The option `Say` is what it says in place of
//! its second move, and `After` what it says after its first. With `Stubborn` it says the former
//! until the game ends.

use std::collections::HashMap;
use std::{env, io, process};

use raion::{Game, Move};

use crate::scripted::{choose, hold_lock};

pub const ARGUMENTS: [&str; 4] = ["--ignored", "--exact", "--nocapture", "scripted_xboard::engine"];

pub const FEATURES: &str = "SCRIPTED_FEATURES";

#[test]
#[ignore = "an engine for the other tests"]
fn engine() {
    let Some(_alive) = hold_lock() else { return };
    let variant = "minishogi".parse().unwrap();
    let mut options = HashMap::<String, String>::new();
    let (mut game, mut turns, mut is_forced) = (Game::new(variant), 0, false);
    println!();
    for line in io::stdin().lines().map_while(Result::ok) {
        // An underscore stands for a space.
        let option = |name: &str| options.get(name).map(|value| value.replace('_', " "));
        let mut must_move = false;
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("protover", _) => introduce(),
            ("ping", number) => println!("pong {number}"),
            ("new", _) => (game, turns) = (Game::new(variant), 0),
            ("variant", _) => option("Start").iter().for_each(|fen| println!("setup {fen}")),
            ("force", _) => is_forced = true,
            ("setboard", fen) => game = Game::from_sfen(variant, fen).unwrap(),
            ("go", _) => (is_forced, must_move) = (false, true),
            ("quit", _) => break,
            ("usermove", text) | (text, "") if text.ends_with(['1', '2', '3', '4', '5', '+']) => {
                let mv = game.legal_moves().into_iter().find(|&mv| write(&game, mv) == text);
                game.play(mv.unwrap()).unwrap();
                must_move = !is_forced;
            }
            ("option", setting) => {
                options.extend(setting.split_once('=').map(|it| (it.0.into(), it.1.into())));
                continue;
            }
            _ => {}
        }
        if !must_move {
            continue;
        }
        turns += 1;
        let is_due = turns == 2 || turns > 2 && option("Stubborn").as_deref() == Some("1");
        if let Some(line) = option("Say").filter(|_| is_due) {
            println!("{line}");
            continue;
        }
        // `setboard` changes the move number, which must not change the move.
        let position = Game::from_sfen(variant, game.sfen().rsplit_once(' ').unwrap().0).unwrap();
        let mv =
            game.parse_move(&option("Move").filter(|_| turns == 1).unwrap_or(choose(&position)));
        let (mv, after) = (mv.unwrap(), option("After").filter(|_| turns == 1));
        let text = write(&game, mv);
        let text = if option("Move").is_some() && turns == 1 { &text[..4] } else { &text };
        println!("3 -25 0 77 {text}\nmove {text}\n{}", after.unwrap_or_default());
        game.play(mv).unwrap();
    }
    process::exit(0);
}

fn introduce() {
    let usual = "ping=1 setboard=1 usermove=1 memory=1 smp=1 san=1 fancy=1";
    println!("feature done=0");
    println!("feature myname=\"X 1\" variants=\"normal,Mini-Shogi\"");
    println!("feature {}", env::var(FEATURES).unwrap_or(usual.into()));
    for name in ["Say", "After", "Start", "Move"] {
        println!("feature option=\"{name} -string \"");
    }
    println!("feature option=\"Stubborn -check 0\" done=1");
}

/// `2e3d` is `d1c2`, and `P*3c` is `P@c3`.
fn write(game: &Game, mv: Move) -> String {
    let symbol = |it: u8| match it {
        b'1'..=b'5' => b'e' - (it - b'1'),
        b'a'..=b'e' => b'5' - (it - b'a'),
        b'*' => b'@',
        other => other,
    };
    game.format_move(mv).bytes().map(symbol).map(char::from).collect()
}
