//! A record's headers. They go by KIF's keys, as in JKF, and the players' names are among them.

use super::starts;
use super::tree::Record;
use crate::types::Color;

/// In a handicap game the players are the lower and the upper hand.
pub fn player(color: Color, is_handicap: bool) -> &'static str {
    match (color, is_handicap) {
        (Color::First, false) => "先手",
        (Color::Second, false) => "後手",
        (Color::First, true) => "下手",
        (Color::Second, true) => "上手",
    }
}

/// The player whom `text` starts with, and the rest.
pub fn strip_player(text: &str) -> Option<(Color, &str)> {
    let mut forms = Color::ALL.into_iter().flat_map(|color| [(color, false), (color, true)]);
    forms.find_map(|(color, handicap)| Some((color, text.strip_prefix(player(color, handicap))?)))
}

/// The player whose name a header with this key holds.
pub fn named_player(key: &str) -> Option<Color> {
    strip_player(key).filter(|(_, rest)| rest.is_empty()).map(|(color, _)| color)
}

impl Record {
    /// Every key with its value, in the order of the file. The keys are KIF's, such as `先手` and
    /// `棋戦`, also for a file in CSA. What only gives the start is not among them.
    ///
    /// ```
    /// let mut record = raion::Record::parse("N+Habu\n$EVENT:Meijin\nPI\n+", None)?.remove(0);
    /// assert_eq!(record.header("棋戦"), Some("Meijin"));
    ///
    /// record.set_header("場所", "Tokyo");
    /// record.headers_mut().retain(|(key, _)| key != "棋戦");
    /// assert!(record.headers().iter().map(|(key, _)| key).eq(["先手", "場所"]));
    /// # Ok::<(), raion::RecordError>(())
    /// ```
    pub fn headers(&self) -> &[(String, String)] {
        &self.headers
    }

    /// The same, to remove, insert or reorder them.
    pub fn headers_mut(&mut self) -> &mut Vec<(String, String)> {
        &mut self.headers
    }

    /// The value of the first header with this key.
    pub fn header(&self, key: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Changes the first header with this key, or adds one after the others.
    pub fn set_header(&mut self, key: &str, value: &str) {
        match self.headers.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = value.into(),
            None => self.headers.push((key.into(), value.into())),
        }
    }

    /// Empty where unknown.
    pub fn name(&self, player: Color) -> &str {
        self.name_index(player).map_or("", |index| &self.headers[index].1)
    }

    /// Names a player.
    pub fn set_name(&mut self, player: Color, name: &str) {
        match self.name_index(player) {
            Some(index) => self.headers[index].1 = name.into(),
            None => self.headers.push((self.player(player).into(), name.into())),
        }
    }

    /// What this game calls a player.
    pub(super) fn player(&self, color: Color) -> &'static str {
        player(color, starts::handicap_name(&starts::of(&self.game)).is_some())
    }

    /// Some programs write both `先手` and `下手`, and leave one of them empty.
    pub(super) fn name_index(&self, player: Color) -> Option<usize> {
        let own = self.headers.iter().enumerate();
        let own = own.filter(|(_, (key, _))| named_player(key) == Some(player));
        own.max_by_key(|(_, (_, name))| !name.is_empty()).map(|(index, _)| index)
    }
}
