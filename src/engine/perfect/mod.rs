//! Choosing a move from the table.
