//! The commands of docs/variants.md print what it shows.

use std::fs;

use super::Desk;
use crate::common::raion;

const GUIDE: &str = include_str!("../../../docs/variants.md");

#[test]
fn the_guide_leads_from_a_definition_to_its_solution() {
    let (desk, guide) = (Desk::with(""), GUIDE.replace("\r\n", "\n"));
    let (mut definitions, mut printed, mut commands) = (String::new(), String::new(), 0);
    for (language, block) in guide.split("```").filter_map(|it| it.split_once('\n')) {
        if language == "ini" {
            definitions += block;
            fs::write(desk.path("variants.ini"), &definitions).unwrap();
        }
        for line in block.lines().filter(|&line| language == "console" && line != "...") {
            let Some(words) = line.strip_prefix("$ raion ") else {
                assert!(printed.contains(line), "no {line:?} in {printed}");
                continue;
            };
            let output = raion().args(words.split(' ')).current_dir(&desk.0).output().unwrap();
            assert!(output.status.success(), "{line}");
            (printed, commands) = (String::from_utf8(output.stdout).unwrap(), commands + 1);
        }
    }
    assert!(commands >= 5);
}
