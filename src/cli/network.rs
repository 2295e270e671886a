//! `--eval-file` and `--fv-scale`, for the commands that search.

use std::error::Error;
use std::path::PathBuf;

use crate::engine::{EVAL_FILE, Engine, FV_SCALE};
use crate::variant::Variant;

#[derive(clap::Args)]
pub struct NetworkFlags {
    /// A network of your own, or in shogi YaneuraOu's nn.bin
    #[arg(long, value_name = "FILE")]
    pub eval_file: Option<PathBuf>,
    /// The divisor of an nn.bin's output, as its author gives it [default: 16]
    #[arg(long, value_name = "N", requires = "eval_file")]
    fv_scale: Option<u32>,
}

impl NetworkFlags {
    /// An engine with that network, which must serve `variant`.
    pub fn engine(&self, variant: Variant) -> Result<Engine, Box<dyn Error>> {
        let mut engine = Engine::new();
        if let Some(path) = &self.eval_file {
            engine.set_option(EVAL_FILE, &path.to_string_lossy())?;
        }
        if let Some(scale) = self.fv_scale {
            engine.set_option(FV_SCALE, &scale.to_string())?;
        }
        engine.take_network_warning(variant).map_or(Ok(engine), |warning| Err(warning.into()))
    }
}
