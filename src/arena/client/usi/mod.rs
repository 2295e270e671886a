//! USI and UCI, which differ only in some words.

mod commands;
mod listener;

use std::cmp::Ordering;
use std::time::Instant;

pub use listener::UsiListener;

use super::NoAnswer;
use super::driver::Driver;
use super::error::Cause;
use super::link::Link;
use super::reply::{Choice, Reply};
use crate::arena::clock::Clock;
use crate::arena::results::{GameResult, Termination};
use crate::arena::settings::Protocol;
use crate::position::Game;
use crate::types::{ByColor, Color, Move};
use crate::variant::Variant;
use commands::PositionLine;

#[derive(Default)]
pub struct UsiDriver {
    position: Option<PositionLine>,
    /// When the last `go` was sent. A move from before it is not its answer.
    started: Option<Instant>,
    /// The opponent's move for which a `go ponder` runs.
    expected: Option<Move>,
    /// An answer to `go ponder` that did not wait for `ponderhit`.
    early: Option<(Choice, Instant)>,
}

impl UsiDriver {
    /// With an `expected` move, the search is for the position after it, and ponders.
    fn go(
        &mut self,
        link: &Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        expected: Option<Move>,
    ) -> Instant {
        let protocol = link.config.proto;
        let line = self.position.get_or_insert_with(|| PositionLine::new(protocol, game));
        let position = line.text(game, expected);
        let (go, turn) = expected.map_or(("go", game.turn()), |_| ("go ponder", !game.turn()));
        let go = go.to_owned() + &commands::limits(protocol, clocks, turn);
        let started = link.process.send(&[&position, &go]);
        (self.started, self.expected) = (Some(started), expected);
        started
    }

    fn receive_move(
        &self,
        link: &mut Link,
        deadline: Instant,
    ) -> Result<Option<(Choice, Instant)>, NoAnswer> {
        while let Some((reply, time)) = link.receive(deadline)? {
            if let Reply::Move(choice) = reply
                && Some(time) >= self.started
            {
                return Ok(Some((choice, time)));
            }
        }
        Ok(None)
    }

    /// Waits for the move of the stopped search, so that it cannot be taken for the next one's.
    fn stop_pondering(&mut self, link: &mut Link) -> Result<(), NoAnswer> {
        if self.expected.take().is_none() || self.receive_move(link, Instant::now())?.is_some() {
            return Ok(());
        }
        let deadline = link.process.send(&["stop"]) + link.timeout();
        let answer = self.receive_move(link, deadline)?;
        answer.map(drop).ok_or_else(|| NoAnswer::silence("stop", link.timeout()))
    }
}

impl Driver for UsiDriver {
    fn shake_hands(&mut self, link: &mut Link) -> Result<Option<String>, NoAnswer> {
        let (greeting, patience) = (link.config.proto.to_string(), link.handshake_timeout());
        let (deadline, mut refusal) = (link.process.send(&[&greeting]) + patience, None);
        while let Some((reply, _)) = link.receive(deadline)? {
            match reply {
                Reply::Name(name) => link.own_name = name,
                Reply::Option(option) => link.options.push(option),
                Reply::Introduced => return Ok(refusal),
                Reply::Refusal(text) => refusal = refusal.or(Some(text)),
                _ => {}
            }
        }
        Err(NoAnswer::silence(&greeting, patience))
    }

    fn choose_variant(&mut self, link: &Link) -> Result<(), Cause> {
        let (variant, own_word) = (link.context.variant, link.config.variant.as_deref());
        let option = link.declared("USI_Variant").or_else(|| link.declared("UCI_Variant"));
        let plays_shogi = (link.config.proto, variant) == (Protocol::Usi, Variant::Shogi);
        let option = match (option, own_word) {
            (_, Some("none")) => return Ok(()),
            (None, _) if plays_shogi => return Ok(()),
            (None, _) => return Err(Cause::NoVariantOption(variant)),
            (Some(option), _) => option,
        };
        let name = own_word.unwrap_or(variant.name());
        if !option.choices.is_empty() && !option.choices.iter().any(|choice| choice == name) {
            let list = format!("option {}", option.name);
            return Err(Cause::UnlistedVariant { variant: name.into(), list });
        }
        self.set_option(link, &option.name, name);
        Ok(())
    }

    fn defines_option(&self, link: &Link, name: &str) -> bool {
        link.config.proto == Protocol::Usi && matches!(name, "USI_Hash" | "USI_Ponder")
    }

    fn set_option(&mut self, link: &Link, name: &str, value: &str) {
        let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
        link.process.send(&[&format!("setoption name {name}{value}")]);
    }

    fn get_ready(&mut self, link: &mut Link) -> Result<(), Cause> {
        // Many engines name a move to ponder on only if this option is set.
        let name = if link.config.proto == Protocol::Usi { "USI_Ponder" } else { "Ponder" };
        let is_given = link.config.options.iter().any(|(it, _)| it.eq_ignore_ascii_case(name));
        let is_known = self.defines_option(link, name) || link.declared(name).is_some();
        if link.config.ponder && is_known && !is_given {
            self.set_option(link, name, "true");
        }
        synchronise(link, &["isready"])?.map_or(Ok(()), |text| Err(Cause::Refusal(text)))
    }

    fn new_game(&mut self, link: &mut Link) -> Result<(), NoAnswer> {
        self.position = None;
        synchronise(link, &[&format!("{}newgame", link.config.proto), "isready"]).map(drop)
    }

    fn ask(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
    ) -> Result<Instant, NoAnswer> {
        if self.expected.take_if(|mv| game.moves().last() == Some(mv)).is_none() {
            self.stop_pondering(link)?;
            return Ok(self.go(link, game, clocks, None));
        }
        self.early = self.receive_move(link, Instant::now())?;
        Ok(if self.early.is_some() { Instant::now() } else { link.process.send(&["ponderhit"]) })
    }

    fn await_move(
        &mut self,
        link: &mut Link,
        _: &Game,
        _: &ByColor<Clock>,
        deadline: Instant,
    ) -> Result<Option<(Choice, Instant)>, NoAnswer> {
        self.early.take().map_or_else(|| self.receive_move(link, deadline), |early| Ok(Some(early)))
    }

    fn hurry(&self) -> &'static str {
        "stop"
    }

    /// An engine that expects no legal move, or one that ends the game, just waits.
    fn ponder(
        &mut self,
        link: &Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        expected: Option<&str>,
    ) {
        let goes_on = |&mv: &Move| {
            let mut game = game.clone();
            game.try_play(mv).is_ok() && game.outcome().is_none()
        };
        let mv = expected.and_then(|text| link.config.proto.read_move(text, game.position()).ok());
        if let Some(mv) = mv.filter(goes_on) {
            self.go(link, game, clocks, Some(mv));
            link.process.expect_pondering();
        }
    }

    fn game_over(
        &mut self,
        link: &mut Link,
        color: Color,
        result: GameResult,
        _: Termination,
    ) -> Result<(), NoAnswer> {
        self.stop_pondering(link)?;
        if link.config.proto == Protocol::Usi {
            link.process.send(&[match result.for_player(color) {
                Ordering::Greater => "gameover win",
                Ordering::Equal => "gameover draw",
                Ordering::Less => "gameover lose",
            }]);
        }
        Ok(())
    }
}

/// Sends `lines`, which end with `isready`, and returns the first refusal before `readyok`.
fn synchronise(link: &mut Link, lines: &[&str]) -> Result<Option<String>, NoAnswer> {
    let (deadline, mut refusal) = (link.process.send(lines) + link.timeout(), None);
    while let Some((reply, _)) = link.receive(deadline)? {
        match reply {
            Reply::Ready(_) => return Ok(refusal),
            Reply::Refusal(text) => refusal = refusal.or(Some(text)),
            _ => {}
        }
    }
    Err(NoAnswer::silence("isready", link.timeout()))
}
