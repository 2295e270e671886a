//! A guard against a search that is broken, though all its answers are legal.

use crate::support::Site;

/// Node limits make the games the same on every machine.
#[test]
fn four_times_the_nodes_win_clearly() {
    const GAMES: usize = 40;
    let site = Site::new();
    site.run(&format!(
        "match --variant minishogi --games {GAMES} --seed 1 --concurrency 2 --out games.jsonl \
         RAION name=full nodes=2000 RAION name=quarter nodes=500"
    ));
    let points = |line: &str| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        match (game["result"].as_str().unwrap(), game["first"] == "full") {
            ("1-0", true) | ("0-1", false) => 1.0,
            ("1/2-1/2", _) => 0.5,
            _ => 0.0,
        }
    };
    let points: Vec<f64> = site.read("games.jsonl").lines().skip(1).map(points).collect();
    let score = points.iter().sum::<f64>() / GAMES as f64;
    assert!(points.len() == GAMES && score >= 0.7, "{score}");
}
