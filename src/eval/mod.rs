//! What a quiet position is worth, in hundredths of a pawn: by a fitted formula in the two 3x4
//! games, by a network in a game that has one, and otherwise by what the pieces' moves imply.

pub mod derived;
pub mod network;
pub mod small;
