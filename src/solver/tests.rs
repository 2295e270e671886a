//! The solver against its own checks, on games with few pieces.
