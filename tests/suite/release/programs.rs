//! Each release's program is an example in `Cargo.toml`, so `cargo test` has built it already,
//! unless only some tests were asked for.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::releases;
use crate::common::{self, RAION};

#[test]
fn each_releases_program_compiles_and_prints_the_same() {
    let is_release = Path::new(RAION).parent().unwrap().ends_with("release");
    for release in ["2131ee6", "17ec11c"] {
        let output = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--offline", "--example", &format!("release-{release}")])
            .args(is_release.then_some("--release"))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env("RAION_CACHE", common::cache())
            .output()
            .unwrap();
        assert!(output.status.success(), "{release}: {}", String::from_utf8_lossy(&output.stderr));
        let expected = fs::read_to_string(releases().join(release).join("program.out")).unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected, "{release}");
    }
}
