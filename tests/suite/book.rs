//! `raion book`.

use std::fs;
use std::path::Path;

use crate::common::{Process, raion};

fn make(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = raion();
    let command = command.current_dir(folder).args(["book", "--out=a.db"]);
    let output = command.args(arguments.split(' ')).output().unwrap();
    match output.status.success() {
        true => Ok(fs::read_to_string(folder.join("a.db")).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

fn positions(book: &str) -> Vec<&str> {
    book.lines().filter(|line| line.starts_with("sfen ")).collect()
}

#[test]
fn a_search_resumes_to_the_same_sorted_book_and_the_engine_plays_it() {
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let flags = |positions| format!("--variant=minishogi --nodes=2000 --positions={positions}");
    let book = make(whole.path(), &flags(12)).unwrap();
    assert!(positions(&book).len() == 12 && positions(&book).is_sorted());
    assert_eq!(positions(&make(parts.path(), &flags(5)).unwrap()).len(), 5);
    assert_eq!(make(parts.path(), &flags(12)).unwrap(), book);
    assert_eq!(make(parts.path(), &flags(3)).unwrap(), book);

    let option = format!("setoption name BookFile value {}", whole.path().join("a.db").display());
    let script = format!("setoption name USI_Variant value minishogi\n{option}\ngo depth 1");
    let lines = Process::start().send(&script).finish();
    assert_eq!(lines[0], "info string a move from the book");
}

#[test]
fn records_are_counted_up_to_the_last_ply() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    fs::write(folder.path().join("games/one.ki2"), "▲７六歩 △３四歩 ▲２六歩").unwrap();
    let lines = "position startpos moves 2g2f\nposition startpos moves 7g7f 8c8d\n";
    fs::write(folder.path().join("more.usi"), lines).unwrap();

    let book = make(folder.path(), "games more.usi --plies=2").unwrap();
    assert_eq!(positions(&book).len(), 2);
    assert!(book.contains(" b - 1\n7g7f 3c3d 0 0 2\n2g2f none 0 0 1\n"), "{book}");
    let book = make(folder.path(), "games more.usi --min-count=2").unwrap();
    assert!(positions(&book).len() == 1 && !book.contains("2g2f"), "{book}");

    fs::write(folder.path().join("small.usi"), "position startpos moves 2c2b").unwrap();
    let error = make(folder.path(), "games small.usi").unwrap_err();
    assert_eq!(error, "raion: small.usi: game 1 is dobutsu, not shogi\n");
}

#[test]
fn an_edited_book_or_that_of_another_search_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (path, flags) = (folder.path().join("a.db"), "--variant=minishogi --positions=2");
    let book = make(folder.path(), &format!("{flags} --nodes=100")).unwrap();
    for (contents, nodes) in [(book.clone(), 200), (book + "# mine\n", 100)] {
        fs::write(&path, &contents).unwrap();
        let error = make(folder.path(), &format!("{flags} --nodes={nodes}")).unwrap_err();
        assert!(error.contains("--force"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }
    assert!(make(folder.path(), &format!("{flags} --nodes=100 --force")).is_ok());
}
