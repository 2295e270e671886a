//! Engines that think on their opponents' time.

use serde_json::Value;

use crate::support::{PLAIN, Site, column};

/// Two games of `p`, which ponders and has these keys.
fn play(keys: &str, opponents_keys: &str) -> (Site, Vec<Value>) {
    let site = Site::new();
    let engines = format!("SCRIPTED name=p ponder=on {keys} SCRIPTED name=q {opponents_keys}");
    let games = site.play(&format!("{PLAIN} --games 2 --log log {engines}"));
    (site, games)
}

/// How often `p` was sent `go ponder`, `ponderhit` and `stop`.
fn counts(site: &Site) -> [usize; 3] {
    let sent = site.sent_to("p");
    ["go ponder", "ponderhit", "stop"].map(|it| sent.iter().filter(|l| l.starts_with(it)).count())
}

/// A stopped search of the scripted engine's resigns with a score, which must not reach the game.
#[test]
fn no_guess_changes_the_games() {
    let (site, plain) = play("", "");
    assert!(site.sent_to("p").contains(&"setoption name USI_Ponder value true".into()));
    assert!(site.sent_to("q").iter().all(|line| !line.contains("onder")));
    // The first game ends while it ponders, and the second with its move.
    for (guess, sent) in [("right", [11, 10, 1]), ("wrong", [11, 0, 11]), ("9a9b", [0; 3])] {
        let (site, games) = play(&format!("option.Guess={guess}"), "");
        assert_eq!((counts(&site), &games), (sent, &plain), "{guess}");
        assert_eq!(site.sent_to("p").iter().filter(|line| *line == "usi").count(), 1);
    }
    for guess in ["right", "wrong"] {
        assert_eq!(play(&format!("option.Guess={guess} option.Pondering=hasty"), "").1, plain);
    }
}

#[test]
fn the_opponents_time_is_not_charged() {
    let (site, games) = play("option.Guess=right tc=1000", "option.Script=late");
    let stored: Value = serde_json::from_str(site.read("out").lines().nth(1).unwrap()).unwrap();
    let times: Vec<f64> = serde_json::from_value(stored["times"].clone()).unwrap();
    assert!(times[3] >= 700.0 && games.len() == 2);

    // Its clock runs from `ponderhit` until its move, so within its own lines of the log.
    let log = site.read("log");
    let time_of = |line: &str| humantime::parse_rfc3339(line.split(' ').next().unwrap()).unwrap();
    let nth = |text, index| time_of(log.lines().filter(|it| it.contains(text)).nth(index).unwrap());
    let span = nth("p(1) < go ponder", 2).duration_since(nth("p(1) < ponderhit", 1)).unwrap();
    assert!(times[4] <= span.as_secs_f64() * 1000.0 + 0.002, "{times:?}");

    let third = site.sent_to("p").into_iter().filter(|it| it.starts_with("go ponder")).nth(2);
    let left: f64 = crate::common::field(&third.unwrap(), "btime").unwrap().parse().unwrap();
    assert!((left + times[0] + times[2] + times[4] - 1e6).abs() < 1.1, "{left} {times:?}");
}

#[test]
fn an_engine_that_breaks_down_while_pondering_loses_on_its_turn() {
    for (keys, reason) in [("crash", "crash"), ("deaf timeout=2", "hang")] {
        let (site, games) = play(&format!("option.Guess=wrong option.Pondering={keys}"), "");
        assert_eq!(column(&games, "result"), ["0-1", "1-0"]);
        assert_eq!(column(&games, "reason"), [reason; 2]);
        site.assert_no_engine_is_left();
    }
}

#[test]
fn a_result_stands_whatever_the_pondering_engine_does_after_it() {
    let keys = "option.Guess=right option.Pondering=deaf timeout=2";
    let (site, games) = play(keys, "option.Script=say:resign");
    assert_eq!(column(&games, "result"), ["1-0", "0-1"]);
    assert_eq!(column(&games, "reason"), ["resignation"; 2]);
    site.assert_no_engine_is_left();
}

#[test]
fn output_while_pondering_is_no_flood_and_is_not_held_up() {
    let site = Site::new();
    let loud = "SCRIPTED ponder=on option.Guess=right option.Pondering=loud";
    // The opponent's second move waits until all has been printed.
    let engines = format!("SCRIPTED option.Script=listen {loud}");
    let games = site.play(&format!("{PLAIN} --games 1 {engines}").replace("12", "4"));
    assert_eq!(column(&games, "reason"), ["move-limit"]);
}

#[test]
fn raion_ponders_in_each_protocol() {
    for protocol in ["usi", "uci", "xboard"] {
        let site = Site::new();
        let each = format!("depth=3 ponder=on proto={protocol}");
        let games = site.play(&format!("{PLAIN} {each} --games 2 --log log RAION name=p RAION"));
        assert_eq!(column(&games, "reason"), ["move-limit"; 2]);
        let is_asked = counts(&site)[0] > 0 || site.sent_to("p").contains(&"hard".into());
        assert!(is_asked, "{protocol}");
    }
}
