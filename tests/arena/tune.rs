//! `raion tune`, and the option that it sets.

use std::fs;
use std::path::Path;

use crate::common::{Process, field, raion};

fn tune(folder: &Path, words: &str) -> Result<String, String> {
    let output = raion().current_dir(folder).arg("tune").args(words.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// The nodes of a search under some margins.
fn nodes(margins: &str) -> String {
    let mut engine = Process::start();
    engine.send("setoption name USI_Variant value gorogoro");
    engine.send(&format!("setoption name Margins value {margins}\ngo depth 9"));
    let lines = engine.until("bestmove");
    assert!(!lines[0].contains("error"), "{lines:?}");
    field(&lines[lines.len() - 2], "nodes").unwrap().to_owned()
}

#[test]
fn the_listed_values_are_the_searchs_own_and_it_is_sound_at_the_ends_of_their_ranges() {
    let list = tune(Path::new("."), "--list --variant gorogoro").unwrap();
    let column = |column| {
        let rows = list.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        rows.map(|row| format!("{}={}", row[0], row[column])).collect::<Vec<_>>().join(",")
    };
    let usual = nodes("<empty>");
    assert_eq!(nodes(&column(1)), usual);
    assert_ne!(nodes(&column(2)), usual);
    assert_ne!(nodes(&column(4)), usual);
}

#[test]
fn a_run_goes_on_from_its_file_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("run.json"));
    let run = "rfp_margin=90 lmr_base=2000 --variant minishogi --steps 4 --pairs 2 --rate 0.5 --out run.json --each nodes=300";
    let result = tune(folder, run).unwrap();
    assert!(result.starts_with("lmr_base=") && result != "lmr_base=2000,rfp_margin=90", "{result}");

    let finished = fs::read_to_string(&path).unwrap();
    let mut rewound: serde_json::Value = serde_json::from_str(&finished).unwrap();
    rewound["done"] = 0.into();
    rewound["values"] = serde_json::json!({ "lmr_base": 2000.0, "rfp_margin": 90.0 });
    fs::write(&path, format!("\u{feff}{rewound}\r\n")).unwrap();
    assert_eq!(tune(folder, &format!("{run} --concurrency 2")).unwrap(), result);
    assert_eq!(tune(folder, run).unwrap(), result);

    // The game's own value may have been 90 when the run began.
    assert_eq!(tune(folder, &run.replace("=90", "")).unwrap(), result);

    for (old, new) in [("300", "301"), ("=90", "=91"), ("rfp_margin=90", "futility_margin")] {
        assert!(tune(folder, &run.replace(old, new)).unwrap_err().contains("other settings"));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), finished);
}

#[test]
fn a_margin_without_a_start_begins_at_the_games_own_value() {
    let folder = tempfile::tempdir().unwrap();
    let list = tune(folder.path(), "--list --variant minishogi").unwrap();
    let row = list.lines().find(|line| line.starts_with("rfp_margin ")).unwrap();
    let own = row.split_whitespace().nth(1).unwrap();
    let run = "rfp_margin --variant minishogi --steps 1 --pairs 1 --out run.json --each nodes=100";
    tune(folder.path(), run).unwrap();
    let saved = fs::read_to_string(folder.path().join("run.json")).unwrap();
    let saved: serde_json::Value = serde_json::from_str(&saved).unwrap();
    assert_eq!(saved["start"], format!("rfp_margin={own}"));
}

#[test]
fn each_refusal_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    for (words, cause) in [
        ("pace --each nodes=9", "dobutsu is played by its table"),
        ("luck --variant micro --each nodes=9", "there is no margin \"luck\""),
        ("pace=9999 --variant micro --each nodes=9", "pace takes a whole number from 30 to 150"),
        ("pace --variant micro --out notes --each nodes=9", "other than a run"),
        ("pace --variant micro --each nodes=9 option.Margins=luck=1", "there is no margin"),
    ] {
        let refusal = tune(folder.path(), words).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "mine");
}
