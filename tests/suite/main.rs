//! The library, the commands and two of the dialects. One program holds them all, since each costs
//! time to compile.

mod book;
#[path = "../common/mod.rs"]
mod common;
mod corrected_rules;
mod definitions;
mod design;
mod dialects;
mod family;
mod fuzz;
mod games;
mod host;
mod irregular;
mod lessons;
mod mates;
mod play;
#[cfg(unix)]
mod play_terminal;
mod puzzle;
mod records;
mod release;
mod review;
mod rules;
mod small_games;
mod tablebase;
mod tablebase_cache;
mod tablebase_faults;
mod train;
mod uci;
mod variants_command;
mod xboard;
