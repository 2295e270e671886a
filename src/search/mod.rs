//! Looking ahead: iterative deepening over a principal-variation search, on one thread or many.

mod deepening;
mod exchange;
mod hash_table;
mod history;
mod limits;
pub mod mate;
mod node;
mod path;
mod picker;
mod progress;
mod quiescence;
mod report;
mod root;
mod selectivity;
mod team;
mod timer;
mod tuning;
mod value;
mod worker;

pub use hash_table::HashTable;
pub use limits::{Clock, Limits};
pub use report::{Line, Report};
pub use team::{Task, search};
pub use timer::{Signals, Timer};
pub use worker::Notebook;
