//! Whole games between two processes, with the library as the referee.

use raion::{Color, Game, Variant};

use crate::common::Process;
use crate::{best_moves, errors};

fn play(variant: Variant, start: fn() -> Process) -> Game {
    let mut engines = [20_000, 300].map(|nodes| (start(), nodes));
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
    game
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
        play(variant, Process::without_table);
    }
}

#[test]
fn perfect_play_wins_dobutsu_for_the_second_player_in_78_plies_and_draws_twelve_janggi() {
    let game = play(Variant::Dobutsu, Process::start);
    assert_eq!((game.outcome().unwrap().winner, game.moves().len()), (Some(Color::Second), 78));
    assert_eq!(play(Variant::TwelveJanggi, Process::start).outcome().unwrap().winner, None);
}

#[test]
fn a_game_copied_with_its_closing_word_is_finished() {
    let answer = |word| {
        let lines = crate::run(&format!("position startpos moves 7g7f 3c3d {word}\ngo nodes 100"));
        assert_eq!(errors(&lines), [""; 0]);
        best_moves(&lines)[0].to_owned()
    };
    for word in ["resign", "win", "timeout", "rep_draw", "draw"] {
        assert_eq!(answer(word), "resign");
    }
    assert_ne!(answer("break"), "resign");
    assert_ne!(answer("resign\nposition startpos"), "resign");
}
