//! What a table solves.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::error::VERSION;
use super::material::OffBoard;
use super::{Material, TableError, kings, rules};
use crate::notation::stored_game;
use crate::position::{Position, with_table_board};
use crate::types::{Color, PieceKind};
use crate::variant::slots::{CHICK, ELEPHANT, GIRAFFE};
use crate::variant::{Extinction, Rules, Symmetry, Variant};

/// A game with more positions will hardly fit any machine, but its endings may.
const MOST_OF_A_WHOLE_GAME: f64 = 1e12;

/// No machine solves a table with more positions.
const MOST_POSITIONS: f64 = 1e14;

/// A game and a set of its pieces. Where captured pieces leave the game, a table also holds what
/// is left after any captures. So one table serves a game to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct TableId {
    #[serde(flatten, with = "stored_game")]
    pub variant: Variant,
    pub material: Material,
}

impl TableId {
    /// The table that holds a position, if the rules allow one. It may still be too large to solve.
    pub fn of(position: &Position) -> Result<TableId, TableError> {
        let whole = TableId::of_game(position.variant())?;
        let (material, checks_left, kings) = with_table_board!(position, |board| {
            (Material::of(board), board.checks_left(), Color::ALL.map(|color| board.king(color)))
        });
        let rules = position.rules();
        let has_strayed = |color| {
            kings[color as usize].is_some_and(|king| !kings::region(rules, color).contains(king))
        };
        let counts_a_hand = |rule: Extinction| {
            let holds = |color| {
                with_table_board!(position, |board| board
                    .kinds_held(color)
                    .any(|it| rule.counts(it)))
            };
            Color::ALL.into_iter().any(holds)
        };
        if rules.has_check_rule() && kings.contains(&None) {
            return Err(TableError::NotCovered("lacks a king"));
        } else if checks_left.is_some_and(|left| left.0.iter().any(|&checks| checks > 1)) {
            return Err(TableError::NotCovered("asks for more than one check"));
        } else if Color::ALL.into_iter().any(has_strayed) {
            return Err(TableError::NotCovered("has a king outside its mobilityRegion"));
        } else if !rules.has_drops() && rules.extinction.is_some_and(counts_a_hand) {
            return Err(TableError::NotCovered("counts pieces in hand that cannot be dropped"));
        }
        let is_of_whole = OffBoard::of(rules) != OffBoard::InHand
            && whole.material.positions(rules) < MOST_OF_A_WHOLE_GAME;
        Ok(if is_of_whole { whole } else { TableId { material, ..whole } })
    }

    /// The table of all of a game's pieces.
    pub fn of_game(variant: Variant) -> Result<TableId, TableError> {
        let played_as = variant.played_as();
        match rules::obstacle(played_as.rules()) {
            Some(_) => Err(TableError::Unsolved(variant)),
            None => {
                Ok(TableId { variant: played_as, material: Material::supply(played_as.rules()) })
            }
        }
    }

    /// Whether its table could exist. That spares the large games a closer look.
    pub fn is_within_reach(self) -> bool {
        self.material.positions(self.variant.rules()) < MOST_POSITIONS
    }

    /// The rules as far as they bear on the values.
    pub fn rules(self) -> Rules {
        rules::essential(self.variant.rules(), self.material)
    }

    /// The rules for each player as the defender, or once for both if they are alike.
    pub fn parts(self) -> Vec<Rules> {
        let rules = self.rules();
        if Symmetry::of(&rules).has_like_players {
            vec![rules]
        } else {
            vec![rules, rules.turned()]
        }
    }

    /// Whether its table holds the positions of `other`, whatever the two games are called.
    pub fn covers(self, other: TableId) -> bool {
        let has_pieces = match OffBoard::of(self.variant.rules()) {
            OffBoard::InHand => self.material == other.material,
            OffBoard::Captured | OffBoard::Either => self.material.includes(other.material),
        };
        has_pieces && self.is_of(other.variant)
    }

    /// Whether it is a table of this game, with some set of its pieces.
    pub fn is_of(self, variant: Variant) -> bool {
        let variant = variant.played_as();
        self.variant == variant || self.rules() == TableId { variant, ..self }.rules()
    }

    /// The same for all games that share the table.
    pub fn fingerprint(self) -> String {
        format!("{:016x}", rules::fingerprint(&self.rules()))
    }

    /// Its name in the cache. Releases with different formats can share one cache.
    pub fn file_name(self) -> String {
        let by_rules = || format!("{}-{}", self.variant.rules().geometry, self.fingerprint());
        format!("{}-v{VERSION}.tb", self.name_by_animals().unwrap_or_else(by_rules))
    }

    /// The name under which the cache may have it in version 1 of the format.
    pub fn version_1_file_name(self) -> Option<String> {
        self.name_by_animals().map(|name| format!("{name}-v1.tb"))
    }

    fn name_by_animals(self) -> Option<String> {
        let [giraffes, elephants, chicks] =
            [GIRAFFE, ELEPHANT, CHICK].map(|kind| self.material.count(kind));
        matches!(self.variant, Variant::Dobutsu | Variant::TwelveJanggi)
            .then(|| format!("{}-g{giraffes}e{elephants}c{chicks}", self.variant))
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant)?;
        let mut conjunction = "without";
        for kind in PieceKind::IN_HAND {
            let supply = self.variant.rules().supply(kind);
            let name = || self.variant.names().piece(kind);
            match supply.saturating_sub(self.material.count(kind)) {
                0 => continue,
                1 => write!(f, " {conjunction} one {}", name())?,
                2 if supply == 2 => write!(f, " {conjunction} both {}s", name())?,
                missing => write!(f, " {conjunction} {missing} {}s", name())?,
            }
            conjunction = "and";
        }
        Ok(())
    }
}
