//! `raion play` on a pseudo-terminal, as a person meets it.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::common::raion;
use crossbeam_channel::Receiver;
use raion::{Game, Variant};
use serde_json::{Value, json};

const PROMPTS: [&str; 2] = ["Your move> ", "Game over> "];

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
}

impl Terminal {
    fn open(mut command: Command) -> Self {
        let pty = rustix_openpty::openpty(None, None).unwrap();
        let end = || pty.user.try_clone().unwrap();
        command.env("TERM", "xterm-256color").stdin(end()).stdout(end()).stderr(end());
        let (child, keyboard) = (command.spawn().unwrap(), File::from(pty.controller));
        let (sender, screen) = crossbeam_channel::unbounded();
        let (mut display, mut buffer) = (keyboard.try_clone().unwrap(), [0; 4096]);
        thread::spawn(move || {
            while let Ok(length @ 1..) = display.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, keyboard, screen }
    }

    /// Presses `keys`, and returns what appears until a line feed has been followed by a prompt.
    fn press(&mut self, keys: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        loop {
            let text = String::from_utf8_lossy(&bytes).into_owned();
            let last_line = text.rsplit_once('\n').unwrap_or_default().1;
            if PROMPTS.iter().any(|prompt| last_line.contains(prompt)) {
                return text;
            }
            let more = self.screen.recv_timeout(Duration::from_secs(180));
            bytes.extend(more.unwrap_or_else(|_| panic!("no prompt after {text:?}")));
        }
    }

    fn enter(&mut self, line: &str) -> String {
        console::strip_ansi_codes(&self.press(&format!("{line}\r"))).into()
    }

    fn quit(mut self) {
        self.keyboard.write_all(b"quit\r").unwrap();
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn play(options: &[&str]) -> Command {
    let mut command = raion();
    command
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR")
        .args(["play", "--movetime=20"])
        .args(options);
    command
}

/// Plays at random to the end, following the game by what the screen says.
fn play_out(terminal: &mut Terminal, variant: Variant) -> Game {
    let (mut game, mut random) = (Game::new(variant), fastrand::Rng::with_seed(1));
    let mut screen = console::strip_ansi_codes(&terminal.press("")).into_owned();
    loop {
        if let Some((_, rest)) = screen.split_once("Raion plays ") {
            game.play(game.parse_move(rest.split(' ').next().unwrap()).unwrap()).unwrap();
        }
        assert_eq!(screen.contains("Game over> "), game.outcome().is_some(), "{screen}");
        if game.outcome().is_some() {
            return game;
        }
        let mv = random.choice(game.legal_moves()).unwrap();
        screen = terminal.enter(&game.format_move(mv));
        game.play(mv).unwrap();
    }
}

#[test]
fn a_whole_game_of_each_variant_is_saved_and_reviewed_to_the_same_moves_and_result() {
    let variants = ["dobutsu", "twelvejanggi", "gorogoro", "gorogoroplus", "shogi"];
    for (variant, side) in variants.into_iter().zip(["first", "second"].into_iter().cycle()) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("game.kif");
        let mut terminal =
            Terminal::open(play(&["--variant", variant, "--side", side, "--level=20"]));
        let game = play_out(&mut terminal, variant.parse().unwrap());
        assert!(terminal.enter(&format!("save {}", file.display())).contains("Saved"));
        terminal.quit();

        let output = raion().args(["review", "--json", "--nodes=2000"]).arg(file).output().unwrap();
        let review: Value = serde_json::from_slice(&output.stdout).unwrap();
        let reviewed = review["moves"].as_array().unwrap().iter().map(|entry| &entry["move"]);
        let played: Vec<_> = game.moves().iter().map(|&mv| json!(game.format_move(mv))).collect();
        assert_eq!(reviewed.cloned().collect::<Vec<_>>(), played);
        let outcome = game.outcome().unwrap();
        let winner = outcome.winner.map(|winner| winner.to_string());
        assert_eq!(
            review["result"],
            json!({"winner": winner, "reason": outcome.ending.to_string()})
        );
        assert_eq!([&review["variant"], &review[side]], [variant, "Player"]);
    }
}

#[test]
fn lines_are_completed_edited_and_recalled() {
    let mut terminal = Terminal::open(play(&["--level=20"]));
    terminal.press("");
    assert!(terminal.enter("2c\t").contains("You play 2c2b"));
    assert!(terminal.enter("un\t").contains("You take back 2c2b"));
    assert!(terminal.enter("\x1b[A\x1b[A").contains("You play 2c2b"));
    assert!(terminal.press("2d\x03").contains("To leave, type quit"));
    assert!(terminal.enter("helq\x7fp").contains("suggest a move"));
    terminal.quit();
}

#[test]
fn a_terminal_gets_colour_unless_it_is_declined() {
    let is_coloured = |command| Terminal::open(command).press("").contains("\x1b[48;5;");
    assert!(is_coloured(play(&[])));
    let mut declined = play(&[]);
    declined.env("NO_COLOR", "1");
    assert!(!is_coloured(declined));
}
