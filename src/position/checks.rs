//! Moves that give check.
