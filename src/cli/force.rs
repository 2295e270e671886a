//! `--force`, which every command that writes a file has.

use crate::storage::Guard;

#[derive(clap::Args)]
pub struct Force {
    /// Write even to a file that holds something other than this command's output
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn guard(&self) -> Guard {
        Guard::new(self.force)
    }
}
