use serde::{Deserialize, Serialize};

/// The first two fields of Raion's JSON documents, which say what the others are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub format: String,
    pub version: u64,
}

impl Label {
    pub fn new(format: &str, version: u64) -> Self {
        Self { format: format.into(), version }
    }
}
