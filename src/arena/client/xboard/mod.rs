//! Version 2 of XBoard's protocol, in which the engine keeps a game of its own.
//!
//! Its rules may differ from the referee's, as in how often a position may recur. So an engine that
//! claims a result or refuses a move is not believed: it is given the position without its past,
//! and is asked again.

mod board;
mod clock;
mod features;
mod listener;

use std::sync::Once;
use std::time::Instant;

pub use listener::XBoardListener;

use super::NoAnswer;
use super::driver::Driver;
use super::error::Cause;
use super::link::Link;
use super::reply::{Choice, Objection, Reply};
use crate::arena::clock::Clock;
use crate::arena::results::{GameResult, Termination};
use crate::notation::{Excerpt, is_name_of};
use crate::position::Game;
use crate::types::{ByColor, Color};
use board::Board;
use clock::Control;
use features::Features;

/// As XBoard gives it. Some engines have no hash table until they are told its size.
const DEFAULT_MEMORY_MB: &str = "64";

#[derive(Default)]
pub struct XBoardDriver {
    features: Features,
    /// The engine's name for the game, unless it has no other.
    variant: Option<String>,
    board: Board,
    has_memory: bool,
    pings: u64,
    /// How many moves of the game the engine knows. `None` before its first turn.
    known: Option<usize>,
    /// Whether its last move had no mark of a promotion.
    was_unmarked: bool,
    /// Whether the engine has been given the current position anew.
    was_overruled: bool,
    /// A claim that stands in for the move.
    last_word: Option<(Choice, Instant)>,
}

impl XBoardDriver {
    /// Sends `lines`, and returns the replies until the engine has carried them out, if it can tell.
    fn synchronise(&mut self, link: &mut Link, lines: &[String]) -> Result<Vec<Reply>, NoAnswer> {
        const MAX_REPLIES: usize = 100;
        self.pings += 1;
        let ping = self.features.ping.then(|| format!("ping {}", self.pings));
        let deadline = send(link, lines.iter().chain(&ping)) + link.timeout();
        let mut replies = Vec::new();
        if !self.features.ping {
            return Ok(replies);
        }
        while let Some((reply, _)) = link.receive(deadline)? {
            if reply == Reply::Ready(Some(self.pings)) {
                return Ok(replies);
            } else if replies.len() < MAX_REPLIES {
                replies.push(reply);
            }
        }
        Err(NoAnswer::silence("ping", link.timeout()))
    }

    fn reset(&mut self, link: &mut Link) -> Result<Vec<Reply>, NoAnswer> {
        self.known = None;
        let mut lines = vec!["new".to_owned()];
        lines.extend(self.variant.iter().map(|name| format!("variant {name}")));
        let ponder = if link.config.ponder { "hard" } else { "easy" };
        lines.extend(["force", "post", ponder].map(String::from));
        lines.extend(link.config.limits.depth.map(|depth| format!("sd {depth}")));
        self.synchronise(link, &lines)
    }

    /// The commands for the moves of `game` after the first `known`.
    fn moves(&self, game: &Game, known: usize) -> Vec<String> {
        let command = if self.features.usermove { "usermove " } else { "" };
        self.board.moves(game, known).map(|text| format!("{command}{text}")).collect()
    }

    /// What brings an engine in force mode to the position of its first turn.
    fn opening(&self, link: &Link, game: &Game) -> Vec<String> {
        // Engines disagree on whether these moves would count towards a period.
        let has_periods = link.config.limits.tc.is_some_and(|tc| tc.moves.is_some());
        if has_periods && self.features.setboard && game.moves().len() > 1 {
            return vec![self.board.set(game.setup())];
        }
        let start = Some(game.start_setup()).filter(|start| !self.board.starts_from(start));
        start.map(|start| self.board.set(start)).into_iter().chain(self.moves(game, 0)).collect()
    }

    /// Sends the clocks, and then the `lines` that set the engine thinking.
    fn go(
        &mut self,
        link: &Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        lines: &[String],
    ) -> Instant {
        let mut commands = Vec::new();
        if !self.features.refuses_time {
            commands.extend(clock::times(clocks, game.turn()));
        }
        match clock::control(&clocks[game.turn()]) {
            Control::Level(_) if self.known.is_some() => {}
            Control::Level(line) => commands.insert(0, line),
            // To some engines a `time` after it means sudden death.
            Control::PerMove(line) => commands.push(line),
        }
        self.known = Some(game.moves().len() + 1);
        link.process.forget_thought();
        send(link, commands.iter().chain(lines))
    }

    /// Takes a resignation or a right declaration as the engine's answer. After any other objection
    /// the engine starts afresh from the current position, once. Returns when that was done.
    fn judge(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        Objection { line, winner }: &Objection,
    ) -> Result<Instant, NoAnswer> {
        let is_final = self.was_overruled || !self.can_restart();
        let word = match winner.map(|winner| winner == game.turn()) {
            Some(true) if game.position().can_declare() => "win",
            Some(false) if is_final || line.contains("resign") => "resign",
            _ if is_final => {
                let detail = format!("would not play on, and said: {line}");
                return Err(NoAnswer::fault(Termination::IllegalMove, detail));
            }
            _ => return self.overrule(link, game, clocks, line),
        };
        let now = Instant::now();
        self.last_word = Some((Choice { text: word.into(), ..Choice::default() }, now));
        Ok(now)
    }

    fn overrule(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        line: &str,
    ) -> Result<Instant, NoAnswer> {
        static WARNING: Once = Once::new();
        let (engine, line) = (Excerpt::new(link.config.label()), Excerpt::new(line));
        WARNING.call_once(|| {
            log::warn!("engine {engine} said {line}, but by the rules it must play on")
        });
        self.was_overruled = true;
        self.restart(link, game, clocks)
    }

    /// Without `ping`, a move of the old search could not be told from one of the new.
    fn can_restart(&self) -> bool {
        self.features.setboard && self.features.ping
    }

    /// Sets the engine thinking in the current position, whatever it has been doing.
    fn restart(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
    ) -> Result<Instant, NoAnswer> {
        self.synchronise(link, &["force".into()])?;
        Ok(self.go(link, game, clocks, &[self.board.set(game.setup()), "go".into()]))
    }
}

impl Driver for XBoardDriver {
    fn shake_hands(&mut self, link: &mut Link) -> Result<Option<String>, NoAnswer> {
        // An option may have made the engine send features, which are not the answer.
        let earlier = self.synchronise(link, &[])?;
        self.features.ask(link)?;
        Ok(refusal(&earlier))
    }

    fn choose_variant(&mut self, link: &Link) -> Result<(), Cause> {
        let (variant, own_word) = (link.context.variant, link.config.variant.as_deref());
        let unlisted = || Cause::UnlistedVariant {
            variant: own_word.unwrap_or(variant.name()).into(),
            list: "feature variants".into(),
        };
        self.variant = match (own_word, &self.features.variants) {
            (Some("none"), _) => None,
            (Some(name), None) => Some(name.into()),
            (None, None) => return Err(Cause::NoVariantList(variant)),
            (_, Some(names)) => {
                let exact = names.iter().find(|&name| name == own_word.unwrap_or(variant.name()));
                let alike =
                    names.iter().find(|name| own_word.is_none() && is_name_of(variant, name));
                Some(exact.or(alike).ok_or_else(unlisted)?.clone())
            }
        };
        send(
            link,
            self.variant
                .iter()
                .flat_map(|name| ["new".into(), format!("variant {name}"), "force".into()]),
        );
        Ok(())
    }

    fn defines_option(&self, _: &Link, name: &str) -> bool {
        self.features.command_for(name).is_some()
    }

    fn set_option(&mut self, link: &Link, name: &str, value: &str) {
        let (declared, command) = (link.declared(name), self.features.command_for(name));
        self.has_memory |= command == Some("memory");
        let is_check = declared.is_some_and(|option| !option.choices.is_empty());
        let name = declared.map_or(name, |option| &option.name);
        let line = match (command, value) {
            (Some(command), _) => format!("{command} {value}"),
            (None, "") => format!("option {name}"),
            (None, "true" | "false") if is_check => {
                format!("option {name}={}", u8::from(value == "true"))
            }
            (None, _) => format!("option {name}={value}"),
        };
        link.process.send(&[&line]);
    }

    fn get_ready(&mut self, link: &mut Link) -> Result<(), Cause> {
        if self.features.memory && !self.has_memory {
            self.set_option(link, "memory", DEFAULT_MEMORY_MB);
        }
        let replies = self.reset(link)?;
        if let Some(text) = refusal(&replies) {
            return Err(Cause::Refusal(text));
        }
        for reply in replies {
            if let Reply::Setup(start) = reply {
                self.board = Board::new(link.context.variant, &start)?;
            }
        }
        Ok(())
    }

    fn check_opening(&self, opening: &Game) -> Result<(), Cause> {
        let is_possible = self.features.setboard || self.board.starts_from(&opening.start_setup());
        is_possible.then_some(()).ok_or(Cause::NoSetBoard)
    }

    /// Without `ping`, a last word on one game could be taken for the first of the next.
    fn is_reusable(&self) -> bool {
        self.features.ping && !self.features.refuses_reuse
    }

    fn new_game(&mut self, link: &mut Link) -> Result<(), NoAnswer> {
        self.reset(link).map(drop)
    }

    fn ask(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
    ) -> Result<Instant, NoAnswer> {
        self.was_overruled = false;
        let Some(known) = self.known else {
            let replies = self.synchronise(link, &self.opening(link, game))?;
            return match replies.into_iter().find_map(|reply| out_of_turn(reply, game.turn())) {
                Some(objection) => self.judge(link, game, clocks, &objection),
                None => Ok(self.go(link, game, clocks, &["go".into()])),
            };
        };
        let now = Instant::now();
        while let Some((reply, _)) = link.receive(now)? {
            if let Some(objection) = out_of_turn(reply, game.turn()) {
                return self.judge(link, game, clocks, &objection);
            }
        }
        // The rules have promoted a piece that the engine may have left as it was.
        if self.was_unmarked && game.moves()[known - 1].turns() && self.can_restart() {
            return self.restart(link, game, clocks);
        }
        Ok(self.go(link, game, clocks, &self.moves(game, known)))
    }

    fn await_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        deadline: Instant,
    ) -> Result<Option<(Choice, Instant)>, NoAnswer> {
        while self.last_word.is_none() {
            match link.receive(deadline)? {
                Some((Reply::Move(choice), time)) => {
                    self.was_unmarked =
                        choice.text.ends_with(|it: char| it.is_ascii_digit() || it == '=');
                    return Ok(Some((choice, time)));
                }
                Some((Reply::Objection(objection), _)) => {
                    _ = self.judge(link, game, clocks, &objection)?
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(self.last_word.take())
    }

    fn hurry(&self) -> &'static str {
        "?"
    }

    /// After `hard`, the engine ponders by itself.
    fn ponder(&mut self, link: &Link, _: &Game, _: &ByColor<Clock>, _: Option<&str>) {
        link.process.expect_pondering();
    }

    fn game_over(
        &mut self,
        link: &mut Link,
        _: Color,
        result: GameResult,
        reason: Termination,
    ) -> Result<(), NoAnswer> {
        link.process.send(&[&format!("result {result} {{{reason}}}"), "force"]);
        Ok(())
    }
}

fn send(link: &Link, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Instant {
    let lines: Vec<_> = lines.into_iter().collect();
    link.process.send(&lines.iter().map(AsRef::as_ref).collect::<Vec<_>>())
}

fn refusal(replies: &[Reply]) -> Option<String> {
    replies.iter().find_map(|reply| match reply {
        Reply::Refusal(text) => Some(text.clone()),
        _ => None,
    })
}

/// What a reply means if the engine, which plays `color`, has not been asked to move.
fn out_of_turn(reply: Reply, color: Color) -> Option<Objection> {
    match reply {
        Reply::Objection(objection) => Some(objection),
        Reply::Move(Choice { text, .. }) if text == "resign" => {
            Some(Objection { line: text, winner: Some(!color) })
        }
        // It leaves the engine in another position.
        Reply::Move(Choice { text, .. }) => {
            Some(Objection { line: format!("move {text}"), winner: None })
        }
        _ => None,
    }
}
