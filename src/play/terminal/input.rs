//! The player's lines: edited and completed on a terminal, plain from a pipe.

use std::io::{self, IsTerminal, Write};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::DefaultHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::notation::{LineError, Lines, printable};
use crate::play::PlayError;

pub enum Input {
    Terminal(Box<Editor<Completions, DefaultHistory>>),
    Pipe(Lines<'static>),
}

impl Input {
    pub fn new() -> Result<Self, PlayError> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(Self::Pipe(Lines::new(io::stdin())));
        }
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .bracketed_paste(false);
        Ok(Self::Terminal(Box::new(Editor::with_config(config.build())?)))
    }

    /// The next line, with Tab offering `words`; `None` at the end of the input.
    pub fn read(&mut self, prompt: &str, words: Vec<String>) -> Result<Option<String>, PlayError> {
        match self {
            Self::Terminal(editor) => {
                editor.set_helper(Some(Completions { words }));
                edit_line(editor, prompt)
            }
            Self::Pipe(lines) => read_line(lines, prompt),
        }
    }
}

fn edit_line(
    editor: &mut Editor<Completions, DefaultHistory>,
    prompt: &str,
) -> Result<Option<String>, PlayError> {
    let note = match editor.readline(prompt) {
        Ok(line) => return Ok(Some(line.trim().to_owned())),
        Err(ReadlineError::Eof) => return Ok(None),
        // A slip of the finger must not cost a game.
        Err(ReadlineError::Interrupted) => "To leave, type quit or press Ctrl-D.",
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            "That line is not UTF-8."
        }
        Err(error) => return Err(error.into()),
    };
    writeln!(io::stdout(), "{note}")?;
    Ok(Some(String::new()))
}

/// Echoes what no terminal has echoed, so that the output reads as a dialogue.
fn read_line(lines: &mut Lines, prompt: &str) -> Result<Option<String>, PlayError> {
    let mut out = io::stdout();
    write!(out, "{prompt}")?;
    out.flush()?;
    match lines.next() {
        Some(Ok(line)) => {
            let shown = if io::stdin().is_terminal() { "" } else { &line };
            writeln!(out, "{}", printable(shown))?;
            Ok(Some(line))
        }
        Some(Err(LineError::Io(error))) => Err(error.into()),
        Some(Err(fault)) => {
            writeln!(out, "\nSkipped a line: {fault}.")?;
            Ok(Some(String::new()))
        }
        None => {
            writeln!(out)?;
            Ok(None)
        }
    }
}

pub struct Completions {
    words: Vec<String>,
}

impl Completer for Completions {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..end].trim_start().to_lowercase();
        let fitting = self.words.iter().filter(|word| word.to_lowercase().starts_with(&typed));
        Ok((0, fitting.cloned().collect()))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
