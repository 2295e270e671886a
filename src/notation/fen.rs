//! Positions and moves as UCI and XBoard write them.
