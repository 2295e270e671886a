//! Records through the library and through `raion play`: nothing of a file is lost unseen.

mod formats;
mod games;
mod play;
mod text;
mod tree;

use raion::{Omission, Record, RecordFile, Step};

const STUDY: &str = include_str!("../../data/records/study.kifu");

#[track_caller]
fn read(text: &str) -> Record {
    let mut records = Record::parse(text, None).unwrap_or_else(|fault| panic!("{fault}:\n{text}"));
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0)
}

fn refusal(text: &str) -> String {
    Record::parse(text, None).map(drop).unwrap_err().to_string()
}

/// For a name that asks for UTF-8.
fn written(record: &Record, name: &str) -> (String, Vec<Omission>) {
    let file = RecordFile::new(std::slice::from_ref(record), name).unwrap();
    (String::from_utf8(file.bytes).unwrap(), file.omissions)
}

#[track_caller]
fn assert_survives(record: &Record, name: &str) {
    let (text, omissions) = written(record, name);
    assert_eq!(omissions, [], "{text}");
    let again = read(&text);
    assert!(again == *record, "{text}\ncame back as\n{}", written(&again, name).0);
}

/// Each line from the start to its last step, where `?` is not played and `.` is an end.
fn lines(record: &Record) -> Vec<String> {
    let line = |leaf| {
        let path = std::iter::successors(Some(leaf), |&node| record.parent(node));
        let steps = path.filter_map(|node| match record.step(node) {
            Step::Move(mv) => Some(record.game().format_move(*mv)),
            Step::Unplayed(_) => Some("?".into()),
            Step::End(_) => Some(".".into()),
            _ => None,
        });
        steps.collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join(" ")
    };
    record.nodes().filter(|&node| record.children(node).next().is_none()).map(line).collect()
}
