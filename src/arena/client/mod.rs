//! The GUI's side of USI and UCI: engines as child processes.

mod child;
mod dialect;
mod engine;
mod fault;
mod process;
mod reply;
mod transcript;

pub use dialect::PositionLine;
pub use engine::{Answer, EngineClient, MatchContext, StartError};
pub use fault::{Fault, NoAnswer};
pub use transcript::Transcript;
