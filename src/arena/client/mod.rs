//! The GUI's side of USI, UCI and XBoard: engines as child processes.
//!
//! An [`EngineClient`] does what all protocols share, and leaves the words to a `Driver`.

mod child;
mod driver;
mod engine;
mod error;
mod fault;
mod link;
mod process;
mod reply;
mod transcript;
mod usi;
mod xboard;

pub use driver::Answer;
pub use engine::EngineClient;
pub use error::StartError;
pub use fault::{Fault, NoAnswer};
pub use link::MatchContext;
pub use reply::Thought;
pub use transcript::Transcript;
