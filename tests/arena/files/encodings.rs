//! Every kind of text file is read in the same encodings.

use encoding_rs::{EUC_JP, SHIFT_JIS};

use super::release;
use crate::support::{PLAIN, Site, column};

const UTF_16: [fn(&str) -> Vec<u8>; 2] =
    [|text| utf16(text, u16::to_le_bytes), |text| utf16(text, u16::to_be_bytes)];

const ASCII_COMPATIBLE: [fn(&str) -> Vec<u8>; 3] = [
    |text| format!("\u{feff}{text}").into(),
    |text| SHIFT_JIS.encode(text).0.into(),
    |text| EUC_JP.encode(text).0.into(),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn in_each_encoding(text: &str) -> impl Iterator<Item = Vec<u8>> {
    ASCII_COMPATIBLE.into_iter().chain(UTF_16).map(move |encode| encode(text))
}

/// The command prints the same in whichever encoding `file` is saved. Returns what it prints.
#[track_caller]
fn assert_reads_alike(site: &Site, file: &str, words: &str) -> String {
    let (text, expected) = (site.read(file), site.run(words));
    for bytes in in_each_encoding(&text) {
        site.write(file, bytes);
        assert_eq!(site.run(words), expected, "{file}");
    }
    expected
}

#[test]
fn a_definition_keeps_its_japanese_names() {
    let site = Site::new();
    site.write("own.ini", "# 自作の変則将棋\n[ねこ将棋:minishogi]\n");
    let list = assert_reads_alike(&site, "own.ini", "variants --variant-file own.ini");
    assert!(list.contains("ねこ将棋"), "{list}");
}

#[test]
fn openings_and_problems_may_have_japanese_comments() {
    let site = Site::new();
    for bytes in in_each_encoding("#序盤の定跡\nposition startpos moves 3d3c # 歩を突く\n")
    {
        site.write("book", bytes);
        let games =
            site.play(&format!("{PLAIN} --games 1 SCRIPTED SCRIPTED").replace("startpos", "book"));
        assert_eq!(column(&games, "opening"), ["sgkgs/5/1pPp1/1P1P1/5/SGKGS w P 2"]);
    }
    for bytes in in_each_encoding("# 一手詰め\n2k2/5/2G2/5/5/2K2 b G 1\n") {
        site.write("problems", bytes);
        assert!(site.run("mate problems --variant gorogoro").contains("G*3b"));
    }
}

#[test]
fn results_are_read_in_any_encoding_and_added_to_in_all_but_utf16() {
    let site = Site::new();
    let players = "SCRIPTED name=ライオン SCRIPTED name=ひよこ";
    let resume = format!("match --out out {PLAIN} {players} --games 3");
    site.play(&format!("{PLAIN} {players} --games 2"));
    let text = site.read("out");
    assert!(assert_reads_alike(&site, "out", "report out").contains("ライオン"));

    for encode in ASCII_COMPATIBLE {
        site.write("out", encode(&text));
        site.run(&resume);
        assert_eq!(site.report("out")["games"], 3);
    }
    for encode in UTF_16 {
        site.write("out", encode(&text));
        site.assert_refused(&resume, "save it as UTF-8");
    }
}

#[test]
fn self_play_games_and_journals_are_read_in_any_encoding() {
    let site = release();
    site.write("own.ini", "[ねこ将棋:minishogi]\n");
    site.run("train play --variant-file own.ini --games 2 --nodes 1 --out games");
    assert_reads_alike(&site, "games", "train weights games");

    let tune = "tune pace --variant-file own.ini --steps 1 --pairs 1 --out run --each nodes=1";
    site.run(tune);
    assert_reads_alike(&site, "run", tune);

    let course = "train --variant-file variants.ini --minutes 0 --dir course";
    assert!(assert_reads_alike(&site, "course/course.json", course).contains("best.nnue"));
}

#[test]
fn a_review_page_in_utf16_is_known_for_one() {
    let site = release();
    site.write("review.html", UTF_16[0](&site.read("review.html")));
    site.run("review game.kifu --nodes 1 --html review.html");
    assert!(site.read("review.html").starts_with("<!doctype html>"));
}
