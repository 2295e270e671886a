//! A [`Movement`] in a player's words.

use super::{Direction, Movement, Offset};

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
const WAYS: [(&[Direction], &str); 13] = {
    use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    [
        (&Direction::ALL, "any way"),
        (&Direction::DIAGONAL, "diagonally"),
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

const NUMBERS: [&str; 8] = ["no", "one", "two", "three", "four", "five", "six", "seven"];

impl Movement {
    /// The words that follow "an elephant".
    pub fn describe(self) -> String {
        if let Some((_, words)) = FAMILIAR.iter().find(|(movement, _)| *movement == self) {
            return (*words).into();
        }
        let mut clauses = Vec::new();
        let mut add = |verb: String, goes: &dyn Fn(Direction) -> bool| {
            clauses.extend(ways(goes).map(|ways| format!("{verb} {ways}")));
        };
        for range in (2..=Self::UNLIMITED).rev() {
            let limit =
                NUMBERS.get(usize::from(range)).map(|most| format!(" up to {most} squares"));
            add(format!("slides{}", limit.unwrap_or_default()), &|way| {
                self.slide_range(way) == range
            });
        }
        for steps in 1..=Offset::REACH {
            let verb = match steps {
                1 => "steps".into(),
                _ => format!("jumps {} squares", NUMBERS[steps as usize]),
            };
            add(verb, &|way| self.leaps().any(|leap| leap.along_line() == Some((way, steps))));
        }
        let oblique: Vec<_> = self.leaps().filter(|leap| leap.along_line().is_none()).collect();
        let jumps: Vec<_> = oblique.iter().rev().filter_map(|&it| jump(it, &oblique)).collect();
        clauses.extend((!jumps.is_empty()).then(|| format!("jumps {}", either(&jumps))));
        clauses.join(", or ")
    }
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
