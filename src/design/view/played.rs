//! The words for self-play.

use super::section::{BY_PLAYER, Block, Histogram, Section, number, table};
use crate::design::worth::Worth;
use crate::design::{Plan, SelfPlay};
use crate::play::words::plies;

pub fn sections(self_play: &SelfPlay) -> Vec<Section> {
    let mut sections = vec![Section { title: "Self-play", blocks: games(self_play) }];
    if !self_play.pieces.is_empty() {
        sections.push(Section { title: "Pieces", blocks: pieces(&self_play.pieces) });
    }
    sections
}

fn games(self_play: &SelfPlay) -> Vec<Block> {
    let Plan { games, nodes, seed } = self_play.plan;
    let error = match self_play.error {
        Some(error) => format!(" ± {:.1}%", 100.0 * error),
        None => ". Every game had the same result, so there is no error to give".into(),
    };
    let [first, drawn, second] = self_play.results.counts().map(number);
    let details = format!(
        "Of {} games at {} nodes a move (seed {seed}, {} distinct), the first player won {first} \
         and the second {second}, with {drawn} drawn. The median length is {}.",
        number(games.into()),
        number(nodes),
        number(self_play.distinct as u64),
        plies(self_play.median_plies),
    );
    let endings = self_play.endings.iter().map(|(ending, results)| {
        let [first, drawn, second] = results.counts().map(number);
        [ending.to_string().replace('-', " "), first, drawn, second]
    });
    let [first, drawn, second] = BY_PLAYER;
    vec![
        Block::Lead(format!("The first player scores {:.1}%{error}.", 100.0 * self_play.score)),
        Block::Shares(BY_PLAYER, self_play.results.counts()),
        Block::Paragraph(details),
        Block::Histogram(Histogram {
            caption: "Games by their length in plies",
            series: BY_PLAYER,
            counts: self_play.lengths.iter().map(|(&plies, it)| (plies, it.counts())).collect(),
            is_logarithmic: false,
        }),
        table(1, ["Ending", first, drawn, second], endings),
    ]
}

fn pieces(pieces: &[Worth]) -> Vec<Block> {
    let row = |piece: &Worth| {
        let elo = match piece.elo.zip(piece.error) {
            Some((elo, error)) => format!("{elo} ± {error}"),
            None => "the games cannot tell".into(),
        };
        [piece.name.into(), piece.piece.clone(), elo]
    };
    let interval = |piece: &Worth| Some((piece.name.into(), piece.elo?, piece.error?));
    let intervals: Vec<_> = pieces.iter().filter_map(interval).collect();
    let method = "The advantage of having one more than the opponent, fitted to the results of \
                  these games. Errors are 95% intervals. Where one exceeds its figure, the games \
                  cannot tell that piece from none.";
    let mut blocks = vec![Block::Paragraph(method.into())];
    blocks.extend((!intervals.is_empty()).then_some(Block::Intervals(intervals)));
    blocks.push(table(2, ["Piece", "", "Elo"], pieces.iter().map(row)));
    blocks
}
