//! Schedules, verdicts and adjudication.

use serde_json::json;

use crate::support::{PLAIN, Site, column};

#[test]
fn raion_plays_every_game_alike_in_both_protocols() {
    let site = Site::new();
    for variant in ["dobutsu", "twelvejanggi", "gorogoro", "gorogoroplus", "shogi"] {
        let each = "--each nodes=300 option.Tablebase=off";
        let games =
            site.play(&format!("--variant {variant} --games 2 {each} RAION RAION proto=uci"));
        assert_eq!(games[0]["opening"], games[1]["opening"]);
        assert_eq!(games[0]["moves"], games[1]["moves"]);
        assert_eq!(column(&games, "detail"), [""; 2], "{games:?}");
    }
}

#[test]
fn round_robins_and_gauntlets_swap_colours() {
    let site = Site::new();
    let words = format!("{PLAIN} --games 2 SCRIPTED name=a SCRIPTED name=b SCRIPTED name=c");
    let seats = |words: &str| {
        let games = site.play(words);
        ["first", "second"].map(|field| column(&games, field).concat())
    };
    assert_eq!(seats(&words), ["abacbc", "bacacb"]);
    assert_eq!(seats(&format!("{words} --tournament gauntlet")), ["abac", "baca"]);
}

#[test]
fn a_declaration_wins_and_a_resignation_loses() {
    let site = Site::new();
    let games = site.play(&format!("{PLAIN} --games 1 SCRIPTED option.Script=say:resign SCRIPTED"));
    assert_eq!(
        (column(&games, "result"), column(&games, "reason")),
        (vec!["0-1"], vec!["resignation"])
    );

    site.write("entered", "RRBBKGGGG/SSSS5/9/9/9/9/9/9/4k4 b 2P 1");
    let games =
        site.play("--variant shogi --openings entered --games 1 --each depth=1 RAION SCRIPTED");
    assert_eq!(
        (column(&games, "result"), column(&games, "reason")),
        (vec!["1-0"], vec!["declaration"])
    );
}

#[test]
fn scores_adjudicate_only_as_their_rules_say() {
    let site = Site::new();
    let (resign, draw) =
        ("--resign movecount=2 score=500", "--draw movenumber=4 movecount=2 score=10");
    for (rule, scores, result, plies) in [
        (resign, [-500, 0], "0-1", 3),
        (resign, [-499, 0], "1/2-1/2", 12),
        (&format!("{resign} twosided=true"), [-500, 0], "1/2-1/2", 12),
        (&format!("{resign} twosided=true"), [500, -500], "1-0", 4),
        (draw, [10, -10], "1/2-1/2", 8),
        (draw, [0, 11], "1/2-1/2", 12),
    ] {
        let engines = scores.map(|score| format!("SCRIPTED option.Score={score}")).join(" ");
        let game = &site.play(&format!("{PLAIN} --games 1 {rule} {engines}"))[0];
        let reason = if plies == 12 { "move-limit" } else { "score-adjudication" };
        assert_eq!([&game["result"], &game["reason"]], [result, reason], "{rule} {scores:?}");
        assert_eq!(game["moves"].as_array().unwrap().len(), plies);
    }
}

#[test]
fn a_sequential_test_stops_the_match_for_good() {
    let site = Site::new();
    let engines = "--each depth=1 SCRIPTED SCRIPTED option.Script=say:resign";
    let words = format!("--variant gorogoro --games 100 --sprt elo0=0 elo1=100 {engines}");
    // Each swept pair adds ln(0.640 / 0.5) = 0.247, and the bound is ln 19 = 2.944.
    assert_eq!(site.play(&words).len(), 24);
    assert!(site.run(&format!("match --out out {words}")).contains("H1 accepted"));
    assert_eq!(site.report("out")["games"], 24);
    assert_eq!(site.report("out --sprt elo0=0 elo1=5")["sprt"]["accepted"], json!(null));
}

/// In the reference values, the second player's `3b3c` here turns `+75` into `-16`.
#[test]
fn the_table_marks_the_move_that_threw_a_win_away() {
    let site = Site::new();
    let sfen = "1le/gc1/1C1/ELG w - 1";
    site.write("won", sfen);
    let engines = "--each depth=1 RAION name=perfect SCRIPTED name=careless option.Move=3b3c";
    let game = &site.play(&format!("--openings won --games 1 {engines}"))[0];
    assert_eq!([&game["result"], &game["values"][0], &game["values"][1]], ["1-0", "+75", "+15"]);

    let report = site.report("out --mistakes");
    let mistake = json!({
        "game": 1, "ply": 1, "engine": "careless", "sfen": sfen, "move": "3b3c", "before": "+75", "after": "-16"
    });
    assert_eq!(report["mistakes"], json!([mistake]));
    assert_eq!(report["engines"][1]["won_positions"], json!({"moves": 1, "thrown": 1}));
    assert_eq!(
        [0, 1].map(|index| report["engines"][index]["mistake_rate"].as_f64()),
        [Some(0.0), Some(1.0)]
    );
}

#[test]
fn the_table_ends_a_game_at_its_first_mistake() {
    let site = Site::new();
    let games = site.play("--table --games 4 --each depth=1 RAION SCRIPTED");
    assert_eq!(column(&games, "result"), ["1-0", "0-1", "1-0", "0-1"]);
    assert_eq!(column(&games, "reason"), ["table-adjudication"; 4]);
    let report = site.report("out");
    assert_eq!(report["engines"][1]["drawn_positions"]["thrown"], 4);
    assert_eq!(report["engines"][0]["won_positions"]["moves"], 0);
}
