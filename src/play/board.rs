//! The board as a terminal shows it.

use console::Style;

use super::MoveStyle;
use super::words::{animal, face};
use crate::notation::Letters;
use crate::notation::record::{NUMERALS, in_diagram};
use crate::position::Game;
use crate::types::{Action, ByColor, Color, Geometry, Piece, PieceKind, Square};
use crate::variant::{Names, Rules, Variant};

/// A bracket, the owner's arrow, the piece and a bracket.
const CELL_WIDTH: usize = 6;
const LINE_WIDTH: usize = 80;

// From the palette of 256 colours, which themes leave alone.
const BLACK: u8 = 16;
const SKY_BLUE: u8 = 117;
const PINK: u8 = 218;
const YELLOW: u8 = 227;

/// How a board is drawn. Colour only adds to what the characters already say.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Letters and plain lines, instead of animals.
    pub ascii: bool,
    /// In Japanese notation, the ranks and the pieces are written as a record's diagram has them.
    pub style: MoveStyle,
    /// The player who sits at the bottom.
    pub viewer: Color,
}

impl Look {
    pub fn new(ascii: bool, viewer: Color) -> Self {
        Self { ascii, style: MoveStyle::Usi, viewer }
    }

    /// The game's position between both hands, with the last move marked.
    pub fn draw(self, game: &Game, names: ByColor<&str>) -> String {
        let geometry = game.variant().rules().geometry;
        let files = self.in_view_order((1..=geometry.files).rev());
        let files: String = files.iter().map(|file| format!("   {file}   ")).collect();
        let wall = if self.ascii { "|" } else { "│" };
        let rows = self.in_view_order(0..geometry.ranks).into_iter().map(|rank| {
            let squares = self.in_view_order(geometry.row(rank));
            let cells: Vec<_> = squares.iter().map(|&square| self.cell(game, square)).collect();
            let label = match self.style {
                MoveStyle::Usi => char::from(b'a' + rank),
                MoveStyle::Japanese => NUMERALS[usize::from(rank)],
            };
            format!("  {wall}{}{wall} {label}\n", cells.join(wall))
        });
        // With lines between its ranks, 9x9 would fill a terminal of 24 rows.
        let between =
            if geometry.ranks < 9 { self.rule(geometry, "├┼┤") } else { String::new() };
        let hand = |color: Color| self.hand(game, color, names[color]);
        [
            hand(!self.viewer),
            format!("  {}\n", files.trim_end()),
            self.rule(geometry, "┌┬┐"),
            rows.collect::<Vec<_>>().join(&between),
            self.rule(geometry, "└┴┘"),
            hand(self.viewer),
        ]
        .concat()
    }

    /// The pieces with their names, for a first look at the board. It has both faces of those that
    /// keep turning over.
    pub fn legend(self, variant: Variant) -> String {
        let (rules, names) = (variant.rules(), variant.names());
        let bases = [PieceKind::KING].into_iter().chain(PieceKind::IN_HAND);
        let kinds = bases.flat_map(|kind| [kind, kind.promoted()]).filter(|&kind| {
            rules.has(kind) && (!kind.is_promoted() || rules.promotion.is_reversible)
        });
        let mut lines = Vec::<String>::new();
        for kind in kinds {
            let face = self.face(Piece::new(Color::First, kind), names);
            let entry = format!("{face} {}", names.piece(kind));
            let width = console::measure_text_width;
            match lines.last_mut().filter(|line| width(line) + 2 + width(&entry) <= LINE_WIDTH) {
                Some(line) => line.extend(["  ", &entry]),
                None => lines.push(entry),
            }
        }
        lines.join("\n")
    }

    /// A piece without its owner's arrow.
    pub fn face(self, piece: Piece, names: &Names) -> String {
        if self.ascii {
            Letters::Own.symbol(names, piece).to_string()
        } else if self.style == MoveStyle::Japanese {
            in_diagram(names, piece.kind())
        } else {
            face(names, piece.kind())
        }
    }

    /// Which way the pieces of `color` go.
    pub fn arrow(self, color: Color) -> char {
        match (color == self.viewer, self.ascii) {
            (true, true) => '^',
            (false, true) => 'v',
            (true, false) => '▲',
            (false, false) => '▼',
        }
    }

    /// `items` come as the first player sees them.
    fn in_view_order<T>(self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.collect();
        if self.viewer == Color::Second {
            items.reverse();
        }
        items
    }

    fn cell(self, game: &Game, square: Square) -> String {
        let last = game.moves().last().map(|mv| (mv.to(), mv.action()));
        let Some(piece) = game.position().piece_at(square) else {
            return match last {
                Some((_, Action::Step { from, .. })) if from == square => {
                    tile(YELLOW).apply_to("[    ]").to_string()
                }
                _ => format!("{:^CELL_WIDTH$}", diagonals(game.variant().rules(), square)),
            };
        };
        let face = self.face(piece, game.variant().names());
        let face = console::pad_str(&face, CELL_WIDTH - 3, console::Alignment::Center, None);
        let (arrow, style) = (self.arrow(piece.color()), owner_style(piece.color()));
        if last.is_some_and(|(to, _)| to == square) {
            let bracket = |symbol| tile(YELLOW).apply_to(symbol);
            format!("{}{}{}", bracket('['), style.apply_to(format!("{arrow}{face}")), bracket(']'))
        } else {
            style.apply_to(format!(" {arrow}{face} ")).to_string()
        }
    }

    fn rule(self, geometry: Geometry, joints: &str) -> String {
        let (line, joints) = if self.ascii { ("-", "+++") } else { ("─", joints) };
        let joints: Vec<String> = joints.chars().map(String::from).collect();
        let spans = vec![line.repeat(CELL_WIDTH); geometry.files.into()];
        format!("  {}{}{}\n", joints[0], spans.join(&joints[1]), joints[2])
    }

    fn hand(self, game: &Game, color: Color, name: &str) -> String {
        let (rules, names) = (game.variant().rules(), game.variant().names());
        let owner = owner_style(color).apply_to(format!(" {} {name} ", self.arrow(color)));
        if !rules.has_drops() {
            return format!("  {owner}\n");
        }
        // A drop is typed with the piece's letter.
        let label = |kind| {
            let face = self.face(Piece::new(color, kind), names);
            let is_name =
                self.ascii || self.style == MoveStyle::Japanese || animal(names, kind).is_none();
            if is_name { face } else { format!("{face}{}", Letters::Own.of_kind(names, kind)) }
        };
        let held = game.position().hand(color).iter().map(|(kind, count)| {
            let faces = [kind, kind.promoted()].into_iter().filter(|&face| rules.drops(face));
            let face = faces.map(label).collect::<Vec<_>>().join("/");
            if count > 1 { format!("{face} x{count}") } else { face }
        });
        let held = held.collect::<Vec<_>>().join("  ");
        format!("  {owner} in hand: {}\n", if held.is_empty() { "nothing" } else { &held })
    }
}

/// A palace's lines through an empty square. They look the same to both players.
fn diagonals(rules: &Rules, square: Square) -> &'static str {
    let is_joined = |(files, ranks): (i8, i8)| {
        let ends = [1, -1].map(|sign| rules.geometry.offset(square, sign * files, sign * ranks));
        let is_on_line = |square| rules.diagonal_lines.contains(square);
        is_on_line(square) && ends.into_iter().flatten().any(is_on_line)
    };
    match [(1, 1), (1, -1)].map(is_joined) {
        [true, true] => "><",
        [true, false] => "/",
        [false, true] => "\\",
        [false, false] => "",
    }
}

/// Black on a pale tile reads on dark and light terminals, and lets the animals stand out.
fn tile(shade: u8) -> Style {
    Style::new().color256(BLACK).on_color256(shade)
}

fn owner_style(color: Color) -> Style {
    tile(if color == Color::First { SKY_BLUE } else { PINK })
}
