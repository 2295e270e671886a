//! `raion train`, from self-play to a network that the engine loads.

use std::fs;
use std::path::Path;

use crate::common::{Process, field, raion};
use raion::{Ending, Game, Variants};
use tempfile::tempdir;

/// Two games without a network. In the last, left is not right, and the players' zones differ.
const OWN_GAMES: &str = "
[turning:kyotoshogi]
maxRank = 6
startFen = p+nks+l/5/5/5/5/+LSK+NP[-] w
[base:minishogi]
customPiece1 = q:fRrbBlbF
[lopsided:base]
maxFile = 4
startFen = qsgk/3p/4/P3/KGSQ[-] w
promotionRegionWhite = *4 *5
";

/// What a command prints, or else its error.
fn train(directory: &Path, arguments: &str) -> Result<String, String> {
    let mut command = raion();
    let output = command.current_dir(directory).arg("train").args(arguments.split(' ')).output();
    let output = output.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn play(directory: &Path, arguments: &str) -> String {
    train(directory, &format!("play --variant gorogoro --nodes 60 {arguments}")).unwrap()
}

fn sorted_lines(directory: &Path, files: &[&str]) -> Vec<String> {
    let texts = files.iter().map(|file| fs::read_to_string(directory.join(file)).unwrap());
    let mut lines: Vec<_> = texts.collect::<String>().lines().map(String::from).collect();
    lines.sort();
    lines
}

fn held_out_losses(report: &str) -> Vec<f64> {
    report.lines().filter_map(|line| line.split_once("held-out loss ")?.1.parse().ok()).collect()
}

#[test]
fn a_tiny_run_lowers_the_held_out_loss_and_its_network_plays() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    play(directory, "--games 800 --concurrency 2 --out games");
    let report = train(directory, "fit games --network material --epochs 8 --out net").unwrap();
    let losses = held_out_losses(&report);
    assert_eq!(losses.len(), 9, "{report}");
    assert!(losses[8] < 0.8 * losses[0], "{report}");

    // What was written is what was learnt, but for the rounding.
    let again = train(directory, "fit games --network net --epochs 1 --rate 0 --out same").unwrap();
    assert!((held_out_losses(&again)[0] / losses[8] - 1.0).abs() < 0.02, "{report}{again}");
    assert!(fs::read(directory.join("same")).unwrap() == fs::read(directory.join("net")).unwrap());

    // With λ at 0, a network that is its own critic has next to nothing to learn.
    let own = "fit games --network net --critic net --hindsight 0 --epochs 1 --out own";
    let aliased = own.replace("--hindsight", "--lambda");
    assert_eq!(train(directory, &aliased).unwrap(), train(directory, own).unwrap());
    let own = train(directory, own).unwrap();
    assert!(held_out_losses(&own)[0] < 0.05 * losses[8], "{report}{own}");

    let search = |file: &str| {
        let script = format!("setoption name EvalFile value {file}\ngo depth 6");
        let mut engine = Process::spawn(raion().arg("--variant=gorogoro").current_dir(directory));
        let lines = engine.send(&script).finish();
        field(&lines[lines.len() - 2], "nodes").unwrap().to_owned()
    };
    assert_ne!(search("net"), search("<empty>"));
}

#[test]
fn a_game_without_a_network_is_taught_one_that_plays() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    for game in ["turning", "lopsided"] {
        fs::write(directory.join("own.ini"), OWN_GAMES).unwrap();
        let play =
            format!("play --variant {game} --variant-file own.ini --nodes 30 --out {game}.jsonl");
        train(directory, &format!("{play} --games 100")).unwrap();
        assert!(train(directory, &format!("{play} --games 101")).unwrap().ends_with("found 100\n"));

        // The games need no other file.
        fs::remove_file(directory.join("own.ini")).unwrap();
        let fit = format!("fit {game}.jsonl --epochs 12 --rate 0.01 --out {game}.nnue");
        let report = train(directory, &fit).unwrap();
        let losses: Vec<f64> = report
            .lines()
            .filter_map(|line| line.split_once("training loss ")?.1.split_once(',')?.0.parse().ok())
            .collect();
        assert!(losses.len() == 12 && losses[11] < 0.9 * losses[0], "{report}");

        fs::write(directory.join("own.ini"), OWN_GAMES).unwrap();
        let report = train(directory, &format!("{play} --games 2 --network {game}.nnue")).unwrap();
        assert!(report.starts_with("played 2 games"), "{report}");
        let search = |network: &str| {
            let mut command = raion();
            command
                .args(format!("--variant {game} --variant-file own.ini").split(' '))
                .current_dir(directory);
            let script = format!("setoption name EvalFile value {network}\ngo depth 4");
            let lines = Process::spawn(&mut command).send(&script).finish();
            assert!(lines.iter().all(|line| !line.starts_with("info string")), "{lines:#?}");
            ["cp", "nodes"].map(|name| field(&lines[lines.len() - 2], name).map(String::from))
        };
        assert_ne!(search(&format!("{game}.nnue")), search("<empty>"));
    }

    // The same name now means other rules.
    fs::write(directory.join("own.ini"), OWN_GAMES.replace("*4 *5", "*5")).unwrap();
    let play = "play --variant lopsided --variant-file own.ini --nodes 1 --games 2";
    train(directory, &format!("{play} --out changed")).unwrap();
    for (arguments, cause) in [
        (format!("{play} --out lopsided.jsonl"), "two definitions of lopsided"),
        (format!("{play} --out new --network lopsided.nnue"), "other rules"),
        ("fit lopsided.jsonl changed --out new".into(), "two definitions of lopsided"),
        ("fit changed --out new --network turning.nnue".into(), "for turning, not for lopsided"),
    ] {
        let error = train(directory, &arguments).unwrap_err();
        assert!(error.contains(cause) && error.lines().count() == 1, "{arguments}: {error}");
    }
}

#[test]
fn every_game_is_played_no_further_than_its_end_and_scored_by_it() {
    // Bare kings can only repeat, and on one file they soon cannot move.
    let definitions = "
        [bare:minishogi]
        startFen = 4k/5/5/5/K4[-] w
        nFoldRule = 2
        [corridor:minishogi]
        maxFile = 1
        startFen = k/1/1/1/K[-] w
        stalemateValue = win
        [tiny:dobutsu]
        maxFile = 1
        maxRank = 2
        startFen = l/L[-] w
        flagRegionWhite = -
        flagRegionBlack = -";
    let directory = tempdir().unwrap();
    let directory = directory.path();
    fs::write(directory.join("own.ini"), definitions).unwrap();
    let variants = Variants::parse(definitions).unwrap();
    let mut endings = Vec::new();
    for name in variants.names().into_iter().skip_while(|&name| name != "minishogi") {
        let play = format!("play --variant {name} --variant-file own.ini --nodes 1 --games 4");
        train(directory, &format!("{play} --out {name}")).unwrap();
        assert!(train(directory, &format!("{play} --out {name}")).unwrap().ends_with("found 4\n"));
        for line in sorted_lines(directory, &[name]) {
            let line: serde_json::Value = serde_json::from_str(&line).unwrap();
            let mut game = Game::new(variants.get(name).unwrap());
            for text in line["moves"].as_str().unwrap().split(' ') {
                assert_eq!(game.outcome(), None, "{line}");
                game.play(game.parse_move(text).unwrap()).unwrap();
            }
            let last = line["scores"].as_array().unwrap().last().unwrap().as_i64().unwrap();
            if let Some(outcome) = game.outcome() {
                let result = outcome.winner.map_or(0, |it| if it == game.turn() { -1 } else { 1 });
                assert_eq!(last, 30_000 * result, "{line}");
                endings.push(outcome.ending);
            }
        }
    }
    for ending in [Ending::Repetition, Ending::LionCaptured] {
        assert!(endings.contains(&ending), "{endings:?}");
    }
}

#[test]
fn shards_threads_and_a_second_go_all_play_the_games_of_one_run() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    play(directory, "--games 12 --out whole");
    let whole = sorted_lines(directory, &["whole"]);
    assert_eq!(whole.len(), 12);

    play(directory, "--games 12 --shard 1/2 --out one");
    play(directory, "--games 12 --shard 2/2 --concurrency 3 --out other");
    assert_eq!(sorted_lines(directory, &["one", "other"]), whole);

    // A kill leaves part of a line.
    let text = fs::read_to_string(directory.join("whole")).unwrap();
    let ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).collect();
    let after_minus = text[..ends[5]].rfind(",-").unwrap() + 2;
    for cut in [ends[4] + 2, ends[4] + 100, after_minus, ends[5] - 1] {
        fs::write(directory.join("cut"), &text[..cut]).unwrap();
        assert!(train(directory, "fit cut --epochs 1 --out net").unwrap().starts_with("5 games"));
        let report = play(directory, "--games 12 --out cut");
        assert!(report.starts_with("played 7 games") && report.ends_with("found 5\n"), "{report}");
        assert_eq!(sorted_lines(directory, &["cut"]), whole);
    }
    fs::write(directory.join("cut"), format!("{}\n{text}", &text[..after_minus])).unwrap();
    assert!(play(directory, "--games 12 --out cut").starts_with("played 0 games"));
}

#[test]
fn the_same_games_give_the_same_network_however_they_are_stored() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    play(directory, "--games 10 --out games");
    let text = fs::read_to_string(directory.join("games")).unwrap();
    let resaved = text.lines().rev().fold("\u{feff}".to_owned(), |all, it| all + it + "\r\n\r\n");
    fs::write(directory.join("resaved"), resaved).unwrap();
    let fit = |files| {
        train(directory, &format!("fit {files} --network material --rate 0.1 --out net")).unwrap();
        fs::read(directory.join("net")).unwrap()
    };
    assert!(fit("games") == fit("resaved"));
    assert!(fit("games") == fit("games resaved"));
    assert!(fit("games") != fit("games --seed 2"));
}

#[test]
fn a_fit_that_is_stopped_goes_on_to_the_same_network_on_any_number_of_threads() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    play(directory, "--games 100 --concurrency 2 --out games");
    let fit =
        |more: &str| train(directory, &format!("fit games --network material --width 128 {more}"));
    let whole = fit("--out whole --concurrency 1").unwrap();

    // A directory in the place of the network's partial file stops the fit after its first epoch.
    let stop = |more: &str| {
        drop(fs::remove_file(directory.join("net")));
        fs::create_dir(directory.join("net.raion-partial")).unwrap();
        assert!(fit(&format!("--out net {more}")).unwrap_err().contains("cannot write"));
        fs::remove_dir(directory.join("net.raion-partial")).unwrap();
    };
    let finish = || {
        let report = fit("--out net --concurrency 2").unwrap();
        assert_eq!(report.lines().last(), whole.lines().last());
        assert!(
            fs::read(directory.join("net")).unwrap() == fs::read(directory.join("whole")).unwrap()
        );
        assert!(!directory.join("net.checkpoint").exists());
        report
    };
    stop("--concurrency 3");
    let report = finish();
    assert!(report.contains("resumed at 25%") && !report.contains("epoch 1"), "{report}");

    // What another fit has left, or a damaged file, is not gone on from.
    stop("--decay 1");
    assert_eq!(finish(), whole);
    stop("--seed 1");
    let mut bytes = fs::read(directory.join("net.checkpoint")).unwrap();
    bytes[1000] ^= 1;
    fs::write(directory.join("net.checkpoint"), bytes).unwrap();
    assert_eq!(finish(), whole);
}

#[test]
fn a_network_that_is_widened_starts_as_it_was_and_learns() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    play(directory, "--games 100 --concurrency 2 --out games");
    let fit = |arguments| train(directory, &format!("fit games {arguments}"));
    let narrow = held_out_losses(&fit("--epochs 1 --out narrow").unwrap());
    let wide = held_out_losses(&fit("--width 192 --rate 0.002 --out wide").unwrap());
    assert_eq!(wide[0], narrow[0]);
    let again = held_out_losses(&fit("--network wide --epochs 1 --out again").unwrap());
    assert!(again[0] != wide[0] && (again[0] / wide[4] - 1.0).abs() < 0.02, "{wide:?} {again:?}");
    assert!(fit("--network wide --width 64 --out new").unwrap_err().contains("192 wide"));
}

#[test]
fn a_course_teaches_a_users_game_and_goes_on_where_it_stopped() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    fs::write(directory.join("own.ini"), OWN_GAMES).unwrap();
    let game = "--variant lopsided --variant-file own.ini";
    let course =
        |more: &str| train(directory, &format!("{game} --nodes 10 --network material {more}"));
    let read = |name: &str| fs::read(directory.join(name)).unwrap();

    let report = course("--rounds 1").unwrap();
    let [round, best] = report.lines().collect::<Vec<_>>()[..] else { panic!("{report}") };
    assert!(round.starts_with("round 1: 1000 games") && round.ends_with("kept"), "{report}");
    assert!(best.starts_with("the best network is train-lopsided"), "{report}");
    assert!(read("train-lopsided/best.nnue") == read("train-lopsided/round-1.nnue"));

    // A kill in the first round leaves most of its games, and part of a line.
    assert!(course("--minutes 0 --dir cut").unwrap().starts_with("no network has beaten"));
    let games = read("train-lopsided/round-1.jsonl");
    fs::write(directory.join("cut/round-1.jsonl"), &games[..games.len() * 9 / 10]).unwrap();
    assert!(course("--rounds 1 --dir cut --concurrency 3").unwrap().starts_with(round));
    assert!(read("cut/best.nnue") == read("train-lopsided/best.nnue"));

    // Games from shards count toward the next round.
    let shard =
        format!("play {game} --network cut/best.nnue --nodes 1 --games 1010 --concurrency 2");
    train(directory, &format!("{shard} --out cut/shard.jsonl")).unwrap();
    assert!(course("--rounds 1 --dir cut").unwrap().starts_with("round 2: 1010 games"));
    assert!(read("cut/round-2.jsonl").is_empty());
}

#[test]
fn a_course_starts_from_the_built_in_network_and_keeps_to_its_own_directory() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    let begin = |more: &str| train(directory, &format!("--minutes 0 --variant {more}"));
    begin("gorogoro --dir own").unwrap();
    begin("gorogoroplus --dir own").unwrap();
    play(directory, "--games 1 --out games");
    assert!(
        play(directory, "--games 1 --out games --network own/best.nnue").ends_with("found 1\n")
    );

    let record = fs::read_to_string(directory.join("own/course.json")).unwrap();
    for (name, file, text) in [
        ("newer", "course.json", &record.replace("\"version\": 1", "\"version\": 2")[..]),
        ("cut", "course.json", &record[..50]),
        ("taken", "best.nnue", "mine"),
    ] {
        fs::create_dir(directory.join(name)).unwrap();
        fs::write(directory.join(name).join(file), text).unwrap();
    }
    train(directory, "play --variant shogi --games 1 --nodes 1 --out own/stray.jsonl").unwrap();
    for (arguments, cause) in [
        ("dobutsu", "dobutsu is solved"),
        ("shogi --dir own", "a course in gorogoro"),
        ("gorogoro --dir own --network material", "began from another network"),
        ("gorogoro --dir own", "games of shogi and of gorogoro cannot be mixed"),
        ("gorogoro --dir newer", "format version 2"),
        ("gorogoro --dir cut", "damaged"),
        ("gorogoro --dir taken", "other than a network of this course"),
    ] {
        let error = begin(arguments).unwrap_err();
        assert!(error.contains(cause) && error.lines().count() == 1, "{arguments}: {error}");
    }
    assert_eq!(fs::read_to_string(directory.join("taken/best.nnue")).unwrap(), "mine");
}

#[test]
fn a_version_1_file_of_games_is_read() {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/self-play-v1.jsonl");
    let directory = tempdir().unwrap();
    fs::copy(games, directory.path().join("games")).unwrap();
    let report = train(directory.path(), "fit games --network material --out net").unwrap();
    assert!(report.starts_with("2 games: 3 positions to train on, 2 held out\n"), "{report}");
}

#[test]
fn bad_input_is_explained_and_no_file_is_spoilt() {
    let directory = tempdir().unwrap();
    let directory = directory.path();
    play(directory, "--games 3 --out games");
    play(directory, "--games 1 --out single");
    train(directory, "play --variant shogi --games 2 --nodes 1 --out shogi").unwrap();
    train(directory, "fit games --epochs 1 --out net").unwrap();
    let games = fs::read_to_string(directory.join("games")).unwrap();
    let write = |name, text: &str| fs::write(directory.join(name), text).unwrap();
    write("notes", "my notes");
    write("newer", &games.replace("\"version\":2", "\"version\":3"));
    write("illegal", &games.replace("\"moves\":\"", "\"moves\":\"1a1f "));

    for (arguments, cause) in [
        ("play --variant dobutsu --out new", "dobutsu is solved"),
        ("play --variant gorogoro --out notes", "other than self-play games"),
        ("fit notes --out new", "line 1: it is not a self-play game"),
        ("play --variant gorogoro --out new --network notes", "not a Raion network"),
        ("play --variant shogi --out new --network net", "a network for gorogoro, not for shogi"),
        ("fit games --out games", "this command also reads it"),
        ("fit games --out missing/net", "cannot write"),
        ("fit missing --out net", "\"missing\": "),
        ("fit games shogi --out net", "games of gorogoro and of shogi cannot be mixed"),
        ("play --variant shogi --out games", "games of gorogoro and of shogi cannot be mixed"),
        (
            "fit shogi --critic net --out new",
            "the critic cannot score these games: it is a network",
        ),
        ("fit games --critic notes --out new", "not a Raion network"),
        ("fit single --out net", "too few games"),
        ("fit newer --out net", "line 1: it has format version 3"),
        ("fit illegal --out net", "line 1: move 1, \"1a1f\", is illegal"),
    ] {
        let error = train(directory, arguments).unwrap_err();
        assert!(error.contains(cause) && error.lines().count() == 1, "{arguments}: {error}");
    }
    assert_eq!(fs::read_to_string(directory.join("notes")).unwrap(), "my notes");
    assert_eq!(fs::read_to_string(directory.join("games")).unwrap(), games);
    assert!(!directory.join("new").exists());
}

#[test]
fn the_weights_of_3x4_are_fitted_to_the_table_and_printed_as_their_file() {
    let output = raion().args(["train", "weights", "--table", "500"]).output().unwrap();
    let (fitted, built_in) = (
        String::from_utf8(output.stdout).unwrap(),
        include_str!("../../src/eval/linear/weights.in"),
    );
    let form = |text: &str| text.replace(|it: char| it == '-' || it.is_ascii_digit(), "");
    assert!(fitted != built_in && form(&fitted) == form(built_in), "{fitted}");

    let in_hand = fitted.lines().find(|line| line.ends_with("In hand")).unwrap();
    assert!(in_hand.split(',').take(3).all(|it| it.trim().parse::<i32>().unwrap() > 0), "{fitted}");
}
