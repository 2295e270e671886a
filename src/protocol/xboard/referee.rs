//! The game on XBoard's board. XBoard does not know its rules, so the engine must judge it.

use super::layout::Layout;
use super::reply;
use crate::notation::{GameText, GameTextError, Letters, Mark, MoveText, SetupText, fen, fen_game};
use crate::position::Game;
use crate::protocol::western::fen_moves;
use crate::session::Notation;
use crate::types::{Action, Move};
use crate::variant::Variant;

/// How many plies XBoard looks back when it tests a claim of repetition.
const XBOARDS_MEMORY: usize = 100;

pub struct Referee {
    /// Whether the client is XBoard itself, which follows the moves on a board of its own.
    pub is_for_xboard: bool,
    /// Between two engines XBoard forfeits the claim of a draw that it cannot confirm.
    pub are_claims_tested: bool,
    game: Game,
    /// Why the last `setboard` was refused. There is no position until the next.
    refusal: Option<String>,
    /// The reply to the last `variant`, if that was refused. There is no game until the next.
    unknown_game: Option<String>,
    /// The option `Repetitions`.
    repetitions: Option<u8>,
    /// Whether the client has been told that the game, as it stands, is over.
    has_claimed: bool,
}

impl Referee {
    pub fn new(variant: Variant) -> Self {
        Self {
            is_for_xboard: false,
            are_claims_tested: false,
            game: Game::new(variant),
            refusal: None,
            unknown_game: None,
            repetitions: None,
            has_claimed: false,
        }
    }

    pub fn variant(&self) -> Variant {
        self.game.variant()
    }

    pub fn game(&self) -> Result<&Game, &str> {
        self.unknown_game.as_deref().or(self.refusal.as_deref()).map_or(Ok(&self.game), Err)
    }

    /// The line that says why there is no position, if there is none.
    pub fn complaint(&self) -> Option<String> {
        self.unknown_game.clone().or_else(|| self.refusal.as_deref().map(reply::illegal_position))
    }

    pub fn set_variant(&mut self, variant: Variant) {
        self.unknown_game = None;
        self.start(Game::new(variant));
    }

    pub fn refuse_variant(&mut self, reply: String) {
        self.start(Game::new(self.variant()));
        self.unknown_game = Some(reply);
    }

    pub fn ply(&self) -> usize {
        self.game.moves().len()
    }

    pub fn start(&mut self, game: Game) {
        (self.game, self.refusal, self.has_claimed) = (game, None, false);
        self.set_repetitions(self.repetitions);
    }

    pub fn set_board(&mut self, fen: Result<String, String>) {
        let (variant, geometry) = (self.variant(), self.variant().rules().geometry);
        let explain = |error| fen_game::explain(&GameTextError::Setup(error), geometry);
        let start = |text: SetupText| {
            text.resolve(variant).and_then(|(setup, _)| Game::from_setup(&setup)).map_err(explain)
        };
        let parse =
            |fen: String| fen::parse(&fen, Some(geometry)).map_err(|error| error.to_string());
        match fen.and_then(parse).and_then(start) {
            Ok(game) => self.start(game),
            Err(reason) => self.refusal = Some(reason),
        }
    }

    pub fn set_repetitions(&mut self, repetitions: Option<u8>) {
        self.repetitions = repetitions;
        self.game.set_repetitions(repetitions.map(u16::from));
    }

    /// The move that `text` names, or why there is none.
    pub fn read_move(&self, text: &str) -> Result<Move, String> {
        let game = self.game().or(Err("the position was refused"))?;
        let geometry = self.variant().rules().geometry;
        let text = fen::parse_move(text, geometry).map_err(|error| error.to_string())?;
        let mv =
            text.resolve(game.position()).map_err(|it| fen_game::explain_move(&it, geometry))?;
        let lacks_mark = mv.turns() && matches!(text, MoveText::Step { mark: Mark::None, .. });
        // XBoard would go on showing the old face.
        if lacks_mark && self.is_for_xboard && Layout::new(self.variant().rules()).is_free() {
            return Err("the piece must turn over, so type the move with + after it".into());
        }
        Ok(mv)
    }

    pub fn write_moves(&self, moves: &[Move]) -> String {
        let text = fen_moves(moves, Notation { variant: self.variant(), letters: Letters::Own });
        // To XBoard a minus begins the second leg of a move.
        if self.is_for_xboard { text.replace('-', "+") } else { text }
    }

    /// The moves that XBoard can take, after one more if that is `expected`. None if it takes all.
    /// It has no way to drop a piece with its other face up.
    pub fn showable_moves(&self, expected: Option<Move>) -> Vec<MoveText> {
        let rules = self.variant().rules();
        if !self.is_for_xboard || !rules.drops.with_either_face {
            return Vec::new();
        }
        let mut game = self.game.clone();
        expected.into_iter().for_each(|mv| _ = game.try_play(mv));
        let is_turned =
            |mv: &Move| matches!(mv.action(), Action::Drop { kind, .. } if kind.is_promoted());
        let moves = game.position().playable_moves().into_iter().filter(|mv| !is_turned(mv));
        moves.map(|mv| MoveText::new(mv, game.variant(), Letters::Own)).collect()
    }

    /// Plays a move that [`Referee::read_move`] or the engine has found in this position.
    pub fn play(&mut self, mv: Move) {
        if let Err(error) = self.game.try_play(mv) {
            log::error!("an illegal move reached the referee: {error}");
        }
        self.has_claimed &= self.game.outcome().is_some();
    }

    /// Takes back `plies` moves if there are so many.
    pub fn take_back(&mut self, plies: usize) -> bool {
        let is_possible = self.game().is_ok() && plies <= self.ply();
        if is_possible {
            (0..plies).for_each(|_| _ = self.game.undo());
            self.has_claimed = false;
        }
        is_possible
    }

    /// Whether the game is over, and XBoard can be told so without a forfeit.
    pub fn is_over(&self) -> bool {
        self.game.outcome().is_some() && !self.is_unprovable_draw()
    }

    /// A draw whose claim XBoard would punish as false, since it sees no third occurrence of the
    /// position. It can only be offered.
    pub fn is_unprovable_draw(&self) -> bool {
        let key = self.game.position().key();
        let newest_first = self.game.visits().iter().rev().enumerate();
        self.game.outcome().is_some_and(|outcome| outcome.winner.is_none())
            && (newest_first.filter(|(_, visit)| visit.key == key).nth(2))
                .map_or(self.are_claims_tested, |(plies, _)| plies > XBOARDS_MEMORY)
    }

    /// Whether the client may still have a move: it has heard the result, and plays on regardless.
    pub fn is_overruled(&self) -> bool {
        self.has_claimed && !self.game.position().playable_moves().is_empty()
    }

    pub fn has_claimed(&self) -> bool {
        self.has_claimed
    }

    /// The line that claims the result, if the game is over.
    pub fn claim(&mut self) -> Option<String> {
        self.has_claimed = self.is_over();
        reply::claim(&self.game).filter(|_| self.has_claimed)
    }

    /// The game as the session reads it, with one more move if that is `expected`.
    pub fn text(&self, expected: Option<Move>) -> GameText {
        let letters = Letters::Own;
        let moves = self.game.moves().iter().copied().chain(expected);
        let moves = moves.map(|mv| MoveText::new(mv, self.variant(), letters)).collect();
        GameText {
            start: Some(SetupText::of(&self.game.start_setup(), letters)),
            moves,
            closing: None,
        }
    }
}
