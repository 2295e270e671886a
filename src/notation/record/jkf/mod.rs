//! JKF, the JSON record format of web pages.

mod document;
mod read;
mod write;

pub use read::{is_jkf, read};
pub use write::write;
