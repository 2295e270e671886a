//! `raion match`, `raion openings`, `raion report` and `raion tune`, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;

mod faults;
mod files;
mod openings;
mod referee;
mod release;
mod report;
mod resume;
mod scripted;
mod strength;
mod support;
mod tune;
