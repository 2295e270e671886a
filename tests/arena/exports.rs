//! What the exports say beside the moves, and that they are read back.

use std::fs;

use raion::{Color, Reason, Record};
use serde_json::{Value, json};

use crate::support::Site;

const MINI: &str = "--variant minishogi --openings startpos --max-moves 2 --games 1";
const EXPORT: &str = "report out --pgn games.pgn --kif games --csa games";
const FILES: [&str; 3] = ["games.pgn", "games/game-00001.kif", "games/game-00001.csa"];

/// The exports of a game between engines with these limits, which ended for this `reason`.
fn export(limits: [&str; 2], reason: &str) -> Site {
    let site = Site::new();
    site.play(&format!("{MINI} XBOARD name=a {} XBOARD name=b {}", limits[0], limits[1]));
    let game = json!({
        "game": 1, "first": "a", "second": "b", "result": "1-0", "reason": reason,
        "started": "2026-05-17T23:59:58.250Z", "ended": "2026-05-18T00:00:01.000Z",
        "opening": "rbsgk/4p/2B2/P4/KGS1R w - 2", "opening_line": "startpos moves 2e3d",
        "moves": ["4a3b", "4e4d"], "times": [1510.0, 20.0], "scores": ["+35cp", "+7"],
        "depths": [12, 9], "nodes": [3400, null]
    });
    site.write("out", format!("{}\n{game}\n", site.read("out").lines().next().unwrap()));
    site.run(EXPORT);
    site
}

#[track_caller]
fn assert_has(site: &Site, parts: [&[&str]; 3]) {
    for (file, parts) in FILES.iter().zip(parts) {
        let text = site.read(file);
        parts.iter().for_each(|part| assert!(text.contains(part), "{part} is not in {text}"));
    }
}

#[test]
fn a_game_is_stored_with_its_date() {
    let site = Site::new();
    let before = std::time::SystemTime::now() - std::time::Duration::from_millis(1);
    site.play(&format!("{MINI} --each depth=1 XBOARD XBOARD"));
    let game: Value = serde_json::from_str(site.read("out").lines().nth(1).unwrap()).unwrap();
    let time = |field: &str| humantime::parse_rfc3339(game[field].as_str().unwrap()).unwrap();
    assert!([before, time("started"), time("ended"), std::time::SystemTime::now()].is_sorted());
}

#[test]
fn each_format_has_the_dates_the_clocks_and_the_searches() {
    let pgn = [
        "[Date \"2026.05.17\"]",
        "[GameEndTime \"2026-05-18T00:00:01.000 UTC\"]\n[TimeControl \"600+0.1\"]",
        "1. d1c2 {book} b5c4 {+0.35/12 1.510s} 2. b1b2 {+M7/9 0.020s} {resignation} 1-0",
    ];
    let kif = [
        "開始日時：2026/05/17 23:59:58\n終了日時：2026/05/18 00:00:01\n持ち時間：600+0+0.1\n",
        "( 0:01/00:00:01)\n**評価値=-35\n**深さ=12\n**ノード数=3400\n",
        "**詰み=先手勝ち:7手\n**深さ=9\n",
    ];
    let csa = [
        "V3.0\n",
        "$START_TIME:2026/05/17 23:59:58\n$END_TIME:2026/05/18 00:00:01\n$TIME:600+0+0.1\n",
        "-4132KA\nT1.51\n'** -35 #3400\n'**深さ=12\n",
        "'** 30000\n",
    ];
    assert_has(&export(["tc=600+0.1"; 2], "resignation"), [&pgn, &kif, &csa]);

    let pgn = ["[WhiteTimeControl \"60\"]\n[BlackTimeControl \"30/move\"]\n[WhiteByoyomi \"10\"]"];
    let kif = ["先手持ち時間：60+10+0\n後手持ち時間：0+30+0\n"];
    let csa = ["$TIME+:60+10+0\n$TIME-:0+30+0\n"];
    assert_has(&export(["tc=60 byoyomi=10s", "st=30"], "time"), [&pgn, &kif, &csa]);
}

#[test]
fn each_export_is_read_back_with_its_result() {
    for (word, reason) in [
        ("resignation", Reason::Resignation),
        ("time", Reason::Time),
        ("illegal-move", Reason::IllegalMove),
        ("crash", Reason::Forfeit),
        ("score-adjudication", Reason::Adjudication),
    ] {
        let site = export(["tc=40/600"; 2], word);
        let review = |file: &str| site.run(&format!("review {file} --nodes 1 --json"));
        let moves = |file: &str| {
            let review: Value = serde_json::from_str(&review(file)).unwrap();
            let moves = review["moves"].as_array().unwrap().iter().map(|it| it["move"].clone());
            (moves.collect::<Vec<_>>(), review["result"].clone())
        };
        for file in FILES {
            let record = &Record::from_bytes(&fs::read(site.path(file)).unwrap(), None).unwrap()[0];
            let verdict = record.verdict().unwrap();
            assert_eq!((verdict.winner, verdict.reason), (Some(Color::First), reason), "{file}");
            assert_eq!([Color::First, Color::Second].map(|it| record.name(it)), ["a", "b"]);
            assert_eq!(record.notes(record.main_line()[2]).time.unwrap().as_secs(), 1);
            assert_eq!(moves(file), moves("out"), "{file}");
        }
        site.run(EXPORT);
    }
}

#[test]
fn pgn_carries_a_users_rules_and_may_be_of_any_size() {
    let site = Site::new();
    site.write("own.ini", "[own:minishogi]\ntitle = \"Own\" \\ {]\nstartFen = 4k/5/5/5/K4[Gg] w\n");
    let words = "--variant-file own.ini --openings startpos --max-moves 3 --each depth=1";
    site.play(&format!("{words} --games 2 RAION RAION"));
    (0..2).for_each(|_| drop(site.run("report out --pgn pgn")));
    let review = |file: &str| {
        let review = site.run(&format!("review {file} --game 2 --nodes 1 --json"));
        let review: Value = serde_json::from_str(&review).unwrap();
        ["variant", "start", "first", "result"].map(|field| review[field].clone())
    };
    let pgn = site.read("pgn");
    site.write("large", pgn.repeat(1 + (8 << 20) / pgn.len()));
    assert!(review("pgn") == review("out") && review("large") == review("out"));

    site.assert_refused("report out --csa csa --kif kif", "CSA holds only shogi and minishogi");
    assert!(!site.path("csa").exists() && !site.path("kif").exists());
}

#[test]
fn only_the_same_csa_is_replaced() {
    let site = export(["depth=1"; 2], "crash");
    let text = site.read(FILES[2]);
    site.write(FILES[2], format!("\u{feff}{}", text.replace('\n', "\r\n")));
    site.run(EXPORT);
    assert_eq!(site.read(FILES[2]), text);

    site.write(FILES[2], format!("{text}'*A slip.\n"));
    fs::remove_file(site.path(FILES[1])).unwrap();
    site.assert_refused(EXPORT, "game-00001.csa: it holds something other than");
    assert!(!site.path(FILES[1]).exists());
    site.run(&format!("{EXPORT} --force"));
    assert_eq!(site.read(FILES[2]), text);
}
