use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// A moment, stored as in `2026-05-17T09:30:00.250Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Timestamp(pub SystemTime);

impl Timestamp {
    /// The date with `separator` between its parts, and the time of day. Both are in UTC.
    pub fn date_and_time(self, separator: &str) -> (String, String) {
        let text = humantime::format_rfc3339_seconds(self.0).to_string();
        let (date, time) = text.trim_end_matches('Z').split_once('T').unwrap_or_default();
        (date.replace('-', separator), time.into())
    }
}

impl From<Timestamp> for String {
    fn from(timestamp: Timestamp) -> Self {
        humantime::format_rfc3339_millis(timestamp.0).to_string()
    }
}

impl TryFrom<String> for Timestamp {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let time = humantime::parse_rfc3339(&text);
        time.map(Self).or(Err("a time is written like 2026-05-17T09:30:00.250Z"))
    }
}
