//! A running engine, from its handshake to its last move.

use std::time::Duration;

use super::driver::{Answer, Driver};
use super::error::{Cause, StartError};
use super::link::{Link, MatchContext};
use super::reply::Listener;
use super::{NoAnswer, usi, xboard};
use crate::arena::clock::Clock;
use crate::arena::results::{GameResult, Termination};
use crate::arena::settings::{EngineConfig, Protocol};
use crate::engine::{MARGINS, SEED, SKILL_LEVEL, is_option};
use crate::notation::Excerpt;
use crate::position::Game;
use crate::types::{ByColor, Color};

/// An engine that is late, and does not even answer `stop` within this time, hangs.
const STOP_GRACE: Duration = Duration::from_secs(1);

const VARIANT_PATH: &str = "VariantPath";

/// Dropping a client kills its process.
pub struct EngineClient<'a> {
    link: Link<'a>,
    driver: Box<dyn Driver>,
}

impl<'a> EngineClient<'a> {
    /// Checks that an engine runs and knows the game, and returns the name that it gives itself.
    pub fn check(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
    ) -> Result<String, StartError> {
        let mut player = Self::introduce(config, context, 0).map_err(|cause| cause.of(config))?;
        for (name, _) in config.options.iter().filter(|(name, _)| !player.takes_option(name)) {
            let (engine, name) = (Excerpt::new(config.label()), Excerpt::new(name));
            log::warn!("engine {engine} does not declare the option {name}");
        }
        let name = std::mem::take(&mut player.link.own_name);
        player.quit();
        Ok(name)
    }

    /// Starts an engine for one of the boards of a match, and waits until it is ready.
    pub fn start(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
        board: usize,
    ) -> Result<Self, StartError> {
        let ready = Self::introduce(config, context, board)
            .and_then(|mut player| player.driver.get_ready(&mut player.link).map(|()| player));
        ready.map_err(|cause| cause.of(config))
    }

    pub fn config(&self) -> &'a EngineConfig {
        self.link.config
    }

    pub fn check_opening(&self, opening: &Game) -> Result<(), StartError> {
        self.driver.check_opening(opening).map_err(|cause| cause.of(self.config()))
    }

    pub fn new_game(&mut self, number: u64, seed: u32) -> Result<(), NoAnswer> {
        self.link.process.transcript.note('#', &format!("game {number}"));
        if self.needs_seed() {
            self.set_option(SEED, &seed.to_string());
        }
        self.driver.new_game(&mut self.link)
    }

    pub fn think(&mut self, game: &Game, clocks: &ByColor<Clock>) -> Result<Answer, NoAnswer> {
        let Self { link, driver } = self;
        let allowance = clocks[game.turn()].allowance();
        let margin = Duration::from_millis(link.config.limits.timemargin);
        let patience = allowance.map_or(link.timeout(), |time| time + margin);
        let asked = driver.ask(link, game, clocks)?;
        let mut answer = driver.await_move(link, game, clocks, asked + patience)?;
        if answer.is_none() && allowance.is_some() {
            let stopped = link.process.send(&[driver.hurry()]);
            answer = driver.await_move(link, game, clocks, stopped + STOP_GRACE)?;
        }
        let (choice, time) = answer.ok_or_else(|| NoAnswer::silence("go", asked.elapsed()))?;
        let took = time.saturating_duration_since(asked);
        match allowance {
            Some(allowance) if took > patience => {
                let (took, had) = (took.as_millis(), allowance.as_millis());
                Err(NoAnswer::fault(Termination::Time, format!("took {took} ms, and had {had}")))
            }
            _ => Ok(Answer { choice, took }),
        }
    }

    /// Follows the engine's move in a game that goes on.
    pub fn ponder(&mut self, game: &Game, clocks: &ByColor<Clock>, expected: Option<&str>) {
        if self.config().ponder {
            self.driver.ponder(&self.link, game, clocks, expected);
        }
    }

    /// Returns the engine if it can play another game.
    pub fn game_over(
        mut self,
        color: Color,
        result: GameResult,
        reason: Termination,
    ) -> Option<Self> {
        self.driver.game_over(&mut self.link, color, result, reason).ok()?;
        if self.config().restart || !self.driver.is_reusable() {
            self.quit();
            return None;
        }
        Some(self)
    }

    pub fn quit(self) {
        self.link.process.quit();
    }

    /// One of Raion's levels counts the games of its own process, so without a seed each board, shard
    /// and resumed run would play the same ones.
    fn needs_seed(&self) -> bool {
        let options = &self.config().options;
        let is_given = |option| options.iter().any(|(name, _)| is_option(option, name));
        self.is_raion() && is_given(SKILL_LEVEL) && !is_given(SEED)
    }

    fn is_raion(&self) -> bool {
        self.link.own_name.starts_with("Raion ")
    }

    fn introduce(
        config: &'a EngineConfig,
        context: MatchContext<'a>,
        board: usize,
    ) -> Result<Self, Cause> {
        let (driver, listener): (Box<dyn Driver>, Box<dyn Listener>) = match config.proto {
            Protocol::Usi | Protocol::Uci => {
                (Box::<usi::UsiDriver>::default(), Box::new(usi::UsiListener::new(config.proto)))
            }
            Protocol::XBoard => {
                (Box::<xboard::XBoardDriver>::default(), Box::<xboard::XBoardListener>::default())
            }
        };
        let mut player = Self { link: Link::open(config, context, board, listener)?, driver };
        player.shake_hands()?;
        player.hand_over_rules()?;
        // The game is chosen first, so that no option is held against another game. But it may
        // be an option that teaches the engine this game.
        let chosen = player.driver.choose_variant(&player.link);
        for (name, value) in config.options.iter().filter(|(name, _)| !is_variant_path(name)) {
            player.set_option(name, value);
        }
        if matches!(chosen, Err(Cause::UnlistedVariant { .. })) && !config.options.is_empty() {
            player.shake_hands()?;
            player.driver.choose_variant(&player.link)?;
        } else {
            chosen?;
        }
        Ok(player)
    }

    /// The engine's own `VariantPath` overrides the match's. Its games are listed only when the
    /// engine is greeted again.
    fn hand_over_rules(&mut self) -> Result<(), Cause> {
        let (MatchContext { variant, variant_path, .. }, config) =
            (self.link.context, self.config());
        let own = config.options.iter().rfind(|(name, _)| is_variant_path(name));
        match (own, self.link.declared(VARIANT_PATH).zip(variant_path)) {
            (Some((name, path)), _) => self.set_option(name, path),
            (None, Some((option, path))) => self.driver.set_option(&self.link, &option.name, path),
            (None, None) if variant.is_built_in() || config.variant.is_some() => return Ok(()),
            (None, None) => return Err(Cause::NoVariantPath(variant)),
        }
        self.shake_hands()?.map_or(Ok(()), |text| Err(Cause::Refusal(text)))
    }

    fn shake_hands(&mut self) -> Result<Option<String>, NoAnswer> {
        self.link.options.clear();
        self.driver.shake_hands(&mut self.link)
    }

    /// Raion hides one option.
    fn takes_option(&self, name: &str) -> bool {
        self.driver.defines_option(&self.link, name)
            || self.is_raion() && name.eq_ignore_ascii_case(MARGINS)
            || self.link.declared(name).is_some()
    }

    fn set_option(&mut self, name: &str, value: &str) {
        self.driver.set_option(&self.link, name, value);
    }
}

fn is_variant_path(option: &str) -> bool {
    option.eq_ignore_ascii_case(VARIANT_PATH)
}
