//! `raion match`, `raion openings`, `raion report` and `raion tune`, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;

mod books;
mod exports;
mod faults;
mod files;
mod openings;
mod ponder;
mod referee;
mod release;
mod report;
mod resume;
mod scripted;
mod scripted_xboard;
mod strength;
mod support;
mod tune;
mod xboard;
