//! Whole games between two processes, with the library as the referee.

use raion::{Game, Variant};

use crate::common::Process;
use crate::{best_moves, errors};

fn play(variant: Variant) {
    let mut engines = [20_000, 300].map(|nodes| (Process::without_table(), nodes));
    for (engine, _) in &mut engines {
        engine.send(&format!("usi\nsetoption name USI_Variant value {variant}\nusinewgame")).sync();
    }
    let (mut game, mut position) = (Game::new(variant), String::from("position startpos moves"));
    while game.outcome().is_none() {
        assert!(game.moves().len() < 500, "{position}");
        let (engine, nodes) = &mut engines[game.moves().len() % 2];
        let lines = engine.send(&format!("{position}\ngo nodes {nodes}")).until("bestmove");
        assert_eq!(errors(&lines), [""; 0]);
        let text = best_moves(&lines)[0];
        let mv = game.parse_move(text).unwrap();
        assert!(game.legal_moves().contains(&mv));
        game.play(mv).unwrap();
        position = format!("{position} {text}");
    }
    for (engine, _) in &mut engines {
        assert!(engine.send("gameover\nquit").wait().success());
    }
}

#[test]
fn two_processes_play_each_game_to_its_end() {
    for variant in [
        Variant::Dobutsu,
        Variant::TwelveJanggi,
        Variant::GoroGoro,
        Variant::GoroGoroPlus,
        Variant::Shogi,
    ] {
        play(variant);
    }
}
