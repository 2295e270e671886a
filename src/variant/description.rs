//! A piece's moves in a player's words.

use super::{Direction, Movement, Offset, PieceMoves};

const FAMILIAR: [(Movement, &str); 12] = [
    (Movement::PAWN, "steps straight forward"),
    (Movement::KNIGHT, "jumps two squares forward and one aside"),
    (Movement::SILVER, "steps diagonally or straight forward"),
    (Movement::GOLD, "steps any way but diagonally backward"),
    (Movement::FERS, "steps diagonally"),
    (Movement::WAZIR, "steps forward, backward or sideways"),
    (Movement::KING, "steps one square any way"),
    (Movement::LANCE, "slides straight forward, and cannot jump"),
    (Movement::BISHOP, "slides diagonally, and cannot jump"),
    (Movement::ROOK, "slides along ranks and files, and cannot jump"),
    (Movement::HORSE, "slides diagonally or steps one square, and cannot jump"),
    (Movement::DRAGON, "slides along ranks and files or steps one square, and cannot jump"),
];

/// The larger sets come first, so that the fewest words are used.
const WAYS: [(&[Direction], &str); 14] = {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    [
        (&Direction::ALL, "any way"),
        (&Direction::DIAGONAL, "diagonally"),
        (&Direction::ORTHOGONAL, "along ranks and files"),
        (&[Up], "forward"),
        (&[Down], "backward"),
        (&[Left, Right], "sideways"),
        (&[UpLeft, UpRight], "diagonally forward"),
        (&[DownLeft, DownRight], "diagonally backward"),
        (&[Left], "left"),
        (&[Right], "right"),
        (&[UpLeft], "diagonally forward to the left"),
        (&[UpRight], "diagonally forward to the right"),
        (&[DownLeft], "diagonally backward to the left"),
        (&[DownRight], "diagonally backward to the right"),
    ]
};

/// Xiangqi's horse.
const LAME_KNIGHT: &str =
    "steps one square straight, which must be empty, and then one diagonally outward";

const NUMBERS: [&str; 8] = ["no", "one", "two", "three", "four", "five", "six", "seven"];

impl PieceMoves {
    /// The words that follow "an elephant".
    pub fn describe(self) -> String {
        let Self { quiet, captures, along_diagonals } = self;
        let mut words = match (quiet, captures) {
            _ if !self.is_divergent() => quiet.describe(),
            (Movement::NONE, _) => format!("{}, but only to capture", captures.describe()),
            (_, Movement::NONE) => format!("{}, but never captures", quiet.describe()),
            _ if quiet.includes(captures) => {
                let more = quiet.without(captures).clauses().join(", or ");
                format!("{}; without capturing it also {more}", captures.describe())
            }
            _ => format!("{}; to capture, it {}", quiet.describe(), captures.describe()),
        };
        if along_diagonals != Movement::NONE {
            let clauses = along_diagonals.clauses().join(", or ");
            words += &format!("; along a palace's diagonal lines it also {clauses}");
        }
        words
    }
}

impl Movement {
    fn describe(self) -> String {
        let familiar = FAMILIAR.iter().find(|(movement, _)| *movement == self);
        familiar.map_or_else(|| self.clauses().join(", or "), |(_, words)| (*words).into())
    }

    fn clauses(self) -> Vec<String> {
        let mut clauses = Vec::new();
        let mut add = |verb: String, goes: &dyn Fn(Direction) -> bool| {
            clauses.extend(ways(goes).map(|ways| format!("{verb} {ways}")));
        };
        for range in (2..=Self::UNLIMITED).rev() {
            let most = NUMBERS.get(usize::from(range));
            let limit =
                |comma| most.map_or(String::new(), |it| format!("{comma} up to {it} squares"));
            add(format!("slides{}", limit("")), &|way| self.slide_range(way) == range);
            add(format!("hops over one piece{}", limit(",")), &|way| self.hop_range(way) == range);
        }
        add("hops to the square just beyond the first piece".into(), &|way| {
            self.hop_range(way) == Self::GRASSHOPPER
        });
        clauses.extend(leap_clauses(&self.leaps().collect::<Vec<_>>()));
        let lame: Vec<_> = self.lame_leaps().collect();
        if lame.len() == 8 && lame.iter().all(|it| (it.forward * it.right).abs() == 2) {
            clauses.push(LAME_KNIGHT.into());
        } else {
            clauses.extend(leap_clauses(&lame).map(|it| it + " if no piece is in the way"));
        }
        clauses
    }
}

fn leap_clauses(leaps: &[Offset]) -> impl Iterator<Item = String> {
    let straight = (1..=Offset::REACH).filter_map(|steps| {
        let ways = ways(&|way| leaps.iter().any(|leap| leap.along_line() == Some((way, steps))))?;
        Some(match steps {
            1 => format!("steps {ways}"),
            _ => format!("jumps {} squares {ways}", NUMBERS[steps as usize]),
        })
    });
    let oblique: Vec<_> = leaps.iter().copied().filter(|it| it.along_line().is_none()).collect();
    let jumps: Vec<_> = oblique.iter().rev().filter_map(|&it| jump(it, &oblique)).collect();
    straight.chain((!jumps.is_empty()).then(|| format!("jumps {}", either(&jumps))))
}

fn ways(goes: &dyn Fn(Direction) -> bool) -> Option<String> {
    let mut left: Vec<_> = Direction::ALL.into_iter().filter(|&way| goes(way)).collect();
    let mut words = Vec::new();
    for (set, name) in WAYS {
        if set.iter().all(|way| left.contains(way)) {
            left.retain(|way| !set.contains(way));
            words.push(name.to_owned());
        }
    }
    (!words.is_empty()).then(|| either(&words))
}

/// Of a leap and its mirror image, the one to the right speaks for both.
fn jump(leap: Offset, all: &[Offset]) -> Option<String> {
    let has_twin = all.contains(&Offset { right: -leap.right, ..leap });
    let aside = match (has_twin, leap.right > 0) {
        (true, true) => "aside",
        (true, false) => return None,
        (false, true) => "right",
        (false, false) => "left",
    };
    let along = if leap.forward > 0 { "forward" } else { "backward" };
    let number = |squares: i8| NUMBERS[usize::from(squares.unsigned_abs())];
    Some(format!("{} {along} and {} {aside}", number(leap.forward), number(leap.right)))
}

fn either(words: &[String]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}
