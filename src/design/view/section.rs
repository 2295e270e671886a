//! What a report is made of. Every string is plain text.

use std::collections::BTreeMap;

use crate::position::Setup;

pub struct Section {
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

impl Section {
    pub fn missing(title: &'static str, reason: &str) -> Self {
        Self { title, blocks: vec![Block::Paragraph(format!("Left out, because {reason}."))] }
    }
}

/// The last three only illustrate what the others say, so the text has none of them.
pub enum Block {
    /// A section's main finding.
    Lead(String),
    Paragraph(String),
    /// The first row has the titles. So many columns hold words, and the others numbers.
    Table {
        words: usize,
        rows: Vec<Vec<String>>,
    },
    Histogram(Histogram),
    /// The parts of a whole.
    Shares(Series, [u64; 3]),
    /// Names, each with an estimate and its error.
    Intervals(Vec<(String, i32, i32)>),
    /// With their captions.
    Boards(Vec<(Setup, String)>),
}

/// The names of a win, a draw and a loss.
pub type Series = [&'static str; 3];

pub const BY_PLAYER: Series = ["First player wins", "Drawn", "Second player wins"];

/// Counts by a number of plies.
pub struct Histogram {
    pub caption: &'static str,
    pub series: Series,
    /// Not empty.
    pub counts: BTreeMap<u16, [u64; 3]>,
    pub is_logarithmic: bool,
}

impl Histogram {
    /// At most so many bins of a round width, from the first ply on. Gives that width too.
    pub fn bins(&self, most: u64) -> (u64, Vec<[u64; 3]>) {
        let last = self.counts.keys().last().map_or(1, |&plies| plies.into());
        let width = round_step(last, most);
        let mut bins = vec![[0; 3]; last.div_ceil(width) as usize];
        for (&plies, counts) in &self.counts {
            let bin = &mut bins[((u64::from(plies) - 1) / width) as usize];
            bin.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        (width, bins)
    }

    /// The numbers of the series that occur.
    pub fn present(&self) -> Vec<usize> {
        (0..3).filter(|&series| self.counts.values().any(|counts| counts[series] > 0)).collect()
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers `span` in so many steps.
pub fn round_step(span: u64, most: u64) -> u64 {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|step| step * most >= span).expect("the steps have no end")
}

/// With commas between the thousands.
pub fn number(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

pub fn table<const N: usize>(
    words: usize,
    titles: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Block {
    let rows = [titles.map(String::from)].into_iter().chain(rows).map(Vec::from).collect();
    Block::Table { words, rows }
}
