//! Replays the transcripts of protocol.md, each against a fresh engine.
//!
//! `> ` marks input and `< ` output. `...` stands for any text, and alone for any lines.

use crate::common::Process;

fn matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == line };
    let Some(line) = line.strip_prefix(start) else { return false };
    (0..=line.len()).filter_map(|skipped| line.get(skipped..)).any(|tail| matches(rest, tail))
}

fn replay(transcript: &str) {
    let (mut engine, mut may_skip) = (Process::start(), false);
    for step in transcript.lines() {
        if let Some(input) = step.strip_prefix("> ") {
            engine.send(input);
            continue;
        }
        let pattern = step.strip_prefix("< ").unwrap_or(step);
        if pattern == "..." {
            may_skip = true;
            continue;
        }
        loop {
            let line =
                engine.next_line().unwrap_or_else(|| panic!("no {pattern:?} in\n{transcript}"));
            if matches(pattern, &line) {
                break;
            }
            assert!(may_skip, "found {line:?} for {pattern:?} in\n{transcript}");
        }
        may_skip = false;
    }
    let rest = engine.finish();
    assert!(may_skip || rest.is_empty(), "found {rest:#?} after\n{transcript}");
}

#[test]
fn the_transcripts_of_the_manual_are_true() {
    let manual = include_str!("../../protocol.md").replace("\r\n", "\n");
    let blocks = manual.split("```text\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    let transcripts: Vec<_> = blocks.filter(|block| block.starts_with("> ")).collect();
    assert!(transcripts.len() >= 8);
    transcripts.into_iter().for_each(replay);
}
