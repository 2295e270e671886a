//! Which evaluation serves which game.

use std::sync::Arc;

use super::derived::Derived;
use super::evaluator::Evaluator;
use super::linear::Linear;
use super::network::{FeatureSet, Network, Nnue};
use crate::position::{Board, Threats};
use crate::types::Bits;
use crate::variant::{
    Dobutsu, GoroGoro, GoroGoroPlus, Ruleset, Runtime, Shogi, TwelveJanggi, Variant,
};

pub enum AnyEvaluator {
    Network(Box<Nnue>),
    Linear(Linear),
    Derived(Box<Derived>),
}

impl AnyEvaluator {
    /// The network, if there is one, must serve `game`.
    pub fn new(game: Variant, network: Option<&Arc<Network>>) -> Self {
        match network {
            Some(network) => Self::Network(Box::new(Nnue::new(Arc::clone(network), game))),
            None if game.is_classic_3x4() => Self::Linear(Linear),
            None => Self::Derived(Box::new(Derived::new(game))),
        }
    }

    fn linear(&mut self) -> Option<&mut Linear> {
        if let Self::Linear(linear) = self { Some(linear) } else { None }
    }

    fn shogi_network(&mut self) -> Option<&mut Nnue> {
        let Self::Network(network) = self else { return None };
        Some(&mut **network).filter(|it| it.features() == FeatureSet::Shogi)
    }
}

impl Evaluator for AnyEvaluator {
    type State = ();

    #[inline(always)]
    fn evaluate<R: Ruleset>(&mut self, board: &Board<R>, (): (), threats: &Threats<R>) -> i32 {
        match self {
            Self::Network(network) => network.evaluate(board, (), threats),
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
evaluated_by!(Nnue, shogi_network: GoroGoro, GoroGoroPlus, Shogi);

impl<B: Bits, const SQUARES: usize, const CLASSES: usize> Evaluated
    for Runtime<'_, B, SQUARES, CLASSES>
{
    type Evaluator = AnyEvaluator;

    fn downcast(evaluator: &mut AnyEvaluator) -> Option<&mut AnyEvaluator> {
        Some(evaluator)
    }
}
