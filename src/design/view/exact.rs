//! The words for a solution.

use std::collections::BTreeMap;

use super::section::{BY_PLAYER, Block, Histogram, Section, Series, number, percent, table};
use crate::design::arrangements::{Arrangement, Arrangements};
use crate::design::solution::ValueCount;
use crate::design::{Part, Positions, Solution, Value};
use crate::play::words::plies;
use crate::types::{Color, Score};

const BY_RESULT: Series = ["Won", "Drawn", "Lost"];

pub fn sections(solution: &Solution, caveat: Option<String>) -> Vec<Section> {
    vec![
        Section { title: "Solution", blocks: start(solution, caveat) },
        section("Positions", &solution.positions, positions),
        section("Back ranks", &solution.arrangements, arrangements),
    ]
}

fn section<T>(title: &'static str, part: &Part<T>, blocks: fn(&T) -> Vec<Block>) -> Section {
    match part {
        Part::Found(found) => Section { title, blocks: blocks(found) },
        Part::Missing { missing } => Section::missing(title, missing),
    }
}

fn start(solution: &Solution, caveat: Option<String>) -> Vec<Block> {
    let mut blocks = vec![Block::Lead(match (solution.winner, solution.value.0.plies()) {
        (None, _) => "With best play the game is a draw.".into(),
        (Some(winner), Some(count)) => format!("The {winner} player wins in {}.", plies(count)),
        (Some(winner), None) => format!(
            "The {winner} player wins, in no set number of plies: the other can hold on only by \
             a repetition or a perpetual check that loses."
        ),
    })];
    blocks.extend(caveat.map(|caveat| Block::Paragraph(format!("Note that {caveat}."))));
    if !solution.line.is_empty() {
        let label = if solution.winner.is_some() { "Best line" } else { "A drawing line begins" };
        blocks.push(Block::Paragraph(format!("{label}: {}", solution.line.join(" "))));
    }
    let moves = solution.moves.iter();
    let rows = moves.map(|it| [it.r#move.clone(), it.description.clone(), it.value.0.to_string()]);
    blocks.push(table(2, ["First move", "", "Value"], rows));
    blocks
}

fn positions(positions: &Positions) -> Vec<Block> {
    let &Positions { reachable, won, drawn, lost, longest_win, ref values } = positions;
    let (open, mut counts, mut endless) = (won + drawn + lost, BTreeMap::<_, [u64; 3]>::new(), 0);
    for &ValueCount { value, count } in values {
        match value.0 {
            Score::Win(plies) => counts.entry(plies).or_default()[0] = count,
            Score::Loss(plies) => counts.entry(plies).or_default()[2] = count,
            Score::Estimate(_) => endless += count,
            Score::Draw => {}
        }
    }
    let [won_share, drawn_share, lost_share] = [won, drawn, lost].map(|it| percent(it, open));
    let mut details = format!(
        "The start leads to {} positions, and play goes on in {} of them.",
        number(reachable),
        number(open)
    );
    if let Some(count) = longest_win {
        details += &format!(" The longest win takes {}.", plies(count));
    }
    if endless > 0 {
        details += &format!(" {} are won or lost without a distance.", number(endless));
    }
    let mut blocks = vec![
        Block::Lead(format!(
            "The player to move wins {won_share}, draws {drawn_share} and loses {lost_share}."
        )),
        Block::Shares(BY_RESULT, [won, drawn, lost]),
        Block::Paragraph(details),
    ];
    if !counts.is_empty() {
        blocks.push(Block::Histogram(Histogram {
            caption: "Positions by the plies to the end",
            series: BY_RESULT,
            counts,
            is_logarithmic: true,
        }));
    }
    blocks
}

fn arrangements(&Arrangements { symmetric, results, ref fairest }: &Arrangements) -> Vec<Block> {
    let [first, drawn, second] = results.counts().map(number);
    let lead = format!(
        "Of {} playable orders, the first player wins {first} and the second {second}, with \
         {drawn} drawn.",
        number(results.total())
    );
    let method = if symmetric {
        "The second player's back rank is the first's, turned round."
    } else {
        "Each player's back rank takes each of its orders."
    };
    let verdict = |it: &Arrangement| verdict(it.value, it.setup.turn);
    let holding = |it: &Arrangement| format!("{} of {}", it.holding, it.moves);
    let rows = fairest.iter().map(|it| [it.sfen.clone(), verdict(it), holding(it)]);
    vec![
        Block::Lead(lead),
        Block::Shares(BY_PLAYER, results.counts()),
        Block::Paragraph(format!("{method} The fairest are the draws, and then the longest wins.")),
        Block::Boards(fairest.iter().map(|it| (it.setup.clone(), verdict(it))).collect()),
        table(2, ["Start", "Result", "First moves that hold"], rows),
    ]
}

fn verdict(value: Value, mover: Color) -> String {
    let distance = value.0.plies().map(|count| format!(" in {count}")).unwrap_or_default();
    value.winner(mover).map_or("draw".into(), |winner| format!("{winner} wins{distance}"))
}
