//! Playing and reviewing in the terminal.
