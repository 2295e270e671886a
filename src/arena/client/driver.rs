//! What each protocol must be able to say.

use std::time::{Duration, Instant};

use super::NoAnswer;
use super::error::Cause;
use super::link::Link;
use super::reply::Choice;
use crate::arena::clock::Clock;
use crate::arena::results::{GameResult, Termination};
use crate::position::Game;
use crate::types::{ByColor, Color};

/// An engine's move, and the time that its clock is charged.
pub struct Answer {
    pub choice: Choice,
    pub took: Duration,
}

/// One protocol's side of the dialogue with one engine.
pub trait Driver {
    /// Learns the engine's name and options. Returns the first refusal of an earlier command.
    fn shake_hands(&mut self, link: &mut Link) -> Result<Option<String>, NoAnswer>;

    fn choose_variant(&mut self, link: &Link) -> Result<(), Cause>;

    /// Whether the protocol itself defines this option for the engine.
    fn defines_option(&self, link: &Link, name: &str) -> bool;

    fn set_option(&mut self, link: &Link, name: &str, value: &str);

    /// Waits until the engine has taken its settings.
    fn get_ready(&mut self, link: &mut Link) -> Result<(), Cause>;

    /// Fails if the engine cannot be told of this opening.
    fn check_opening(&self, _opening: &Game) -> Result<(), Cause> {
        Ok(())
    }

    /// Whether the process can play another game.
    fn is_reusable(&self) -> bool {
        true
    }

    fn new_game(&mut self, link: &mut Link) -> Result<(), NoAnswer>;

    /// Sets the engine thinking, and returns when its clock started.
    fn ask(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
    ) -> Result<Instant, NoAnswer>;

    /// The answer to [`Driver::ask`] and when it came, or `None` if there is none by `deadline`.
    fn await_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: &ByColor<Clock>,
        deadline: Instant,
    ) -> Result<Option<(Choice, Instant)>, NoAnswer>;

    /// The command that asks for the move at once.
    fn hurry(&self) -> &'static str;

    /// Lets the engine use the opponent's time. `expected` is its guess at the next move of `game`.
    fn ponder(&mut self, link: &Link, game: &Game, clocks: &ByColor<Clock>, expected: Option<&str>);

    /// The engine played `color`.
    fn game_over(
        &mut self,
        link: &mut Link,
        color: Color,
        result: GameResult,
        reason: Termination,
    ) -> Result<(), NoAnswer>;
}
