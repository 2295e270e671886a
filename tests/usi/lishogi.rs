//! The commands of Lishogi-Bot, set up as docs/guis.md says.

use raion::{Game, Variant};

use crate::common::Process;
use crate::{best_moves, errors, score};

/// The bot sets its options and waits for `readyok` before it names the game.
fn bot(variant: &str) -> Process {
    let guide = include_str!("../../docs/guis.md");
    let options = guide.lines().skip_while(|line| line.trim() != "usi_options:").skip(1);
    let mut engine = Process::start();
    engine.send("usi").until("usiok");
    for option in options.map_while(|line| line.strip_prefix("    ")) {
        let (name, value) = option.split_once(": ").unwrap();
        engine.send(&format!("setoption name {name} value {}", value.trim_matches('"')));
    }
    assert_eq!(errors(&engine.sync()), [""; 0]);
    engine.send(&format!("setoption name USI_Variant value {variant}"));
    engine
}

fn ask(engine: &mut Process, position: &str, limits: &str) -> String {
    let lines = engine.send(&format!("position {position}\ngo {limits}")).until("bestmove");
    assert_eq!(errors(&lines), [""; 0]);
    best_moves(&lines)[0].to_owned()
}

#[test]
fn the_first_drop_of_a_game_is_in_lishogis_alphabet() {
    let position = "startpos moves 1d1c 3a3b 1c1d 3b3c 2d3c 2a3a";
    let mut engine = bot("dobutsu");
    // A drop on 1b wins as quickly, and under a clock the seed chooses between them.
    engine.send("setoption name Seed value 1");
    assert_eq!(ask(&mut engine, position, "movetime 50"), "R*3b");
}

#[test]
fn the_sites_other_games_are_answered_in_its_notation() {
    // For Kyoto shogi the bot sends Fairy-Stockfish's notation.
    let kyoto = "sfen p+nks+l/5/5/5/+LSK+NP b - moves 5e5d- 4a4b-";
    for (variant, position, mv, answer) in [
        ("kyotoshogi", kyoto, "2e2d-", "2e2d+"),
        ("kyotoshogi", "sfen 1k3/5/5/5/4K b L", "+L*3c", "T*3c"),
        ("minishogi", "sfen 4k/5/5/5/K4 b G", "G*3c", "G*3c"),
        ("checkshogi", "startpos moves 7g7f 3c3d", "8h3c+", "8h3c+"),
        ("standard", "startpos", "7g7f", "7g7f"),
    ] {
        assert_eq!(ask(&mut bot(variant), position, &format!("depth 1 searchmoves {mv}")), answer);
    }
}

/// The score of a search by the bot, and by an engine with the game's own endings.
fn scores(variant: &str, position: &str, limits: &str) -> [String; 2] {
    ["lishogi", "auto"].map(|letters| {
        let mut engine = bot(variant);
        engine.send(&format!("setoption name Letters value {letters}"));
        let lines = engine.send(&format!("position {position}\ngo {limits}")).until("bestmove");
        assert_eq!(errors(&lines), [""; 0]);
        score(&lines)
    })
}

#[test]
fn kyoto_shogi_is_drawn_at_the_third_occurrence_even_by_checks() {
    let position = "sfen 3k1/5/3S1/2K2/5 b 2NL 1 moves 2c3b+ 2a1b 3b2c- 1b2a 2c3b+ 2a1b 3b2c-";
    assert_eq!(ask(&mut bot("kyotoshogi"), position, "depth 8"), "1b2a");
    let [ours, usual] = scores("kyotoshogi", position, "depth 8");
    assert!(ours == "cp 0" && usual.starts_with("mate -"), "{ours}, {usual}");
}

#[test]
fn whoever_has_started_minishogi_loses_a_repetition() {
    for (turn, cycle, last, expected) in [
        ("w", "1a2a 5e4e 2a1a", "4e5e", ["mate 1", "mate -1"]),
        ("b", "5e4e 1a2a 4e5e", "2a1a", ["mate 1", "mate 1"]),
    ] {
        let moves = format!("{cycle} {last} {cycle} {last} {cycle}");
        let position = format!("sfen 4k/4p/5/P4/K4 {turn} - 1 moves {moves}");
        assert_eq!(
            scores("minishogi", &position, &format!("depth 3 searchmoves {last}")),
            expected
        );
    }
}

#[test]
fn an_impasse_wins_without_a_declaration() {
    // The pawn is the tenth piece to enter.
    let position = "sfen +R+R+B+B1GGGG/S3K4/9/8P/9/9/9/9/4k4 b 2P 1";
    let [ours, usual] = scores("standard", position, "depth 3 searchmoves 1d1c");
    assert!(ours == "mate 3" && usual.starts_with("cp"), "{ours}, {usual}");

    // Whatever the first player does, the second has won on its turn.
    let entered = "sfen K8/9/9/9/9/9/5+p+p+p+p/5+pggs/5+bggk b 9p2rb 1";
    assert_eq!(scores("standard", entered, "depth 2")[0], "mate -2");
}

#[test]
fn whole_games_have_only_moves_that_lishogi_takes() {
    let clocks = [
        "btime 58100 wtime 60000",
        "btime 0 wtime 0 binc 5000 winc 5000",
        "btime 0 wtime 0 binc 5000 winc 5000 byoyomi 3000",
        "btime 0 wtime 0",
    ];
    let (mut rng, mut drops) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..16 {
        let (mut engine, mut game) = (bot("dobutsu"), Game::new(Variant::Dobutsu));
        let mut position = String::from("startpos moves ");
        while game.outcome().is_none() {
            let ply = game.moves().len();
            let text = if ply % 2 == round / 8 {
                let limits = if ply < 2 { "movetime 1000" } else { clocks[round % 4] };
                let text = ask(&mut engine, &position, limits);
                drops += usize::from(text.contains('*'));
                assert!(!text.starts_with(['G', 'E', 'C']), "{position}: {text}");
                text
            } else {
                game.format_move(careful_step(&game, &mut rng))
                    .replace('G', "R")
                    .replace('E', "B")
                    .replace('C', "P")
            };
            game.play(game.parse_move(&text).unwrap()).unwrap();
            position += &format!("{text} ");
        }
        assert_eq!(engine.send(&format!("position {position}\nstop\nquit")).finish(), [""; 0]);
    }
    assert!(drops > 0);
}

/// A random move that does not lose at once. If it can, it is no drop, which would show the alphabet.
fn careful_step(game: &Game, rng: &mut fastrand::Rng) -> raion::Move {
    let after = |game: &Game, mv| {
        let mut game = game.clone();
        game.play(mv).unwrap();
        game
    };
    let loses = |mv| {
        let next = after(game, mv);
        let wins = |reply| after(&next, reply).outcome().is_some_and(|end| end.winner.is_some());
        next.outcome().is_some() || next.legal_moves().into_iter().any(wins)
    };
    let mut moves = game.legal_moves();
    rng.shuffle(&mut moves);
    moves.into_iter().min_by_key(|&mv| (loses(mv), game.format_move(mv).contains('*'))).unwrap()
}

#[test]
fn shogi_is_played_within_the_byoyomi_and_never_declared() {
    let mut engine = bot("shogi");
    // The increment would outlast the test's patience.
    let limits = "btime 0 wtime 0 binc 99999999 winc 99999999 byoyomi 1600";
    let entered = "sfen +R+R+B+B1GGGG/SS2K4/9/9/9/9/9/9/4k4 b 2P 1";
    for (position, sfen) in [("startpos", None), (entered, entered.strip_prefix("sfen "))] {
        let game = sfen.map(|sfen| Game::from_sfen(Variant::Shogi, sfen).unwrap());
        let text = ask(&mut engine, &format!("{position} moves "), limits);
        assert!(game.unwrap_or(Game::new(Variant::Shogi)).parse_move(&text).is_ok(), "{text}");
    }
}
