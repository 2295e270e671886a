use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use super::{Desk, list, text};

fn report(desk: &Desk, options: &str) -> Value {
    let [report] = desk.json(&format!("design {options}")).try_into().unwrap();
    report
}

fn total(results: &Value) -> u64 {
    ["first", "drawn", "second"].iter().map(|key| results[key].as_u64().unwrap()).sum()
}

#[test]
fn the_start_its_moves_and_the_fairest_back_ranks_have_the_probes_values() {
    let desk = Desk::with("");
    for (variant, symmetric) in [("cats", true), ("nine_rook", false)] {
        let report = report(&desk, &format!("--variant {variant} --games 0"));
        assert_eq!((&report["format"], &report["version"]), (&json!("raion-design"), &json!(1)));
        let mut solution = report["solution"].clone();
        solution["sfen"] = report["start"].clone();
        let probed = desk.confirm(variant, &[solution.clone()]).remove(0);
        let moves =
            |it: &Value| BTreeSet::from_iter(list(&it["moves"]).iter().map(Value::to_string));
        assert_eq!(moves(&solution), moves(&probed));

        let arrangements = &solution["arrangements"];
        assert_eq!(arrangements["symmetric"], symmetric);
        let fairest = list(&arrangements["fairest"]);
        assert!(fairest.len() > 1);
        assert!(
            fairest.iter().rev().is_sorted_by_key(|it| it["plies"].as_u64().unwrap_or(u64::MAX))
        );
        for (row, probed) in fairest.iter().zip(desk.confirm(variant, fairest)) {
            let holds = |it: &&Value| it["result"] == row["result"] && it["result"] != "loss";
            assert_eq!(row["holding"], list(&probed["moves"]).iter().filter(holds).count());
        }
    }
}

#[test]
fn the_best_line_of_a_win_ends_the_game_in_time() {
    let desk = Desk::with("[odds:cats]\nstartFen = 1l1/3/3/SLS[Cc] w");
    let solution = &report(&desk, "--variant odds --games 0")["solution"];
    let line: Vec<_> = list(&solution["line"]).iter().map(text).collect();
    assert_eq!((&solution["winner"], &solution["plies"]), (&json!("first"), &json!(line.len())));
    let before_last = format!("1l1/3/3/SLS_b_Cc_1_moves_{}", line[..line.len() - 1].join("_"));
    assert_eq!(desk.json(&format!("probe --variant odds {before_last}"))[0]["value"], "+1");
}

#[test]
fn the_positions_add_up_and_the_longest_win_is_the_last_that_a_sample_finds() {
    let desk = Desk::with("");
    let positions = &report(&desk, "--variant nine_lance --games 0")["solution"]["positions"];
    for (result, key) in [("win", "won"), ("draw", "drawn"), ("loss", "lost")] {
        let values = list(&positions["values"]).iter().filter(|it| it["result"] == result);
        assert_eq!(positions[key], values.map(|it| it["count"].as_u64().unwrap()).sum::<u64>());
    }
    let longest = &positions["longest_win"];
    let found = desk.json(&format!("sample --variant nine_lance --result win --plies {longest}.."));
    assert!(found.iter().all(|row| row["plies"] == *longest));
}

#[test]
fn a_seed_fixes_the_games_on_any_number_of_threads() {
    let desk = Desk::with("");
    let run = |more| report(&desk, &format!("--variant nine_silver --games 40 --nodes 50 {more}"));
    let alone = run("--threads 1");
    assert_eq!(alone, run("--threads 2"));
    let games = &alone["self_play"];
    assert_ne!(games["lengths"], run("--seed 2")["self_play"]["lengths"]);
    assert!(games["distinct"].as_u64().unwrap() > 10);
    for key in ["lengths", "endings"] {
        assert_eq!(games[key].as_object().unwrap().values().map(total).sum::<u64>(), 40);
    }
}

#[test]
fn self_play_finds_the_stronger_side_and_the_stronger_piece() {
    let desk = Desk::with("[odds:minishogi]\nstartFen = 2sgk/4p/5/P4/KGSBR[-] w");
    let games = &report(&desk, "--variant odds --games 30 --nodes 50")["self_play"];
    assert!(games["score"].as_f64().unwrap() > 0.7, "{games}");

    let games = &report(&desk, "--variant minishogi --games 300 --nodes 30")["self_play"];
    let elo = |piece| {
        list(&games["pieces"]).iter().find(|it| it["piece"] == piece).unwrap()["elo"].as_i64()
    };
    assert!(elo("R") > elo("P") && elo("R") > Some(0) && elo("P").is_some(), "{games}");
}

#[test]
fn a_report_says_what_it_leaves_out_and_why() {
    let desk = Desk::with("[clocked:nine_silver]\nnMoveRule = 20");
    for (options, words) in [
        ("shogi --games 0", "entering king"),
        ("long5 --games 0", "needs --solve"),
        ("minishogi --games 0 --solve", "has no table"),
        ("clocked --games 0", "ignores nMoveRule"),
        ("nine_silver --games 3", "the games cannot tell"),
    ] {
        let printed = desk.run(&format!("design --variant {options}"), 0);
        assert!(printed.stdout.replace('\n', " ").contains(words), "{}", printed.stdout);
        assert_eq!(printed.stderr, "");
    }
}

#[test]
fn names_stay_text_in_the_page() {
    let desk = Desk::with(
        "[odd:nine_rook]\ntitle = </title><script>\"x\"&y</script>\npieceNames = r:<img> k:<img>",
    );
    desk.run("design --variant odd --games 200 --nodes 20 --html page.html", 0);
    let page = fs::read_to_string(desk.path("page.html")).unwrap();
    assert!(page.contains("<h1>&lt;/title&gt;&lt;script&gt;&quot;x&quot;&amp;y"));
    assert!(page.contains("&lt;img&gt;") && page.contains("<svg"));
    assert!(["<script", "<img", "NaN", "//"].iter().all(|it| !page.contains(it)));
}

#[test]
fn a_page_replaces_only_a_page_of_its_game() {
    let desk = Desk::with("");
    let write =
        |options, status| desk.run(&format!("design --games 0 --variant {options}"), status);
    write("nine_rook --html page.html", 0);
    write("nine_rook --html page.html", 0);
    let refused = write("nine_silver --html page.html", 1);
    assert!(refused.stdout.is_empty() && refused.stderr.contains("--force"));
    write("nine_silver --html page.html --force", 0);
    assert!(write("nine_silver --html variants.ini --force", 1).stderr.contains("also reads it"));
}
