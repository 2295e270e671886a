//! What was stored of a game before its rules were corrected: there a silver does not promote.

use std::collections::BTreeSet;

use raion::Record;

use super::{contents, data, site_with};
use crate::common::RAION;
use crate::support::{Site, column};

const MARK: &str = "rulesVersion = 1";
const CORRECTED: &str = "rulesVersion = 2";

fn old_rules() -> Site {
    site_with(&contents(&data("release/17ec11c/old-rules")))
}

fn last_sfen(text: &str) -> String {
    Record::from_bytes(text.as_bytes(), None).unwrap()[0].game().sfen()
}

#[test]
fn a_record_keeps_its_rules_however_often_it_is_saved() {
    let stored = old_rules().read("cat.kifu");
    assert_eq!(last_sfen(&stored), "l1S/sc1/1C1/EL1 w E 6");
    let record = &Record::from_bytes(stored.as_bytes(), None).unwrap()[0];
    let saved = String::from_utf8(record.to_bytes("cat.kifu").unwrap()).unwrap();
    assert_eq!(last_sfen(&saved), last_sfen(&stored));

    let review = old_rules().run("review cat.kifu --variant-file variants.ini --nodes 1 --json");
    assert!(review.contains(r#""move":"1b1a""#), "{review}");

    let corrected = stored.replace("手合割", &format!("# Raion rules: {CORRECTED}\n手合割"));
    assert_eq!(last_sfen(&corrected), "l1+S/sc1/1C1/EL1 w E 6");
    let record = &Record::from_bytes(corrected.as_bytes(), None).unwrap()[0];
    let saved = String::from_utf8(record.to_bytes("cat.kifu").unwrap()).unwrap();
    assert_eq!(last_sfen(&saved), last_sfen(&corrected));
}

#[test]
fn a_match_goes_on_under_its_rules_and_a_new_one_has_the_corrected() {
    let site = old_rules();
    let checksums = r#"[{"./raion":"afa339e6"},{"./raion":"afa339e6"}]"#;
    let stored = site.read("cat-match.jsonl").replace(checksums, "[{},{}]");
    // Game 5 is then left without its return game.
    let stored = stored[..stored.find("{\"game\":6").unwrap()].to_owned();
    site.write("old", stored.replace("./raion", &RAION.replace('\\', r"\\")));
    let play = "match --variant-file variants.ini RAION name=A RAION name=B --each nodes=30";
    site.run(&format!("{play} --games 8 --out old"));
    let games = site.games(&["old"]);
    let mut openings = column(&games, "opening");
    openings.dedup();
    assert_eq!((games.len(), openings.len(), BTreeSet::from_iter(openings).len()), (8, 4, 4));
    assert!(!column(&site.games(&["old"]), "reason").contains(&"illegal-move"));
    site.run("report old --variant-file variants.ini --kif old-games");
    assert!(site.read("old-games/game-00008.kif").contains(MARK));

    site.run(&format!("{play} --games 2 --out new"));
    site.run("report new --kif new-games");
    assert!(site.read("new").contains(CORRECTED));
    assert!(!site.read("new-games/game-00001.kif").contains(MARK));
}

#[test]
fn training_goes_on_under_its_rules_and_its_networks_serve_both() {
    let site = old_rules();
    let play = "train play --variant-file variants.ini --nodes 30";
    let report = site.run(&format!("{play} --games 41 --out cat-selfplay.jsonl"));
    assert!(report.starts_with("played 1 games") && report.ends_with("found 40\n"), "{report}");
    assert!(site.read("cat-selfplay.jsonl").lines().last().unwrap().contains(MARK));
    site.run("train fit cat-selfplay.jsonl --epochs 1 --network cat.nnue --out fitted.nnue");
    site.run("train --variant-file variants.ini --minutes 0 --dir course");

    site.run(&format!("{play} --games 60 --network fitted.nnue --out new.jsonl"));
    assert!(site.read("new.jsonl").contains(CORRECTED));
    site.run(
        "train fit new.jsonl --epochs 1 --network fitted.nnue --critic fitted.nnue --out cat.nnue",
    );
}
