//! Mating problems.
