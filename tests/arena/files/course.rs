//! A course's directory, among the other commands and the user's own files.

use std::fs;

use super::{assert_harmless, release};

const COURSE: &str = "train --variant-file variants.ini --nodes 10 --dir course";

#[test]
fn a_network_that_is_put_in_a_course_is_never_undone_unasked() {
    let site = release();
    for name in ["best.nnue", "round-1.nnue", "round-2.nnue"] {
        let fit = format!("train fit course/round-1.jsonl --force --out course/{name}");
        assert_harmless(&site, &fit, "belongs to the course");
    }
    let read = |name| fs::read(site.path(name)).unwrap();
    for name in ["course/best.nnue", "course/round-3.nnue"] {
        site.write(name, read("square.nnue"));
        assert_harmless(
            &site,
            &format!("{COURSE} --rounds 1"),
            "other than a network of this course",
        );
        fs::remove_file(site.path(name)).unwrap();
    }
    site.write("course/best.nnue", read("square.nnue"));
    site.run(&format!("{COURSE} --minutes 0 --force"));
    assert!(read("course/best.nnue") == read("course/round-1.nnue"));
}

#[test]
fn the_releases_course_goes_on_and_a_copy_of_its_games_adds_none() {
    let site = release();
    site.write("course/backup.jsonl", site.read("course/round-1.jsonl"));
    let report = site.run(&format!("{COURSE} --rounds 1"));
    assert!(report.starts_with("round 2: 1000 games"), "{report}");
    assert_eq!(site.read("course/round-2.jsonl").lines().count(), 1000);
}

#[test]
fn games_that_occur_many_times_count_once() {
    let site = release();
    let games = site.read("course/round-1.jsonl");
    let forty: String = games.split_inclusive('\n').take(40).collect();
    fs::remove_dir_all(site.path("course")).unwrap();
    fs::create_dir(site.path("course")).unwrap();
    (0..25).for_each(|copy| site.write(&format!("course/{copy}.jsonl"), &forty));
    let report = site.run(&format!("{COURSE} --rounds 1"));
    assert!(report.starts_with("round 1: 1000 games"), "{report}");
    assert_eq!(site.read("course/round-1.jsonl").lines().count(), 960);

    site.write("one", games.lines().last().unwrap());
    let weights = |files| site.run(&format!("train weights course/0.jsonl {files}"));
    assert_eq!(weights("one one one"), weights("one"));
}
