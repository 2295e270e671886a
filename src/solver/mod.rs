//! Retrograde analysis of the 3x4 games.
