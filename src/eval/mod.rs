//! What a quiet position is worth, in hundredths of a pawn: by a network in a game that has one, by
//! a fitted linear formula in the two 3x4 games, and otherwise by what the pieces' moves imply.

mod any;
pub mod derived;
mod evaluator;
pub mod linear;
pub mod network;
mod networks;
mod standard;

pub use any::{AnyEvaluator, Evaluated, State};
pub use evaluator::{Evaluator, MAX_VALUE};
pub use networks::{AnyNetwork, Chosen, Networks};
