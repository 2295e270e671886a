//! What the engine can say of a position without a search.

use super::Engine;
use crate::eval::AnyEvaluator;
use crate::notation::record::{Reason, Verdict};
use crate::position::{Ending, EnteringKing, Game, Position};
use crate::variant::Variant;

impl Engine {
    /// The static value for the mover, in centipawns.
    pub(crate) fn static_value(&self, position: &Position) -> i32 {
        let variant = position.variant();
        let mut evaluator = AnyEvaluator::new(variant, self.networks.get(variant));
        position.with_universal_board(|board| evaluator.value(board))
    }

    /// Why `EvalFile` does not serve `variant`, if that has not been said.
    pub(crate) fn take_network_warning(&self, variant: Variant) -> Option<String> {
        self.networks.take_warning(variant)
    }

    /// Tells the evaluation of `variant` from any other.
    #[cfg(feature = "cli")]
    pub(crate) fn network_key(&self, variant: Variant) -> u32 {
        self.networks.get(variant).map_or(0, |network| network.key())
    }

    /// How the current position ends `game`, by its rules and the options.
    pub(crate) fn verdict(&self, game: &Game) -> Option<Verdict> {
        let (mover, rule) = (game.turn(), self.entering_king(game));
        let by_entering = || {
            game.position().with_universal_board(|board| match board.impasse(rule) {
                Some(result) => {
                    Some(Verdict { winner: result.winner(mover), reason: Reason::Impasse })
                }
                None => board
                    .has_lost_by_try(rule)
                    .then(|| Verdict::win(!mover, Reason::Rule(Ending::Try))),
            })
        };
        let is_over_limit = self.options.last_move_number.is_some_and(|it| game.move_number() > it);
        let by_limit = is_over_limit.then(|| Verdict::draw(Reason::Adjudication));
        game.outcome().map(Verdict::from).or_else(by_entering).or(by_limit)
    }

    pub(crate) fn can_declare(&self, position: &Position) -> bool {
        position.can_declare_under(self.options.entering_king)
    }

    /// A referee who ends an impasse does so whether or not the client can declare.
    pub(super) fn entering_king(&self, game: &Game) -> EnteringKing {
        match (self.options.entering_king, game.endings().impasse) {
            (EnteringKing::Ignored | EnteringKing::POINTS_27, Some(impasse)) => impasse,
            (rule, _) => rule,
        }
    }
}
