//! The life cycle of the tables.
