//! No file of a release is left without a test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::releases;

/// A Rust test or a browser check, by its function's name, and the files that it opens.
const CASES: &[(&str, &[&str])] = &[
    (
        "each_releases_program_compiles_and_prints_the_same",
        &["2131ee6/program.rs", "2131ee6/program.out", "17ec11c/program.rs", "17ec11c/program.out"],
    ),
    ("its_table_answers_with_nothing_solved", &["2131ee6/handicap.tb"]),
    ("its_match_and_its_record_are_read_whole", &["2131ee6/match.jsonl", "2131ee6/game.kif"]),
    (
        "its_self_play_games_are_fitted_from_its_network",
        &["2131ee6/selfplay.jsonl", "2131ee6/gorogoro.nnue"],
    ),
    ("the_engine_plays_with_its_network", &["2131ee6/gorogoro.nnue"]),
    (
        "the_square_match_and_its_record_are_read_whole",
        &["17ec11c/match.jsonl", "17ec11c/game.kifu"],
    ),
    (
        "the_square_self_play_games_are_fitted_from_their_network",
        &["17ec11c/selfplay.jsonl", "17ec11c/square.nnue"],
    ),
    (
        "the_engine_plays_square_shogi_with_its_network",
        &["17ec11c/variants.ini", "17ec11c/square.nnue"],
    ),
    (
        "what_a_release_wrote_is_replaced_however_it_was_saved",
        &["17ec11c/games.pgn", "17ec11c/review.html", "17ec11c/openings.txt"],
    ),
    (
        "the_releases_course_goes_on_and_a_copy_of_its_games_adds_none",
        &[
            "17ec11c/course/course.json",
            "17ec11c/course/round-1.jsonl",
            "17ec11c/course/round-1.nnue",
            "17ec11c/course/best.nnue",
        ],
    ),
    ("the_releases_tuning_run_opens_and_goes_on", &["17ec11c/tune.json"]),
    (
        "a_stored_network_serves_its_game_under_the_corrected_rules",
        &[
            "17ec11c/old-rules/variants.ini",
            "17ec11c/old-rules/cat.nnue",
            "17ec11c/old-rules/checkshogi.nnue",
        ],
    ),
    ("a_record_keeps_its_rules_however_often_it_is_saved", &["17ec11c/old-rules/cat.kifu"]),
    (
        "a_match_goes_on_under_its_rules_and_a_new_one_has_the_corrected",
        &["17ec11c/old-rules/cat-match.jsonl"],
    ),
    (
        "training_goes_on_under_its_rules_and_its_networks_serve_both",
        &["17ec11c/old-rules/cat-selfplay.jsonl", "17ec11c/old-rules/course/course.json"],
    ),
    ("storage_of_a_release", &["17ec11c/board-storage.json"]),
];

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| !path.ends_with("node_modules"));
    entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
fn every_file_has_a_case() {
    let covered = CASES.iter().flat_map(|(_, files)| *files);
    let names = covered.chain(&["README.md", ".gitattributes", ".rustfmt.toml"]);
    let listed: BTreeSet<_> = names.map(|name| releases().join(name)).collect();
    let found = BTreeSet::from_iter(files_below(&releases()));
    let unmatched: Vec<_> = found.symmetric_difference(&listed).collect();
    assert!(unmatched.is_empty(), "without a case, or missing: {unmatched:#?}");
}

#[test]
fn every_case_is_a_test() {
    let mut sources = files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    sources.retain(|path| path.extension().is_some_and(|it| it == "rs" || it == "py"));
    let text: String = sources.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for (name, _) in CASES {
        let is_defined = ["fn", "def"].iter().any(|word| text.contains(&format!("{word} {name}(")));
        assert!(is_defined, "there is no test {name}");
    }
}
