//! What each format holds, what it names as left out, and how sites end their games.

use raion::{Color, Ending, Omission, Reason, Record, Variant, Verdict};

use super::{STUDY, assert_survives, lines, read, written};

const MINISHOGI: &str = include_str!("../../data/records/minishogi.csa");
const FOUL: &str = include_str!("../../data/records/foul.kifu");

#[test]
fn each_format_holds_the_study_but_for_what_it_names() {
    let text = STUDY.replace("*good move\n", "*good move\n&key\n#checked\n");
    let record = read(&text);
    assert_survives(&record, "a.kifu");
    let untimed = text.lines().map(|line| line.split(" (").next().unwrap()).collect::<Vec<_>>();
    let main_line = &text[..text.find("変化").unwrap()];
    let names_first = main_line.replace("先手：A\n後手：B\n", "").replace("&key\n", "");
    for (name, omissions, rest) in [
        ("a.ki2u", &[Omission::Times][..], untimed.join("\n")),
        ("a.jkf", &[Omission::Bookmarks, Omission::Remarks], STUDY.into()),
        (
            "a.csa",
            &[Omission::Variations, Omission::Bookmarks],
            format!("先手：A\n後手：B\n{names_first}"),
        ),
    ] {
        let (text, named) = written(&record, name);
        assert_eq!(named, omissions);
        assert!(read(&text) == read(&rest), "{text}");
    }
}

#[test]
fn csa_keeps_its_headers_remarks_and_milliseconds() {
    let text = "'CSA encoding=UTF-8\nV3.0\nN+a\nN-b\n$SITE:Tokyo, 2F\n$OWN:x:y\n$START_TIME:2024/01/02\n\
        PI\n+\n'rated\n+7776FU\nT1.25\n'** 30 -3334FU\n-3334FU\n%MATTA\nT20\n'*oops\n";
    let record = read(text);
    assert_eq!(written(&record, "a.csa"), (text.into(), vec![]));
    let keys = record.headers().iter().map(|(key, _)| key);
    assert!(keys.eq(["先手", "後手", "場所", "OWN", "開始日時"]));
    assert_eq!(written(&record, "a.kifu").1, [Omission::Fractions]);
    assert_survives(&read(&text.replace("1.25", "1")), "a.kifu");
}

#[test]
fn the_label_of_a_diagram_is_kept() {
    let problem = include_str!("../../data/records/problem.kifu").replace("その他", "詰将棋");
    let record = read(&problem);
    assert_eq!(record.header("手合割"), Some("詰将棋"));
    for name in ["a.kifu", "a.jkf", "a.csa"] {
        assert_eq!(read(&written(&record, name).0).header("手合割"), Some("詰将棋"));
    }
    assert_survives(
        &read(&problem.replace("詰将棋", "角落ち").replace("先手：", "先手番\n先手：")),
        "a.kifu",
    );
}

#[test]
fn a_word_that_ends_a_line_is_kept_or_named() {
    for (word, in_csa) in
        [("不詰", true), ("最大手数", true), ("封じ手", false), ("対局放棄", false)]
    {
        let record = read(&format!("1 ７六歩(77)\n2 {word}\n*why"));
        for name in ["a.kifu", "a.ki2u", "a.csa", "a.jkf"] {
            if in_csa || name.contains("ki") {
                assert_survives(&record, name);
            } else {
                assert_eq!(written(&record, name).1, [Omission::Ending]);
            }
        }
    }
    let forfeit = read("1 ７六歩(77)\n変化：1手\n1 不戦敗");
    assert_eq!(written(&forfeit, "a.jkf").1, [Omission::Ending]);
}

#[test]
fn the_ends_of_81dojo_are_read_from_its_comments() {
    let foul = Some(Verdict::win(Color::First, Reason::IllegalMove));
    for text in [FOUL, &format!("{FOUL}まで4手で先手の勝ち")] {
        let record = read(text);
        assert_eq!((record.verdict(), &*lines(&record)[0]), (foul, "7g7f 3c3d 8h3c+ ? ."));
        for name in ["a.kifu", "a.csa", "a.jkf"] {
            assert_survives(&record, name);
        }
    }
    // A perpetual check is made of legal moves.
    assert_eq!(read(&FOUL.replace("８四歩(83)", "同　角(22)")).verdict(), foul);
    let late = read("1 ７六歩(77)\n*時間切れにて終局");
    assert_eq!(late.verdict(), Some(Verdict::win(Color::First, Reason::Time)));

    let mut unfinished = read("1 ７六歩(77)");
    unfinished.add_comment(1, "時間切れにて終局");
    assert!(!read(&written(&unfinished, "a.kifu").0).is_finished());
}

#[test]
fn csa_holds_minishogi() {
    let record = read(MINISHOGI);
    assert_eq!(record.game().variant().to_string(), "minishogi");
    assert_eq!(lines(&record), ["4e4d 2a2b ."]);
    assert_eq!(written(&record, "a.csa").0.split_once('\n').unwrap().1.trim(), MINISHOGI.trim());
    let problem = "P1 *  *  *  * -OU\nP2 *  *  *  *  *\nP3 *  *  * +NG *\nP4 *  *  *  *  *\n\
        P5+OU *  *  *  *\nP+00KI\nP-00AL\n+\n+0022KI\n%TSUMI";
    assert_eq!(read(problem).game().sfen(), "4k/3G1/3+S1/5/K4 w 2r2bgs2p 2");
    assert_survives(&read(problem), "a.csa");
}

#[test]
fn a_row_of_csa_may_end_in_a_full_stop() {
    let stopped = MINISHOGI.replace("* \n", "*.\n");
    assert_ne!(stopped, MINISHOGI);
    assert_eq!(read(&stopped), read(MINISHOGI));
}

#[test]
fn a_mate_or_a_try_that_the_position_lacks_is_a_false_claim() {
    let claim = |ending| Some(Verdict::win(Color::First, Reason::FalseClaim(ending)));
    for (text, ending) in [
        ("1 ７六歩(77)\n2 詰み", Ending::Checkmate),
        ("▲７六歩\nまで1手詰", Ending::Checkmate),
        ("+7776FU\n%TSUMI", Ending::Checkmate),
        ("1 ２二ひよこ(23)\n2 詰み", Ending::Checkmate),
        ("1 ２二ひよこ(23)\n2 トライ", Ending::Try),
    ] {
        let record = read(text);
        assert_eq!(record.verdict(), claim(ending), "{text}");
        assert_survives(&record, "a.kifu");
        assert_survives(&record, "a.ki2u");
    }
    // A lion that cannot escape is mated, though the game goes on to its capture.
    let trapped = "position sfen l2/2L/C1E/3 b - 1 moves 1c2b";
    let mated = |text| {
        let mut record = Record::parse(text, Some(Variant::Dobutsu)).unwrap().remove(0);
        let mate = Verdict::win(Color::First, Reason::Rule(Ending::Checkmate));
        record.add_end(*record.main_line().last().unwrap(), Some(mate)).unwrap();
        record.verdict() == Some(mate)
    };
    assert!(mated(trapped));
    assert!(!mated("position sfen l2/2L/2E/3 b - 1 moves 1c2b"));
}
