//! The text that defines a game.

use std::fmt;
use std::sync::Arc;

/// A section, after those of its parents. Their other children share them.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// Of the whole text.
    pub checksum: u32,
    section: String,
    parent: Option<Arc<Source>>,
}

impl Source {
    pub fn new(parent: Option<Arc<Self>>, section: String) -> Self {
        let earlier = parent.as_ref().map_or(0, |parent| parent.checksum);
        let mut hasher = crc32fast::Hasher::new_with_initial(earlier);
        hasher.update(section.as_bytes());
        Self { checksum: hasher.finalize(), section, parent }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parent.iter().try_for_each(|parent| parent.fmt(f))?;
        f.write_str(&self.section)
    }
}
