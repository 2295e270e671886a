//! What a client is told of its tables.

use std::fmt;
use std::sync::Arc;

use crate::tablebase::Table;

#[derive(Clone, Debug)]
pub enum TableState {
    Ready(Arc<Table>),
    Building { percent: u8 },
    Unavailable,
}

/// Something that the client should hear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Fault(String),
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Notice::Info(text) | Notice::Fault(text)) = self;
        f.write_str(text)
    }
}
