//! `--japanese`, for the commands that show moves to a reader.

use crate::play::MoveStyle;

#[derive(clap::Args)]
pub struct StyleFlag {
    /// Write moves in Japanese notation, such as ▲７六歩
    #[arg(long)]
    japanese: bool,
}

impl StyleFlag {
    pub fn style(&self) -> MoveStyle {
        if self.japanese { MoveStyle::Japanese } else { MoveStyle::Usi }
    }
}
