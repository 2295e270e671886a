//! Encodings, and people's text that looks like part of a record.

use encoding_rs::{EUC_JP, SHIFT_JIS};
use raion::{Color, Game, Omission, Record, Variant, Variants};

use super::{assert_survives, lines, read, written};

#[test]
fn even_the_shortest_record_is_read_in_shift_jis_and_in_euc_jp() {
    let names = ["羽生", "森", "谷川浩司", "あ", "ソフト", "表太郎", "藤井 聡太", "先手", "渡辺明"];
    let named = names.map(|name| format!("N+{name}\nPI\n+\n+7776FU\n"));
    let squares = "１２３４５６７８９".chars().map(|file| format!("▲{file}六歩"));
    let others =
        ["手合割：平手", "1 ７六歩(77)", "76歩", "▲76歩", "1 ２二ひよこ(23)", "手合割：香落ち"];
    for text in named.into_iter().chain(squares).chain(others.map(String::from)) {
        for encoding in [SHIFT_JIS, EUC_JP] {
            let found = Record::from_bytes(&encoding.encode(&text).0, None);
            assert!(found == Ok(vec![read(&text)]), "{text} in {}", encoding.name());
        }
    }
}

const FORGERIES: [&str; 24] = [
    "",
    "a\n1 ２六歩(27)",
    "a\r%TORYO",
    "1 ２六歩(27)",
    "▲２六歩",
    "２六歩",
    "まで1手で後手の勝ち",
    "投了",
    "変化",
    "手合割",
    "手数----",
    "後手番",
    "先手の持駒",
    "| ・|一",
    "*a",
    "&a",
    "a:b",
    "KIF version=2.0",
    " Raion record format 9",
    "summary:time up:A lose:B win",
    "+2726FU",
    "PI82HI",
    "position startpos",
    "/",
];

#[test]
fn no_text_forges_a_line_and_none_is_changed_unseen() {
    let edits: [fn(&mut Record, &str); 5] = [
        |record, text| record.set_header(text, "x"),
        |record, text| record.set_header("棋戦", text.trim()),
        |record, text| record.add_comment(1, text),
        |record, text| record.notes_mut(record.root()).bookmarks.push(text.into()),
        |record, text| record.notes_mut(record.main_line()[1]).remarks.push(text.into()),
    ];
    for (text, index) in
        FORGERIES.iter().flat_map(|text| (0..edits.len()).map(move |it| (text, it)))
    {
        let mut record = read("▲７六歩");
        edits[index](&mut record, text);
        for name in ["a.kifu", "a.ki2u", "a.csa", "a.jkf"] {
            let (file, omissions) = written(&record, name);
            let again = read(&file);
            assert_eq!((again.game(), again.verdict()), (record.game(), None), "{file}");
            // A remark that would be a line of the format gets a second sign.
            let is_guarded = file.contains("\n##") || file.contains("\n''");
            assert!(again == record || !omissions.is_empty() || is_guarded, "{file}");
        }
    }
}

#[test]
fn a_header_that_a_format_cannot_hold_is_named() {
    let mut record = Record::new(Game::new(Variant::Shogi));
    record.set_header("変化", "a");
    record.set_name(Color::First, "two\nlines");
    let named = [Omission::Header("変化".into()), Omission::ControlCharacters];
    assert_eq!(written(&record, "a.kifu").1, named);
    assert_survives(&record, "a.jkf");
    record.headers_mut().push(("変化".into(), "b".into()));
    assert_eq!(written(&record, "a.jkf").1, named[..1]);
}

#[test]
fn any_name_in_a_definition_is_read_back() {
    for name in [
        "歩\x01兵",
        "\x1b[2J",
        "歩\x1a",
        "\0",
        "歩\u{feff}",
        "成",
        "同",
        "なし",
        "*",
        "v",
        "持駒",
        "玉",
    ] {
        let definition = format!(
            "[odd:minishogi]\ntitle = a\u{2028}{name}\njapaneseTitle = {name}\njapanesePieceNames = p:{name}"
        );
        let variant = Variants::parse(&definition).unwrap().get("odd").unwrap();
        let mut game = Game::from_sfen(variant, "4k/4p/5/5/K4 w P").unwrap();
        for mv in ["1b1c", "P*2d"] {
            game.play(game.parse_move(mv).unwrap()).unwrap();
        }
        let record = Record::new(game);
        assert_eq!(lines(&record), ["1b1c P*2d"]);
        assert_survives(&record, "a.kifu");
        assert_survives(&record, "a.ki2u");
    }
}
