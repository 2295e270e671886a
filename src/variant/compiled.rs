//! Rulesets whose rules are constants, which makes their games faster and changes nothing else.
//!
//! The constants are generated from games.ini: `UPDATE_EXPECT=1 cargo test --lib compiled`.

use super::ruleset::{Ruleset, Shape};
use super::{Classes, Rules, Tables, Variant};
use crate::types::{Bitboard, Piece, PieceKind};

pub(super) mod constants {
    use crate::types::{ByColor, Geometry, Region};
    use crate::variant::Goal::*;
    use crate::variant::Wdl::*;
    use crate::variant::{
        Drops, Movement, PieceMoves, PieceRules, PieceValues, Pieces, Promotion, Repetition, Rules,
        TryRule,
    };

    include!("compiled.generated.rs");
}

/// The unpromoted kinds of a compiled game are in the slots up to the king's.
const SLOTS: usize = PieceKind::KING.slot() + 1;

/// Compiles a game as a type that is named as its [`Variant`].
macro_rules! compile {
    ($Game:ident, $rules:ident, $values:ident, $bits:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $Game;

        const _: () = {
            use constants::{$rules, $values};

            const CLASSES: Classes = Classes::of(&$rules, &$values);
            assert!(CLASSES.is_plain && CLASSES.piece_span <= 4 * SLOTS);

            impl Shape for $Game {
                type Bits = $bits;
                type Cells = [Option<Piece>; $rules.geometry.area()];
                type Sets = [Bitboard<$bits>; CLASSES.count];
                type Hand = [u8; SLOTS];
            }

            impl Ruleset for $Game {
                const COMPILED: Option<Variant> = Some(Variant::$Game);

                #[inline(always)]
                fn twin(&self) -> Option<Variant> {
                    Self::COMPILED
                }

                #[inline(always)]
                fn rules(&self) -> &Rules {
                    &$rules
                }

                #[inline(always)]
                fn classes(&self) -> &Classes {
                    &CLASSES
                }

                #[inline(always)]
                fn tables(&self) -> &Tables<$bits> {
                    static TABLES: Tables<$bits> = Tables::<$bits>::new(&$rules);
                    &TABLES
                }
            }
        };
    };
}

compile!(Dobutsu, DOBUTSU, DOBUTSU_VALUES, u16);
compile!(TwelveJanggi, TWELVEJANGGI, TWELVEJANGGI_VALUES, u16);
compile!(GoroGoro, GOROGORO, GOROGORO_VALUES, u32);
compile!(GoroGoroPlus, GOROGOROPLUS, GOROGOROPLUS_VALUES, u32);
compile!(Shogi, SHOGI, SHOGI_VALUES, u128);

#[cfg(test)]
mod tests {
    use crate::variant::{Definition, Variant};

    #[test]
    fn the_constants_are_what_the_definitions_say() {
        let constants = Variant::NAMED.map(|game| {
            let Definition { names, rules, .. } = game.as_ref();
            let values = game.piece_values();
            let name = names.id.to_uppercase();
            format!(
                "\npub const {name}: Rules = {rules:?};\n\
                 pub const {name}_VALUES: PieceValues = {values:?};\n"
            )
        });
        let text = format!("// Generated from games.ini: see compiled.rs.\n{}", constants.concat());
        expect_test::expect_file!["compiled.generated.rs"].assert_eq(&text);
    }
}
