//! Records to and from files, as the library offers it.

use std::path::Path;

use super::record::{self, Record, RecordError, RecordFile};
use crate::variant::Variant;

impl Record {
    /// Reads every game of a text. `variant` overrules the one that the text names or implies.
    ///
    /// ```
    /// use raion::{Color, Record};
    ///
    /// let records = Record::parse("PI\n+\n+7776FU\n%TORYO", None)?;
    /// assert_eq!(records[0].winner(), Some(Color::First));
    /// assert!(Record::parse("PI\n+\n+7775FU", None).unwrap_err().to_string().contains("line 3"));
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn parse(text: &str, variant: Option<Variant>) -> Result<Vec<Self>, RecordError> {
        Self::from_bytes(text.as_bytes(), variant)
    }

    /// As [`Record::parse`], for a file in UTF-8, Shift-JIS or EUC-JP, or in UTF-16 with a
    /// byte-order mark.
    pub fn from_bytes(bytes: &[u8], variant: Option<Variant>) -> Result<Vec<Self>, RecordError> {
        let text = record::decode(bytes)?;
        record::parse(&text, variant).collect()
    }

    /// The contents of a file, in the format and the encoding that the ending of its name asks
    /// for, or else in KIF. [`RecordFile::new`] also says what that format leaves out.
    pub fn to_bytes(&self, file_name: impl AsRef<Path>) -> Result<Vec<u8>, RecordError> {
        Ok(RecordFile::new(std::slice::from_ref(self), file_name)?.bytes)
    }
}

impl RecordFile {
    /// Writes any number of games, in the format that the ending of the name asks for.
    ///
    /// ```
    /// use raion::{Omission, Record, RecordFile};
    ///
    /// let records = Record::parse("▲７六歩\n変化：1手\n▲２六歩", None)?;
    /// assert_eq!(RecordFile::new(&records, "study.jkf")?.omissions, []);
    /// assert_eq!(RecordFile::new(&records, "study.csa")?.omissions, [Omission::Variations]);
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn new(records: &[Record], file_name: impl AsRef<Path>) -> Result<Self, RecordError> {
        Ok(record::write(records, file_name.as_ref())?)
    }
}
