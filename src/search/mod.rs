//! Looking ahead: iterative deepening over a principal-variation search, on one thread or many.

mod correction;
mod deepening;
mod extensions;
mod feedback;
mod history;
mod limits;
mod margins;
pub mod mate;
mod mate_probe;
mod motifs;
mod move_picker;
mod node;
mod progress;
mod pruning;
mod quiescence;
mod repetition;
mod report;
mod root;
mod see;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod thread_pool;
mod timer;
mod transposition_table;
mod tuning;
mod value;
mod worker;

pub use limits::{Clock, Limits};
pub use margins::{Margin, MarginError, Margins, Overrides};
pub use report::{Line, Report};
pub use see::exchange_gains_at_least;
pub use task::{RootFilter, Task};
pub use thread_pool::ThreadPool;
pub use timer::{Signals, Timer};
pub use transposition_table::TranspositionTable;
