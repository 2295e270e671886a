//! A game as its sections describe it, in Fairy-Stockfish's terms.

use std::collections::HashMap;

use super::ini::{Property, Section};
use super::values::{self, Area};
use super::{Cause, DefinitionError, Place, keys};
use crate::types::{ByColor, Color, Geometry};
use crate::variant::{PieceMoves, Symbol, Wdl};

/// A type of piece goes by its key, such as `silver` or `customPiece1`.
pub type Type<'a> = &'a str;

#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub key: Type<'a>,
    pub letter: char,
    pub betza: &'a str,
}

/// The keys that say what the pieces are called and how they are written.
const NAMING_KEYS: [&str; 4] = ["pieceNames", "japanesePieceNames", "animals", "lishogiLetters"];

#[derive(Clone, Default)]
pub struct Draft<'a> {
    pub name: &'a str,
    pub aliases: &'a str,
    pub title: Option<&'a str>,
    pub japanese_title: Option<&'a str>,
    pub files: u8,
    pub ranks: u8,
    pub start: Option<&'a str>,

    pub pieces: Vec<Declared<'a>>,
    /// The piece whose moves the king has, if not those that it was declared with.
    pub king_type: Option<Declared<'a>>,
    /// By the type's key, with a capital.
    mobility_regions: HashMap<&'a str, ByColor<Area>>,
    pub diagonal_lines: Area,
    /// What the keys that go by symbol, such as `pieceNames`, say of each.
    by_symbol: HashMap<(&'a str, Symbol), &'a str>,

    promotions: HashMap<Type<'a>, Type<'a>>,
    /// The types that a built-in parent has taken away, and whose promotions it still hands down.
    handed_down: Vec<Type<'a>>,
    pub promotion_region: ByColor<Area>,
    pub drop_region: ByColor<Area>,
    pub undoubled: Option<Type<'a>>,
    pub most_per_file: u16,

    pub stalemate: Option<Wdl>,
    pub repetitions: u16,
    pub repetition: Option<Wdl>,
    pub quiet_moves: u16,
    pub extinction: Option<Wdl>,
    /// `*` stands for all of them.
    pub extinction_types: Vec<Type<'a>>,
    pub extinction_count: u16,
    pub flag_piece: ByColor<Option<Type<'a>>>,
    pub flag_region: ByColor<Area>,

    pub has_declaration: bool,

    /// Whether the rules are to be read as they were before the corrections of version 2.
    pub is_version_1: bool,

    /// The types that promote as a chess pawn does, and those that they may become.
    pub promotion_pawn_types: ByColor<Vec<Type<'a>>>,
    pub promotion_piece_types: ByColor<Vec<Type<'a>>>,
    pub is_pawn_promotion_optional: bool,

    /// The keys of a built-in parent that Raion cannot follow, until a child gives them other values.
    pub unsupported: Vec<(&'a str, Cause)>,
    /// The keys that are `true`.
    flags: Vec<&'a str>,
    /// The last line of the user's that gave each key.
    lines: HashMap<&'a str, u32>,
    heading: Place,
}

const FLAGS: [&str; 14] = [
    "movesAsPieceBehind",
    "pieceDrops",
    "capturesToHand",
    "dropPromoted",
    "mandatoryPiecePromotion",
    "pieceDemotion",
    "piecePromotionOnCapture",
    "immobilityIllegal",
    "shogiPawnDropMateIllegal",
    "nFoldValueAbsolute",
    "perpetualCheckIllegal",
    "checkCounting",
    "flagPieceSafe",
    "flagMove",
];

impl<'a> Draft<'a> {
    /// Fairy-Stockfish's defaults, which are those of chess.
    pub fn new() -> Self {
        Self {
            files: 8,
            ranks: 8,
            promotion_region: ByColor([Area::ranks([7]), Area::ranks([0])]),
            drop_region: ByColor([Area::everywhere(), Area::everywhere()]),
            most_per_file: 1,
            repetitions: 3,
            quiet_moves: 50,
            ..Self::default()
        }
    }

    pub fn geometry(&self) -> Geometry {
        Geometry { files: self.files, ranks: self.ranks }
    }

    pub fn is_set(&self, flag: &str) -> bool {
        assert!(FLAGS.contains(&flag));
        self.flags.contains(&flag)
    }

    /// Where the user last gave `key`, or else the game's heading.
    pub fn place_of(&self, key: &str) -> Place {
        Place { line: self.lines.get(key).copied().or(self.heading.line), key: Some(key.into()) }
    }

    pub fn said_of(&self, symbol: Symbol, key: &'a str) -> Option<&'a str> {
        self.by_symbol.get(&(key, symbol)).copied()
    }

    /// Whether the user, and not a built-in parent, gave `key`.
    pub fn is_users(&self, key: &str) -> bool {
        self.lines.contains_key(key)
    }

    pub fn declared(&self, letter: char) -> Result<Declared<'a>, Cause> {
        let found = self.pieces.iter().find(|piece| piece.letter == letter.to_ascii_uppercase());
        found.copied().ok_or(Cause::UnknownLetter(letter))
    }

    pub fn promotion_of(&self, base: Type) -> Option<Type<'a>> {
        let is_unknown = self.is_version_1 && self.is_handed_down(base);
        self.promotions.get(base).copied().filter(|_| !is_unknown)
    }

    /// Empty for a player whose piece may go anywhere.
    pub fn mobility_region(&self, piece: Type) -> ByColor<Area> {
        let found = self.mobility_regions.iter().find(|(key, _)| key.eq_ignore_ascii_case(piece));
        found.map(|(_, areas)| areas.clone()).unwrap_or_default()
    }

    /// Whether `base` has its promotion from a parent that does not have the piece.
    pub fn is_handed_down(&self, base: Type) -> bool {
        self.handed_down.contains(&base)
    }

    pub fn apply(&mut self, section: &Section<'a>) -> Result<(), DefinitionError> {
        section.fault.clone().map_or(Ok(()), Err)?;
        (self.name, self.heading) = (section.name, section.place());
        (self.title, self.japanese_title) = (None, None);
        // The board and the pieces come first, since other keys speak of them.
        let mut properties: Vec<_> = section.properties.iter().collect();
        properties.sort_by_key(|it| !(it.key.starts_with("max") || moves_of(it.key).is_some()));
        let mut letters = Vec::new();
        for &Property { key, value, line } in properties {
            if !section.is_built_in {
                self.lines.insert(key, line);
            } else if value == "-" && moves_of(key).is_some() {
                self.handed_down.push(key);
            }
            let applied = match moves_of(key) {
                Some(usual) => self.declare(key, value, usual, &mut letters),
                None => self.set(key, value),
            };
            self.unsupported.retain(|&(other, _)| other != key);
            match applied {
                Err(cause) if section.is_built_in => self.unsupported.push((key, cause)),
                _ => applied.map_err(|cause| self.place_of(key).fault(cause))?,
            }
        }
        Ok(())
    }

    /// Applies a section of extras.ini, which has some keys that users' files do not.
    pub fn apply_extras(&mut self, section: &Section<'a>) -> Result<(), Cause> {
        for &Property { key, value, .. } in &section.properties {
            match key {
                "aliases" => self.aliases = value,
                "declaration" => self.has_declaration = values::flag(value)?,
                "pieceValues" | "promotedLetters" => self.set_by_symbol(key, value)?,
                _ => self.set(key, value)?,
            }
        }
        Ok(())
    }

    /// A piece takes its letter from any that a parent has declared, but not from one of `letters`.
    fn declare(
        &mut self,
        key: Type<'a>,
        value: &'a str,
        usual: &'a str,
        letters: &mut Vec<char>,
    ) -> Result<(), Cause> {
        let earlier = self.pieces.iter().find(|piece| piece.key == key).map(|piece| piece.betza);
        self.pieces.retain(|piece| piece.key != key);
        self.king_type.take_if(|_| key == "king");
        if value == "-" {
            return Ok(());
        }
        let is_custom = key.starts_with("customPiece");
        let (letter, betza) = match value.split_once(':').filter(|_| is_custom || key == "king") {
            Some((letter, betza)) => (letter.trim(), betza.trim()),
            None => (value, earlier.filter(|_| is_custom).unwrap_or(usual)),
        };
        let letter = values::letter(letter)?;
        if letters.contains(&letter) {
            return Err(Cause::SharedLetter(letter));
        }
        if (is_custom || key == "king") && PieceMoves::from_betza(betza)? == PieceMoves::NONE {
            return Err(Cause::NoMoves(letter));
        }
        letters.push(letter);
        self.pieces.retain(|piece| piece.letter != letter);
        self.by_symbol.retain(|(_, symbol), _| symbol.letter != letter);
        self.pieces.push(Declared { key, letter, betza });
        Ok(())
    }

    fn set(&mut self, key: &'a str, value: &'a str) -> Result<(), Cause> {
        match key {
            "maxFile" => self.files = values::side(value)?,
            "maxRank" if values::side(value)? < 2 => return Err(values::bad("2 to 9", value)),
            "maxRank" => self.ranks = values::side(value)?,
            "startFen" => self.start = Some(value),
            "promotedPieceType" => self.set_promotions(value)?,
            "promotionRank" => {
                let (first, ranks) = (values::side(value)? - 1, self.ranks);
                let near = (first..ranks).map(|rank| ranks - 1 - rank);
                self.promotion_region = ByColor([Area::ranks(first..ranks), Area::ranks(near)]);
            }
            "promotionRegionWhite" | "promotionRegionBlack" => {
                set_sides(&mut self.promotion_region, key, Area::parse(value)?);
            }
            "dropRegionWhite" | "dropRegionBlack" | "whiteDropRegion" | "blackDropRegion" => {
                set_sides(&mut self.drop_region, key, Area::parse(value)?);
            }
            "flagRegion" | "flagRegionWhite" | "flagRegionBlack" | "whiteFlag" | "blackFlag" => {
                set_sides(&mut self.flag_region, key, Area::parse(value)?);
            }
            "flagPiece" | "flagPieceWhite" | "flagPieceBlack" => {
                let piece = self.one_type(value)?;
                set_sides(&mut self.flag_piece, key, piece);
            }
            "promotionPawnTypes" | "promotionPawnTypesWhite" | "promotionPawnTypesBlack" => {
                let types = self.known_types(value);
                set_sides(&mut self.promotion_pawn_types, key, types);
            }
            "promotionPieceTypes" | "promotionPieceTypesWhite" | "promotionPieceTypesBlack" => {
                let types = self.known_types(value);
                set_sides(&mut self.promotion_piece_types, key, types);
            }
            "mandatoryPawnPromotion" => {
                self.is_pawn_promotion_optional = values::flag(value) == Ok(false);
            }
            "kingType" => self.king_type = Some(self.declared(values::letter(value)?)?),
            "diagonalLines" => self.diagonal_lines = Area::parse(value)?,
            "extinctionPieceCount" => self.extinction_count = values::count(value)?,
            _ if key.starts_with("mobilityRegion") => self.set_mobility_region(key, value)?,
            "dropNoDoubled" => self.undoubled = self.one_type(value)?,
            "dropNoDoubledCount" => self.most_per_file = values::count(value)?,
            "stalemateValue" => self.stalemate = Some(values::verdict(value)?),
            "nFoldRule" => self.repetitions = values::count(value)?,
            "nFoldValue" => self.repetition = Some(values::verdict(value)?),
            "nMoveRule" => self.quiet_moves = values::count(value)?,
            "extinctionValue" if value == "none" => self.extinction = None,
            "extinctionValue" => self.extinction = Some(values::verdict(value)?),
            "extinctionPieceTypes" => self.extinction_types = self.types(value)?,
            "rulesVersion" => self.is_version_1 = values::rules_version(value)? == 1,
            "title" => self.title = Some(value),
            "japaneseTitle" => self.japanese_title = Some(value),
            _ if NAMING_KEYS.contains(&key) => self.set_by_symbol(key, value)?,
            _ if FLAGS.contains(&key) => {
                self.flags.retain(|&flag| flag != key);
                self.flags.extend(values::flag(value)?.then_some(key));
            }
            _ => keys::pass_over(key, value)?,
        }
        Ok(())
    }

    /// `key` is such as `mobilityRegionWhiteKing`.
    fn set_mobility_region(&mut self, key: &'a str, value: &str) -> Result<(), Cause> {
        let (prefix, piece) = key.split_at_checked("mobilityRegionWhite".len()).unwrap_or_default();
        let (initial, rest) = piece.split_at_checked(1).unwrap_or_default();
        let is_known = ["mobilityRegionWhite", "mobilityRegionBlack"].contains(&prefix)
            && initial == initial.to_uppercase()
            && moves_of(&(initial.to_lowercase() + rest)).is_some();
        if !is_known {
            return Err(Cause::UnknownKey);
        }
        set_sides(self.mobility_regions.entry(piece).or_default(), prefix, Area::parse(value)?);
        Ok(())
    }

    fn set_by_symbol(&mut self, key: &'a str, value: &'a str) -> Result<(), Cause> {
        let pairs = values::by_symbol(value)?.into_iter();
        self.by_symbol.extend(pairs.map(|(symbol, text)| ((key, symbol), text)));
        Ok(())
    }

    /// The pairs are added to a parent's.
    fn set_promotions(&mut self, value: &str) -> Result<(), Cause> {
        for (symbol, promoted) in values::by_symbol(if value == "-" { "" } else { value })? {
            let base = self.declared(symbol.letter)?.key;
            let earlier = match self.one_type(promoted)? {
                Some(promoted) => self.promotions.insert(base, promoted),
                None => self.promotions.remove(base),
            };
            if self.is_handed_down(base) {
                self.handed_down.retain(|&other| other != base);
            } else if earlier.is_some() {
                self.by_symbol.retain(|(_, it), _| *it != Symbol { has_plus: true, ..symbol });
            }
        }
        Ok(())
    }

    fn types(&self, value: &str) -> Result<Vec<Type<'a>>, Cause> {
        let letters = value.chars().filter(|&it| it != '-' && !it.is_whitespace());
        letters.map(|it| if it == '*' { Ok("*") } else { Ok(self.declared(it)?.key) }).collect()
    }

    /// Files that began as chess name pieces that they no longer have.
    fn known_types(&self, value: &str) -> Vec<Type<'a>> {
        value.chars().filter_map(|letter| Some(self.declared(letter).ok()?.key)).collect()
    }

    fn one_type(&self, value: &str) -> Result<Option<Type<'a>>, Cause> {
        match self.types(value)?[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            _ => Err(values::bad("one letter or -", value)),
        }
    }
}

/// The usual moves of the piece that `key` declares, if it declares one.
pub fn moves_of(key: &str) -> Option<&'static str> {
    let number = key.strip_prefix("customPiece").and_then(|number| number.parse::<u8>().ok());
    let predefined = keys::PIECES.iter().find(|(name, _)| *name == key).map(|&(_, betza)| betza);
    predefined.or(number.map(|_| ""))
}

/// For the player that `key` names, or else for both.
fn set_sides<T: Clone>(sides: &mut ByColor<T>, key: &str, value: T) {
    for (color, other) in [(Color::First, "black"), (Color::Second, "white")] {
        if !key.to_ascii_lowercase().contains(other) {
            sides[color] = value.clone();
        }
    }
}
