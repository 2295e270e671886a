//! The facade.

mod perfect;
pub mod tables;
