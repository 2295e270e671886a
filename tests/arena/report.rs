//! Reports and exports.

use serde_json::json;

use crate::support::{PLAIN, Site};

fn two_games() -> Site {
    let site = Site::new();
    site.play(&format!("{PLAIN} --games 2 SCRIPTED name=a option.Score=7 SCRIPTED name=b"));
    site
}

#[test]
fn standings_count_pairs_from_each_engines_side() {
    let site = two_games();
    let (header, template) =
        (site.read("out").lines().next().unwrap().to_owned(), site.games(&["out"]));
    // For a: two wins, a win and a draw, a draw and a loss, a win and a loss, and a lone win.
    let results = ["1-0", "0-1", "1/2-1/2", "0-1", "1/2-1/2", "1-0", "1-0", "1-0", "1-0"];
    let lines = results.iter().enumerate().rev().map(|(index, result)| {
        let mut game = template[index % 2].clone();
        (game["game"], game["result"], game["times"]) =
            (json!(index + 1), json!(result), json!([]));
        game["moves"] = json!([index.to_string()]);
        format!("\n{game}")
    });
    site.write("out", header + &lines.collect::<String>());

    let report = site.report("out");
    let [a, b] = [0, 1].map(|index| &report["engines"][index]);
    assert_eq!(
        [&a["pentanomial"], &b["pentanomial"]],
        [&json!([0, 1, 1, 1, 1]), &json!([1, 1, 1, 1, 0])]
    );
    assert_eq!(a["as_second"], json!({"wins": 2, "draws": 0, "losses": 2}));
    // 400 log10(0.625 / 0.375), and the normal distribution at 0.125 / sqrt(0.078125 / 4).
    let text = site.run("report out");
    let row: Vec<_> =
        text.lines().find(|line| line.starts_with("a ")).unwrap().split_whitespace().collect();
    assert_eq!(row[..7], ["a", "9", "5-2-2", "66.7%", "+88.7", "243.2", "81.4%"]);
}

#[test]
fn repeated_games_are_counted_and_add_no_evidence() {
    let site = Site::new();
    let words =
        format!("{PLAIN} --sprt elo0=0 elo1=100 SCRIPTED SCRIPTED option.Script=say:resign");
    site.play(&format!("{words} --games 2"));
    let once = site.report("out");
    assert!(once["repeats"] == 0 && !site.run("report out").contains("Repeats"));

    site.play(&format!("{words} --games 40"));
    let often = site.report("out");
    assert_eq!([&often["repeats"], &often["pairings"][0]["repeats"]], [38, 38]);
    assert_eq!(often["engines"][0]["wins"], 40);
    assert_eq!(often["engines"][0]["pentanomial"], json!([0, 0, 0, 0, 1]));
    assert_eq!(often["sprt"], once["sprt"]);
    assert!(site.run("report out").contains("Repeats: 38 of 40 games"));
}

#[test]
fn the_order_of_the_lines_does_not_decide_which_game_is_the_repeat() {
    let site = two_games();
    let (header, template) =
        (site.read("out").lines().next().unwrap().to_owned(), site.games(&["out"]));
    // Game 3 repeats game 1, so the drawn game 4 has no pair.
    let games = [("x", "1-0"), ("y", "0-1"), ("x", "1-0"), ("z", "1/2-1/2")];
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1], [2, 3, 0, 1]] {
        let lines = order.map(|index| {
            let (mut game, (mv, result)) = (template[index % 2].clone(), games[index]);
            (game["game"], game["result"]) = (json!(index + 1), json!(result));
            (game["moves"], game["times"]) = (json!([mv]), json!([]));
            format!("\n{game}")
        });
        site.write("out", header.clone() + &lines.concat());
        let report = site.report("out");
        assert_eq!(report["repeats"], 1);
        assert_eq!(report["pairings"][0]["pentanomial"], json!([0, 0, 0, 0, 1]), "{order:?}");
    }
}

#[test]
fn names_stay_text_everywhere() {
    let site = Site::new();
    let name = "\"q\"\\\t{x}\n[Result\r\u{1b}[31m,'";
    let words =
        format!("{PLAIN} --games 2 --log log SCRIPTED name={name} option.Script=crash SCRIPTED");
    let output = site.command(&format!("match --out out {words}")).output().unwrap();
    assert_eq!(site.games(&["out"])[0]["first"], name);
    assert_eq!(site.report("out")["engines"][0]["name"], name);
    site.run(&format!("match --out out {words}"));
    assert_eq!(site.games(&["out"]).len(), 2);

    let table = site.run("report out --pgn games.pgn --kif games");
    assert_eq!(table.as_bytes(), output.stdout);
    assert!(table.contains(r#""q"\\t{x}\n[Result\r\u{1b}[31m,'"#), "{table}");
    let (pgn, kif) = (site.read("games.pgn"), site.read("games/game-00001.kif"));
    assert!(pgn.contains(r#"[White "\"q\"\\\\t{x}\\n[Result\\r\\u{1b}[31m,'"]"#), "{pgn}");
    for text in [table, pgn, kif, site.read("log"), String::from_utf8(output.stderr).unwrap()] {
        assert!(text.contains("{x}") && !text.contains(['\t', '\r', '\u{1b}']), "{text}");
        assert!(!text.contains("{x}\n"), "{text}");
    }
}

#[test]
fn pgn_numbers_moves_from_the_opening() {
    let site = two_games();
    let header = site.read("out").lines().next().unwrap().to_owned();
    let game = json!({
        "game": 2, "first": "b", "second": "a", "result": "0-1", "reason": "time", "detail": "took {long}",
        "opening": "sgkgs/5/1pPp1/1P1P1/5/SGKGS w P 2",
        "moves": ["2c2d", "3c3b+", "4a3b"], "times": [1500.0, 20.0, 1.0], "scores": ["+7cp", null, "-4"],
        "depths": [12, 3, null]
    });
    site.write("out", format!("{header}\n{game}\n"));
    site.run("report out --pgn games.pgn");
    let pgn = site.read("games.pgn");
    assert!(pgn.contains("[FEN \"sgkgs/5/1pPp1/1P1P1/5/SGKGS[P] b - - 0 1\"]\n"), "{pgn}");
    let moves =
        "1... d4d3 {+0.07/12 1.500s} 2. c4c5+ {0.020s} b6c5 {-M4 0.001s}\n{time: took (long)} 0-1";
    assert!(pgn.ends_with(&format!("[Termination \"time forfeit\"]\n\n{moves}\n\n")), "{pgn}");
    site.assert_refused("report out --pgn out", "out: this command also reads it");
}

#[test]
fn different_matches_are_reported_apart() {
    let site = two_games();
    site.run(&format!("match --out other {PLAIN} --games 3 SCRIPTED name=a SCRIPTED name=b"));
    let text = site.run("report out other");
    assert!(
        text.contains("== out\ngorogoro: 2 games") && text.contains("== other\ngorogoro: 3 games")
    );
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    let site = two_games();
    let text = site.read("out");
    for (damaged, cause) in [
        (text.replacen("\"version\":2", "\"version\":3", 1), "format version 3"),
        (text.replacen("\"moves\":[", "\n", 1), "out: line 2: "),
        (text.replace("\"game\":2", "\"game\":3"), "line 3: the schedule has no game 3"),
        (text.replace("\"game\":2", "\"game\":0"), "line 3: the schedule has no game 0"),
        (text.replacen("\"moves\":[", "\"moves\":[\"1a1b\",", 1), "game 1: move 1, \"1a1b\""),
        ("hello".to_owned(), "not a results file"),
    ] {
        site.write("out", damaged);
        site.assert_refused("report out --mistakes", cause);
    }
}
