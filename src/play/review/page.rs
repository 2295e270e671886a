//! The review as one web page. Its script only draws what is worked out here.

use serde::Serialize;

use super::json::{Document, inert_json};
use super::mark::chance;
use super::{Choice, Ply, Review, SHOWN_PLIES};
use crate::play::words::{describe_move, describe_value, face, title};
use crate::position::Position;
use crate::types::{Action, Color, Move, Piece, Score};

#[derive(Serialize)]
struct Page<'a> {
    review: Document<'a>,
    title: &'static str,
    result: String,
    method: String,
    summary: String,
    files: u8,
    ranks: u8,
    /// The start, then one after each move.
    frames: Vec<Frame>,
}

#[derive(Default, Serialize)]
struct Frame {
    pieces: Vec<Token>,
    caption: String,
    advice: String,
    /// The squares of the last move, and of a better one.
    played: Vec<String>,
    better: Vec<String>,
    /// From -1, lost for the first player, to 1.
    height: f64,
    /// After a marked move, one for each move of the line that punishes it.
    refutation: Vec<Frame>,
}

/// A piece on a square or, without one, in a hand.
#[derive(Serialize)]
struct Token {
    square: Option<String>,
    owner: String,
    face: String,
    name: &'static str,
    count: u8,
}

impl Review<'_> {
    pub fn to_html(&self) -> String {
        let (variant, start) = (self.record.game.variant(), self.record.game.start());
        let opening = Frame {
            pieces: tokens(start),
            caption: format!("The start. The {} player moves.", start.turn()),
            height: self.plies.first().map_or(0.0, |ply| height(ply.best.value, start.turn())),
            ..Frame::default()
        };
        let later = (1..).zip(&self.plies).map(|(number, ply)| self.frame(number, ply));
        let page = Page {
            review: self.document(),
            title: title(variant),
            result: self.result(),
            method: self.method(),
            summary: self.summary(),
            files: variant.rules().geometry.files,
            ranks: variant.rules().geometry.ranks,
            frames: [opening].into_iter().chain(later).collect(),
        };
        // The data goes in last, so that nothing in it is taken for a placeholder.
        include_str!("page.html")
            .replacen("/* style */", include_str!("page.css"), 1)
            .replacen("/* script */", include_str!("page.js"), 1)
            .replacen("/* data */", &inert_json(&page), 1)
    }

    fn frame(&self, number: usize, ply: &Ply) -> Frame {
        let tell = |Choice { mv, value }| {
            let (text, words) = (self.record.game.format_move(mv), describe_move(&ply.before, mv));
            format!("{text} ({words}) {}.", describe_value(value))
        };
        let mut frame = Frame {
            pieces: tokens(&ply.before.after(ply.played.mv)),
            caption: format!("{number}. {}", tell(ply.played)),
            played: squares(&ply.before, ply.played.mv),
            height: height(ply.played.value, ply.before.turn()),
            ..Frame::default()
        };
        if let Some(change) = ply.change() {
            frame.advice = format!("This went {change}. ");
            frame.refutation = self.refutation_frames(number, ply);
            frame.better = squares(&ply.before, ply.best.mv);
        }
        if ply.best.mv != ply.played.mv {
            frame.advice += &format!("Best: {}", tell(ply.best));
        }
        frame
    }

    fn refutation_frames(&self, number: usize, ply: &Ply) -> Vec<Frame> {
        let mut position = ply.before.after(ply.played.mv);
        let frame = |(number, &mv): (usize, &Move)| {
            let (text, words) = (self.record.game.format_move(mv), describe_move(&position, mv));
            let played = squares(&position, mv);
            position = position.after(mv);
            let caption = format!("Punishing line: {number}. {text} ({words}).");
            Frame { pieces: tokens(&position), caption, played, ..Frame::default() }
        };
        (number + 1..).zip(&ply.refutation).take(SHOWN_PLIES).map(frame).collect()
    }
}

fn tokens(position: &Position) -> Vec<Token> {
    let rules = position.rules();
    let token = |square, piece: Piece, count| Token {
        square,
        owner: piece.color().to_string(),
        face: face(rules, piece.kind()),
        name: rules.piece_name(piece.kind()),
        count,
    };
    let setup = position.setup();
    let placed = setup
        .pieces()
        .map(|(square, piece)| token(Some(rules.geometry.coord(square).to_string()), piece, 1));
    let held = Color::ALL.into_iter().flat_map(|color| {
        position.hand(color).iter().map(move |(kind, count)| (Piece::new(color, kind), count))
    });
    placed.chain(held.map(|(piece, count)| token(None, piece, count))).collect()
}

fn squares(position: &Position, mv: Move) -> Vec<String> {
    let from = if let Action::Step { from, .. } = mv.action() { Some(from) } else { None };
    let squares = from.into_iter().chain([mv.to()]);
    squares.map(|square| position.rules().geometry.coord(square).to_string()).collect()
}

/// Winning chances fill the middle of the graph, and proven wins rise above them as they come near.
fn height(value: Score, player: Color) -> f64 {
    let proven = |plies| 0.7 + 0.3 * 20.0 / (20.0 + f64::from(plies));
    let height = match value {
        Score::Win(plies) => proven(plies),
        Score::Loss(plies) => -proven(plies),
        Score::Draw => 0.0,
        Score::Estimate(_) => 0.7 * (2.0 * chance(value) - 1.0),
    };
    (if player == Color::First { height } else { -height } * 1000.0).round() / 1000.0
}
