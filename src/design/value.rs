//! A table's value in JSON, with the fields that `raion probe` gives it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::types::{Color, Score};

#[derive(Clone, Copy)]
pub struct Value(pub Score);

impl Value {
    pub(super) fn winner(self, mover: Color) -> Option<Color> {
        (self.0 != Score::Draw).then_some(if self.0 > Score::Draw { mover } else { !mover })
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Value", 3)?;
        fields.serialize_field("value", &self.0.to_string())?;
        fields.serialize_field("result", self.0.result())?;
        fields.serialize_field("plies", &self.0.plies())?;
        fields.end()
    }
}

/// How many games or starts each player wins.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Results {
    pub first: u64,
    pub drawn: u64,
    pub second: u64,
}

impl Results {
    pub fn add(&mut self, winner: Option<Color>) {
        *match winner {
            Some(Color::First) => &mut self.first,
            None => &mut self.drawn,
            Some(Color::Second) => &mut self.second,
        } += 1;
    }

    pub fn counts(self) -> [u64; 3] {
        [self.first, self.drawn, self.second]
    }

    pub fn total(self) -> u64 {
        self.first + self.drawn + self.second
    }
}
