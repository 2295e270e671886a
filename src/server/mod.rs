//! The loop over stdin and stdout. A reader thread feeds it, and it alone writes.

mod transcript;

use std::io::{self, BufWriter, Read, Write};
use std::thread;

use crossbeam_channel::{Receiver, never, select};

use crate::dialogue::Dialogue;
use crate::host;
use crate::notation::{LineError, Lines, Variants};
use crate::variant::Variant;
use transcript::Transcript;

type Input = Result<String, LineError>;

/// Serves one client until it quits, its input ends and is answered, or it stops reading.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    variants: Variants,
    variant: Option<Variant>,
) -> io::Result<()> {
    let lines = spawn_reader(input)?;
    let mut dialogue = Dialogue::with_variants(host::for_target(), variants, variant);
    dialogue.set_log(Box::new(Transcript::default()));
    let result = run(&mut dialogue, &lines, &mut BufWriter::new(output));
    dialogue.close(|text| drop(writeln!(io::stderr(), "raion: {text}")));
    result
}

/// The channel is short, so a client that floods us fills its own pipe and not our memory.
fn spawn_reader(input: impl Read + Send + 'static) -> io::Result<Receiver<Input>> {
    let (sender, lines) = crossbeam_channel::bounded(2);
    let is_blank = |line: &Input| line.as_ref().is_ok_and(String::is_empty);
    let read = move || {
        Lines::new(input).filter(|line| !is_blank(line)).try_for_each(|line| sender.send(line))
    };
    thread::Builder::new().name("reader".into()).spawn(read)?;
    Ok(lines)
}

fn run(dialogue: &mut Dialogue, lines: &Receiver<Input>, output: &mut dyn Write) -> io::Result<()> {
    let no_lines = never();
    while !dialogue.is_over() {
        let updates = dialogue.updates();
        select! {
            recv(if dialogue.wants_input() { lines } else { &no_lines }) -> line => match line {
                Ok(line) => dialogue.read(&line),
                Err(_) => dialogue.end_input(),
            },
            recv(updates) -> update => update.into_iter().for_each(|update| dialogue.update(update)),
        }
        dialogue.take_lines().try_for_each(|line| writeln!(output, "{line}"))?;
        // A burst of updates goes out in one write.
        if dialogue.updates().is_empty() {
            output.flush()?;
        }
    }
    output.flush()
}
