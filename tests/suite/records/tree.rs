//! Variations, however they nest and whatever they hold.

use std::time::Duration;

use fastrand::Rng;
use raion::{Color, Game, Reason, Record, Step, Variant, Verdict};

use super::{STUDY, assert_survives, lines, read, refusal, written};

#[test]
fn a_study_is_read_whole() {
    let record = read(STUDY);
    assert_eq!(lines(&record), ["7g7f 3c3d 8h2b+ 3a2b .", "7g7f 8c8d"]);
    let headers = record.headers().iter().map(|(key, value)| format!("{key}={value}"));
    assert!(headers.eq(["開始日時=2024/01/02 10:00:00", "棋戦=例会", "先手=A", "後手=B"]));
    let notes = record.notes(record.nodes().last().unwrap());
    assert_eq!(notes.comment.as_deref(), Some("my own analysis"));
    assert_eq!(notes.time, Some(Duration::from_secs(2)));

    let (text, _) = written(&record, "a.kifu");
    assert_eq!(text.split_once("format 1\n").unwrap().1.trim_end(), STUDY.trim_end());
}

fn random_tree(variant: Variant, is_timed: bool, random: &mut Rng) -> Record {
    let mut record = Record::new(Game::new(variant));
    let mut open = vec![record.root()];
    for _ in 0..60 {
        let recent = open.len().saturating_sub(if random.u8(..4) == 0 { 99 } else { 1 });
        let parent = open[random.usize(recent..open.len())];
        let game = record.game_at(parent);
        let node = if game.outcome().is_some() || random.u8(..8) == 0 {
            let lost = |reason| Some(Verdict::win(!game.turn(), reason));
            let ends = [None, lost(Reason::Resignation), lost(Reason::Time)];
            let end = game.outcome().map(Verdict::from).or(random.choice(ends).unwrap());
            record.add_end(parent, end).unwrap()
        } else {
            open.push(record.add_move(parent, random.choice(game.legal_moves()).unwrap()).unwrap());
            open[open.len() - 1]
        };
        let is_move = matches!(record.step(node), Step::Move(_));
        let notes = record.notes_mut(node);
        notes.time = (is_timed && is_move).then(|| Duration::from_secs(random.u64(..99)));
        let comments = [None, None, Some(""), Some("変化：1手\n\n  ▲７六歩\tまで")];
        notes.comment = random.choice(comments).unwrap().map(Into::into);
    }
    record.promote(random.choice(open).unwrap());
    record
}

#[test]
fn random_trees_of_every_game_come_back_the_same() {
    let mut random = Rng::with_seed(3);
    for variant in Variant::built_in().chain([Variant::Shogi; 20]) {
        let record = random_tree(variant, true, &mut random);
        assert!(lines(&record).len() > 5);
        assert_survives(&record, "a.kifu");
        if variant == Variant::Shogi {
            assert_survives(&record, "a.jkf");
        }
        assert_survives(&random_tree(variant, false, &mut random), "a.ki2u");
    }
}

#[test]
fn a_variation_is_of_the_latest_move_with_its_number() {
    let text = "▲７六歩 △３四歩 ▲２六歩 △８四歩\n変化：2手\n△８四歩 ▲６八銀\n変化：3手\n▲７八金\n変化：4手\n△４四歩";
    let expected =
        ["7g7f 3c3d 2g2f 8c8d", "7g7f 3c3d 2g2f 4c4d", "7g7f 8c8d 7i6h", "7g7f 8c8d 6i7h"];
    assert_eq!(lines(&read(text)), expected);
    // One that goes on from the last move is no part of the game.
    assert_eq!(lines(&read("▲７六歩\n変化：2手\n△３四歩")), ["7g7f .", "7g7f 3c3d"]);
}

#[test]
fn a_variation_counts_as_the_moves_after_a_diagram_do() {
    let problem = include_str!("../../data/records/problem.kifu");
    let diagram = &problem[..problem.find("手数").unwrap()];
    for moves in [
        "51 ５二金打\n変化：51手\n51 ４二金打",
        "手数＝50\n▲５二金\n変化：51手\n▲４二金",
        "手数＝50\n1 ５二金打\n変化：1手\n1 ４二金打",
    ] {
        assert_eq!(lines(&read(&format!("{diagram}{moves}"))), ["G*5b", "G*4b"]);
    }
}

#[test]
fn a_variation_keeps_its_illegal_moves_and_its_end() {
    let mut record = read(
        "1 ７六歩(77)\n2 ３四歩(33)\n変化：2手\n2 ３五歩(33)\n*too far\n3 ３六歩(37)\n4 同　歩(35)\n5 投了\n\
         変化：2手\n2 不詰\n*no mate\n変化：1手\n1 ５五歩打\n2 反則勝ち",
    );
    assert_eq!(lines(&record), ["7g7f 3c3d", "7g7f ? ? ? .", "7g7f .", "? ."]);
    for name in ["a.kifu", "a.ki2u", "a.jkf"] {
        assert_survives(&record, name);
    }
    // As the main line it would make a file that cannot be read.
    let illegal = record.nodes().nth(3).unwrap();
    assert!(matches!(record.step(illegal), Step::Unplayed(it) if it.to_string().contains("pawn")));
    record.promote(illegal);
    assert_eq!(lines(&record)[..2], ["7g7f .", "7g7f ? ? ? ."]);
    assert_survives(&record, "a.kifu");
}

#[test]
fn a_variation_that_cannot_be_read_is_kept_as_remarks() {
    for broken in
        ["変化：2手\n2 ３四猫(33)\n*cat", "変化：9手\n9 ３四歩(33)", "変化：2手\n7 ３四歩(33)"]
    {
        let record =
            read(&format!("1 ７六歩(77)\n2 ３四歩(33)\n{broken}\n変化：1手\n1 ２六歩(27)"));
        assert_eq!(lines(&record), ["7g7f 3c3d", "2g2f"]);
        let (text, _) = written(&record, "a.kifu");
        assert!(text.contains(&format!("\n#{}\n", broken.lines().last().unwrap())), "{text}");
        assert_survives(&record, "a.kifu");
    }
    let jkf = r#"{"moves":[{},{"special":"CHUDAN","forks":[[{"move":"7g7f"}]]}]}"#;
    assert!(written(&read(jkf), "a.kifu").0.contains(r#"#[{"move":"7g7f"}]"#));
}

/// Each move is a variation within the one before.
fn nested(depth: usize) -> String {
    let shuffle = ["５八玉(59)", "５二玉(51)", "５九玉(58)", "５一玉(52)"].iter().cycle();
    let variation = |(number, mv)| format!("{number} 中断\n変化：{number}手\n{number} {mv}\n");
    format!("手合割：平手\n{}", (1..=depth).zip(shuffle).map(variation).collect::<String>())
}

#[test]
fn no_depth_or_number_of_variations_takes_the_stack() {
    // The first use of a game builds its attack tables, which need more than the small stack.
    assert_survives(&read(&nested(2)), "a.jkf");
    let deep = || {
        let record = read(&nested(10_000));
        assert_eq!(record.nodes().count(), 20_001);
        assert_survives(&record.clone(), "a.kifu");
        assert!(record.to_bytes("a.jkf").unwrap_err().to_string().contains("to 200 levels"));
        assert_survives(&read(&nested(200)), "a.jkf");
        let wide = read(&format!("▲７六歩\n{}", "変化：1手\n▲２六歩\n".repeat(20_000)));
        assert_eq!(wide.children(wide.root()).count(), 20_001);
        assert_survives(&wide, "a.jkf");
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn variations_beyond_the_limits_are_refused() {
    assert!(refusal(&nested(10_001)).contains("more than 10000 moves"));
    let (open, close) = (r#"[{"special":"CHUDAN","forks":["#.repeat(202), "]}]".repeat(202));
    assert!(refusal(&format!(r#"{{"moves":{open}{close}}}"#)).contains("more than 200 deep"));
}

#[test]
fn an_edit_keeps_the_game_its_result_and_its_comments_in_step() {
    let mut record = read(&STUDY.replace("まで", "*resigns\nまで"));
    assert_eq!((record.comment(4), record.winner()), (Some("resigns"), Some(Color::Second)));
    record.add_comment(4, "early");
    assert_eq!(record.comment(4), Some("resigns\nearly"));
    let (end, variation) = (record.main_line()[5], record.nodes().last().unwrap());
    assert!(record.add_move(end, record.game().legal_moves()[0]).is_err());

    record.promote(variation);
    assert_eq!((record.comment(2), record.comment(4)), (Some("my own analysis"), None));
    assert_eq!((record.game().moves().len(), record.is_finished()), (2, false));
    record.remove(variation);
    assert_eq!(lines(&record), ["7g7f 3c3d 8h2b+ 3a2b ."]);
    record.remove(record.root());
    assert_eq!(*record.game(), Game::new(Variant::Shogi));
}

#[test]
fn a_comments_padding_stays_in_the_tree_and_out_of_the_main_lines_comment() {
    let record = &Record::from_bytes("1 ７六歩(77)\n* one\n*  two".as_bytes(), None).unwrap()[0];
    assert_eq!(record.notes(record.main_line()[1]).comment.as_deref(), Some(" one\n  two"));
    assert_eq!(record.comment(1), Some("one\ntwo"));
}
