//! The life cycle of the tables.

use std::path::PathBuf;
use std::sync::Arc;

use crate::position::Position;
use crate::tablebase::{Table, TableError};

pub enum TableSource {
    Auto,
    Off,
    File(PathBuf),
}
pub enum TableState {
    Ready(Arc<Table>),
    Building { percent: u8 },
    Unavailable,
}
#[derive(Clone, Debug)]
pub enum Notice {
    Info(String),
    Fault(String),
}
/// Has no table yet.
#[derive(Clone, Default)]
pub struct Tables;
impl Tables {
    pub fn set_source(&self, _: TableSource) -> Result<(), TableError> {
        Ok(())
    }
    pub fn request(&self, _: &Position) -> TableState {
        TableState::Unavailable
    }
    pub fn set_urgent(&self, _: bool) {}
    pub fn report_damage(&self, _: &Position, _: &TableError) {}
    pub fn take_notices(&self) -> Vec<Notice> {
        Vec::new()
    }
    pub fn finish(&self) {}
    pub fn abandon(&self) {}
}
