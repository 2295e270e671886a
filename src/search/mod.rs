//! Looking ahead.

mod limits;
pub mod mate;
mod report;

pub use limits::{Clock, Limits};
pub use report::Line;
