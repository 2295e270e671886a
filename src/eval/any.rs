//! Which evaluation serves which game.

use std::sync::Arc;

use super::derived::Derived;
use super::evaluator::Evaluator;
use super::linear::Linear;
use super::network::{FeatureSet, Nnue};
use super::networks::AnyNetwork;
use super::standard::StandardNnue;
use crate::position::{Board, Threats};
use crate::types::Bits;
use crate::variant::{
    Dobutsu, GoroGoro, GoroGoroPlus, Ruleset, Runtime, Shogi, TwelveJanggi, Variant,
};

pub enum AnyEvaluator {
    Network(Box<Nnue>),
    Standard(Box<StandardNnue>),
    Linear(Linear),
    Derived(Box<Derived>),
}

impl AnyEvaluator {
    /// The network, if there is one, must serve `game`.
    pub fn new(game: Variant, network: Option<AnyNetwork>) -> Self {
        match network {
            Some(AnyNetwork::Own(it)) => Self::Network(Box::new(Nnue::new(Arc::clone(it), game))),
            Some(AnyNetwork::Standard { network, scale }) => {
                Self::Standard(Box::new(StandardNnue::new(Arc::clone(network), scale)))
            }
            None if game.is_classic_3x4() => Self::Linear(Linear),
            None => Self::Derived(Box::new(Derived::new(game))),
        }
    }

    /// As [`Evaluator::evaluate`], but a standard network's value is not cut to the search's range.
    pub fn value<R: Ruleset>(&mut self, board: &Board<R>) -> i32 {
        match self {
            Self::Standard(network) => network.value(board),
            _ => self.evaluate(board, (), &board.threats()),
        }
    }

    fn linear(&mut self) -> Option<&mut Linear> {
        if let Self::Linear(linear) = self { Some(linear) } else { None }
    }

    fn shogi_network(&mut self) -> Option<&mut Nnue> {
        let Self::Network(network) = self else { return None };
        Some(&mut **network).filter(|it| it.features() == FeatureSet::Shogi)
    }

    fn shogi_or_standard_network(&mut self) -> Option<&mut Self> {
        (matches!(self, Self::Standard(_)) || self.shogi_network().is_some()).then_some(self)
    }
}

impl Evaluator for AnyEvaluator {
    type State = ();

    #[inline(always)]
    fn evaluate<R: Ruleset>(&mut self, board: &Board<R>, (): (), threats: &Threats<R>) -> i32 {
        match self {
            Self::Network(network) => network.evaluate(board, (), threats),
            Self::Standard(network) => network.evaluate(board, (), threats),
            // Saying so spares shogi's search a copy of the others.
            _ if const { R::COMPILED.is_some() } => unreachable!("shogi has a network"),
            Self::Linear(_) => Linear::evaluate_afresh(board),
            Self::Derived(derived) => derived.evaluate(board, (), threats),
        }
    }
}

/// A ruleset, and the evaluator that its search is compiled with.
pub trait Evaluated: Ruleset {
    type Evaluator: Evaluator;

    /// `None` for another kind, which takes the [universal](Ruleset::IS_UNIVERSAL) ruleset.
    fn downcast(evaluator: &mut AnyEvaluator) -> Option<&mut Self::Evaluator>;
}

pub type State<R> = <<R as Evaluated>::Evaluator as Evaluator>::State;

macro_rules! evaluated_by {
    ($Evaluator:ty, $downcast:ident: $($Game:ty),+) => {$(
        impl Evaluated for $Game {
            type Evaluator = $Evaluator;

            fn downcast(evaluator: &mut AnyEvaluator) -> Option<&mut $Evaluator> {
                evaluator.$downcast()
            }
        }
    )+};
}

evaluated_by!(Linear, linear: Dobutsu, TwelveJanggi);
evaluated_by!(Nnue, shogi_network: GoroGoro, GoroGoroPlus);
evaluated_by!(AnyEvaluator, shogi_or_standard_network: Shogi);

impl<B: Bits, const SQUARES: usize, const CLASSES: usize> Evaluated
    for Runtime<'_, B, SQUARES, CLASSES>
{
    type Evaluator = AnyEvaluator;

    fn downcast(evaluator: &mut AnyEvaluator) -> Option<&mut AnyEvaluator> {
        Some(evaluator)
    }
}
