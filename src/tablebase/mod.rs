//! Exact values of the 3x4 games.
