//! The file of `raion review --html`.

use std::fs::File;
use std::path::Path;

use crate::encoding::read_text;
use crate::storage::{Guard, Output, OutputError};
use crate::variant::Variant;

/// More than the review of the longest record.
const MAX_BYTES: u64 = 256 << 20;

/// Where the data of every release's page begins.
const DATA: &str =
    r#"<script id="data" type="application/json">{"review":{"format":"raion-review","#;

pub fn claim(guard: &mut Guard, path: &Path, variant: Variant) -> Result<Output, OutputError> {
    let what = format!("the review of a game of {variant}");
    guard
        .claim(path, &what, |file| reviewed_game(file).is_some_and(|it| variant.is_named(&it)))?
        .writable()
}

fn reviewed_game(file: File) -> Option<String> {
    let text = read_text(file, MAX_BYTES).ok()?;
    let page = text.trim().strip_prefix("<!doctype html>")?.strip_suffix("</html>")?;
    let (_, name) = page.split_once(DATA)?.1.split_once(r#""variant":"#)?;
    serde_json::Deserializer::from_str(name).into_iter().next()?.ok()
}
