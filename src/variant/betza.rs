//! Betza's notation for a piece's moves, as Fairy-Stockfish reads it: `WfF`, `fRrbBlbF`, `mRcpR`.

use nom::branch::alt;
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::multi::many0;
use nom::{IResult, Parser};
use thiserror::Error;

use super::{Direction, Movement, Offset, PieceMoves};
use crate::types::Excerpt;

/// Why a text is not the moves of a piece that Raion can play.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BetzaError {
    #[error("cannot read {0} as Betza notation")]
    Syntax(Excerpt),
    #[error("Raion has no {0}")]
    Unsupported(&'static str),
}

/// Each leap as its long and its short side. `K` and `Q` stand for the first two together.
const LEAPERS: [(char, (i8, i8)); 11] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
    ('L', (3, 1)),
    ('J', (3, 2)),
];

/// One of the eight ways to turn a leap, by the letters of its long and its short side.
#[derive(Clone, Copy)]
struct Bearing {
    long: char,
    short: char,
}

impl Bearing {
    fn all() -> impl Iterator<Item = Self> {
        let along = |longs: [char; 2], shorts: [char; 2]| {
            longs.into_iter().flat_map(move |long| shorts.map(|short| Self { long, short }))
        };
        along(['f', 'b'], ['l', 'r']).chain(along(['l', 'r'], ['f', 'b']))
    }

    fn offset(self, (long, short): (i8, i8)) -> Offset {
        let squares = |plus, minus| {
            let part =
                |letter, length| length * (i8::from(letter == plus) - i8::from(letter == minus));
            part(self.long, long) + part(self.short, short)
        };
        Offset { forward: squares('f', 'b'), right: squares('r', 'l') }
    }

    /// A single letter counts as that letter doubled.
    fn is_named_by(self, modifier: (char, char)) -> bool {
        let is_long = |letter| {
            letter == self.long || letter == if is_vertical(self.long) { 'v' } else { 's' }
        };
        let turns_right =
            matches!((self.long, self.short), ('f', 'r') | ('r', 'b') | ('b', 'l') | ('l', 'f'));
        match modifier {
            ('h', 'r') => turns_right,
            ('h', 'l') => !turns_right,
            (half, 'h') => half == self.long || half == self.short,
            (short, long) => is_long(long) && (short == long || short == self.short),
        }
    }
}

fn is_vertical(letter: char) -> bool {
    matches!(letter, 'f' | 'b' | 'v')
}

impl PieceMoves {
    pub fn from_betza(text: &str) -> Result<Self, BetzaError> {
        let (mut moves, mut rest) = (Self::NONE, text);
        while !rest.is_empty() {
            let (tail, term) = term(rest).map_err(|_| BetzaError::Syntax(rest.into()))?;
            if term.has('m') || !term.has('c') {
                moves.quiet = term.add_to(moves.quiet)?;
            }
            if term.has('c') || !term.has('m') {
                moves.captures = term.add_to(moves.captures)?;
            }
            rest = tail;
        }
        Ok(moves)
    }

    /// In a form that XBoard and Fairy-Stockfish read alike. It has no word for diagonal lines.
    pub fn to_betza(self) -> String {
        if self.is_divergent() {
            self.quiet.to_betza("m") + &self.captures.to_betza("c")
        } else {
            self.quiet.to_betza("")
        }
    }
}

impl Movement {
    fn to_betza(self, modality: &str) -> String {
        if self == Self::KING {
            return format!("{modality}K");
        }
        let mut terms = Vec::new();
        let mut add = |modifier: &str, atom: String, leap, has: &dyn Fn(Offset) -> bool| {
            let prefixes = prefixes(leap, has).into_iter();
            let prefixes = prefixes.map(|directions| format!("{directions}{modality}{modifier}"));
            terms.extend(prefixes.map(|prefix| (!prefix.is_empty(), format!("{prefix}{atom}"))));
        };
        let mut add_lines = |modifier, range, range_of: fn(Self, Direction) -> u8| {
            let is_limited = (2..Self::UNLIMITED).contains(&range);
            let limit = if is_limited { range.to_string() } else { String::new() };
            let goes = |step: Offset| {
                step.along_line().is_some_and(|(direction, _)| range_of(self, direction) == range)
            };
            add(modifier, format!("R{limit}"), (1, 0), &goes);
            add(modifier, format!("B{limit}"), (1, 1), &goes);
        };
        for range in (2..=Self::UNLIMITED).rev() {
            add_lines("", range, Self::slide_range);
            add_lines("p", range, Self::hop_range);
        }
        add_lines("g", Self::GRASSHOPPER, Self::hop_range);
        for &(atom, leap) in &LEAPERS[..9] {
            add("", atom.into(), leap, &|offset| self.leaps().any(|own| own == offset));
            add("n", atom.into(), leap, &|offset| self.lame_leaps().any(|own| own == offset));
        }
        // A doubled letter would mean a slide, but no atom follows itself without a modifier.
        terms.sort_by_key(|&(has_modifier, _)| has_modifier);
        terms.into_iter().map(|(_, term)| term).collect()
    }
}

/// The modifiers that together pick the turns of `leap` for which `has` holds.
fn prefixes(leap: (i8, i8), has: &dyn Fn(Offset) -> bool) -> Vec<&'static str> {
    let candidates: &[&str] = match leap {
        (_, 0) => &["", "v", "s", "f", "b", "l", "r"],
        (long, short) if long == short => &["", "f", "b", "fl", "fr", "bl", "br"],
        _ => &["", "ff", "bb", "fs", "bs", "lf", "rf", "lb", "rb", "fl", "fr", "bl", "br"],
    };
    let mut covered = Vec::new();
    let mut adds_moves = |prefix: &&str| {
        let modifier = prefix.chars().next().zip(prefix.chars().next_back());
        let named = Bearing::all().filter(|it| modifier.is_none_or(|name| it.is_named_by(name)));
        let offsets: Vec<_> = named.map(|bearing| bearing.offset(leap)).collect();
        let is_useful = offsets.iter().all(|offset| has(*offset) && !covered.contains(offset));
        covered.extend(offsets.into_iter().filter(|_| is_useful));
        is_useful
    };
    candidates.iter().copied().filter(|prefix| adds_moves(prefix)).collect()
}

/// An atom with its modifiers.
struct Term {
    modifiers: Vec<(char, char)>,
    atom: char,
    /// The digit or the second letter that makes a leap repeat.
    suffix: Option<char>,
}

fn term(input: &str) -> IResult<&str, Term> {
    let (rest, (modifiers, atom)) = (many0(modifier), one_of("WFDNAHCZGLJKRBQ")).parse(input)?;
    let (rest, suffix) = opt(alt((one_of("0123456789"), char(atom)))).parse(rest)?;
    Ok((rest, Term { modifiers, atom, suffix }))
}

/// Two letters of direction go together if they are the same, or on different axes.
fn modifier(input: &str) -> IResult<&str, (char, char)> {
    let (rest, first) = one_of("fbvlrshmcpgnie").parse(input)?;
    let partners = match first {
        'f' | 'b' | 'v' => "lrsh",
        'l' | 'r' | 's' => "fbvh",
        'h' => "fbvlrs",
        _ => "",
    };
    let (rest, second) = opt(alt((char(first), one_of(partners)))).parse(rest)?;
    Ok((rest, (first, second.unwrap_or(first))))
}

impl Term {
    fn has(&self, letter: char) -> bool {
        self.modifiers.iter().any(|&(first, _)| first == letter)
    }

    fn add_to(&self, mut movement: Movement) -> Result<Movement, BetzaError> {
        let lacking = [('i', "initial moves"), ('e', "en passant")];
        if let Some(&(_, feature)) = lacking.iter().find(|(letter, _)| self.has(*letter)) {
            return Err(BetzaError::Unsupported(feature));
        }
        let atoms = match self.atom {
            'K' | 'Q' => "WF",
            'R' => "W",
            'B' => "F",
            other => &other.to_string(),
        };
        let leaps: Vec<_> = LEAPERS.iter().filter(|(atom, _)| atoms.contains(*atom)).collect();
        let mut directions: Vec<_> =
            self.modifiers.iter().copied().filter(|(first, _)| !"mcpgn".contains(*first)).collect();
        // Along files and ranks a pair is two directions, so `fsW` goes forward and sideways.
        if let [(_, (_, 0))] = leaps[..] {
            directions = directions.iter().flat_map(|&(a, b)| [(a, a), (b, b)]).collect();
        }
        let is_named =
            |it: &Bearing| directions.is_empty() || directions.iter().any(|&by| it.is_named_by(by));
        for &(_, leap) in leaps {
            for offset in Bearing::all().filter(is_named).map(|bearing| bearing.offset(leap)) {
                movement = match self.range() {
                    range if self.has('p') || self.has('g') => {
                        let usual =
                            if self.has('g') { Movement::GRASSHOPPER } else { Movement::UNLIMITED };
                        let limit = range.filter(|&range| range < Movement::UNLIMITED);
                        movement.with_hop(direction_of(offset)?, limit.unwrap_or(usual))
                    }
                    None if self.has('n') => movement.with_lame_leap(offset),
                    None => movement.with_leap(offset),
                    Some(range) => movement.with_range(direction_of(offset)?, range),
                };
            }
        }
        Ok(movement)
    }

    /// `None` for a leap.
    fn range(&self) -> Option<u8> {
        match self.suffix.map(|suffix| suffix.to_digit(10)) {
            Some(Some(limit @ 1..)) => Some(limit as u8),
            Some(_) => Some(Movement::UNLIMITED),
            None => "RBQ".contains(self.atom).then_some(Movement::UNLIMITED),
        }
    }
}

fn direction_of(step: Offset) -> Result<Direction, BetzaError> {
    let direction = Direction::ALL.into_iter().find(|direction| direction.offset() == step);
    direction.ok_or(BetzaError::Unsupported("riders or hoppers of leaps, such as the nightrider"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> PieceMoves {
        PieceMoves::from_betza(text).unwrap()
    }

    #[test]
    fn shogis_pieces_are_read_and_written() {
        let pieces = [
            (Movement::PAWN, "fW"),
            (Movement::LANCE, "fR"),
            (Movement::KNIGHT, "ffN"),
            (Movement::SILVER, "FfW"),
            (Movement::GOLD, "WfF"),
            (Movement::KING, "K"),
            (Movement::HORSE, "BW"),
            (Movement::DRAGON, "RF"),
        ];
        for (movement, text) in pieces {
            let moves = PieceMoves::alike(movement);
            assert_eq!((read(text), moves.to_betza().as_str()), (moves, text));
        }
        for (one, other) in [("fN", "ffN"), ("WW", "R"), ("W1", "W"), ("RK", "RF"), ("mcK", "K")] {
            assert_eq!(read(one), read(other));
        }
        for (one, other) in [("nW", "W"), ("pW", "pR"), ("pB1", "gB"), ("NnN", "N"), ("mRcR", "R")]
        {
            assert_eq!(read(one), read(other));
        }
    }

    #[test]
    fn any_movement_comes_back_from_its_notation() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut moving = 0;
        for _ in 0..20_000 {
            let letters = "fbvlrshfbmcpgnWFDNAHCZGKRBQWFRB23".as_bytes();
            let text: String = (0..rng.usize(1..9))
                .map(|_| char::from(letters[rng.usize(..letters.len())]))
                .collect();
            let Ok(movement) = PieceMoves::from_betza(&text) else { continue };
            assert_eq!(read(&movement.to_betza()), movement, "{text}");
            moving += usize::from(movement != PieceMoves::NONE);
        }
        assert!(moving > 3000, "only {moving} texts had moves");
    }

    #[test]
    fn unfamiliar_pieces_are_put_into_words() {
        assert_eq!(
            read("bFfD").describe(),
            "steps diagonally backward, or jumps two squares forward"
        );
        assert_eq!(read("fNsW").describe(), "steps sideways, or jumps two forward and one aside");
        assert_eq!(
            read("KbRfBbF2").describe(),
            "slides backward or diagonally forward, or slides up to two squares diagonally backward, \
             or steps forward or sideways"
        );
    }

    #[test]
    fn hops_lame_leaps_and_captures_of_their_own_are_put_into_words() {
        assert_eq!(
            read("mRcpR").describe(),
            "slides along ranks and files, and cannot jump; to capture, it hops over one piece along \
             ranks and files"
        );
        assert_eq!(
            read("cW").describe(),
            "steps forward, backward or sideways, but only to capture"
        );
        assert_eq!(
            read("mFpR").describe(),
            "hops over one piece along ranks and files; without capturing it also steps diagonally"
        );
        assert_eq!(
            read("nN").describe(),
            "steps one square straight, which must be empty, and then one diagonally outward"
        );
        assert_eq!(
            read("fnApB2").describe(),
            "hops over one piece, up to two squares diagonally, or jumps two squares diagonally \
             forward if no piece is in the way"
        );
    }

    #[test]
    fn what_raion_cannot_play_is_named() {
        let refusal = |text| PieceMoves::from_betza(text).unwrap_err().to_string();
        assert_eq!(refusal("imfD"), "Raion has no initial moves");
        for text in ["NN", "pD"] {
            assert_eq!(
                refusal(text),
                "Raion has no riders or hoppers of leaps, such as the nightrider"
            );
        }
        assert_eq!(refusal("WfX"), "cannot read \"fX\" as Betza notation");
    }
}
