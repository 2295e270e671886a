//! A game's rules in a few lines, drawn from the data that the move generator follows.

use super::board::Look;
use super::picture;
use super::words::title;
use crate::position::Game;
use crate::types::{ByColor, Color, PieceKind, Region};
use crate::variant::{
    Extinction, Goal, Letters, Names, PieceRules, Repetition, Rules, TryRule, Variant, Wdl,
};

const LINE_WIDTH: usize = 80;

pub fn rules(variant: Variant, look: Look) -> String {
    let rules = variant.rules();
    let moves = kinds(rules).map(|kind| moves_in_words(variant, kind, look));
    format!("{}\n\n{}", title(variant), around(variant, moves))
}

/// The rules with the start position, and with a picture of each piece's moves.
pub fn rule_sheet(variant: Variant, look: Look) -> String {
    let (rules, start) = (variant.rules(), Game::new(variant));
    let entry = |kind| {
        let symbol = Letters::Own.of_kind(variant.names(), kind).to_string();
        let rows = picture::draw(rules.moves(kind), &symbol);
        format!("{}\n    {}\n", moves_in_words(variant, kind, look), rows.join("\n    "))
    };
    let text = around(variant, kinds(rules).map(entry).chain([picture::key(rules)]));
    let board = look.draw(&start, ByColor(["First", "Second"]));
    format!("{} ({})\n\n{board}SFEN: {}\n\n{text}", title(variant), rules.geometry, start.sfen())
}

fn moves_in_words(variant: Variant, kind: PieceKind, look: Look) -> String {
    let (names, moves) = (variant.names(), variant.rules().moves(kind));
    format!("  {} {} {}", label(names, kind, look), names.piece(kind), moves.describe())
}

/// The goal before the `moves`, and the other rules after them.
fn around(variant: Variant, moves: impl Iterator<Item = String>) -> String {
    let (rules, names, mut lines) = (variant.rules(), variant.names(), Vec::new());
    lines.extend(goal(rules, names).iter().flat_map(|sentence| wrapped(sentence)));
    lines.push(String::new());
    lines.extend(moves);
    lines.push(String::new());
    let sentences = [
        irregular_moves(rules, names),
        promotion(rules, names),
        drops(rules, names),
        other_ends(rules),
    ]
    .concat();
    lines.extend(sentences.iter().flat_map(|sentence| wrapped(sentence)));
    lines.join("\n")
}

fn kinds(rules: &Rules) -> impl Iterator<Item = PieceKind> {
    let promoted = PieceKind::IN_HAND.map(PieceKind::promoted);
    let kinds = [PieceKind::KING].into_iter().chain(PieceKind::IN_HAND).chain(promoted);
    kinds.filter(|&kind| rules.has(kind))
}

fn label(names: &Names, kind: PieceKind, look: Look) -> String {
    let symbol = Letters::Own.of_kind(names, kind);
    let animal = names.get(kind).and_then(|piece| piece.animal);
    match animal {
        _ if look.ascii => format!("{symbol:>2} "),
        Some(animal) => format!("{animal} {symbol:>2} "),
        None => format!("   {symbol:>2} "),
    }
}

fn goal(rules: &Rules, names: &Names) -> Vec<String> {
    let king = names.piece(PieceKind::KING);
    let mut sentences = vec![match rules.goal {
        Goal::Capture => format!("You win by capturing the {king}."),
        Goal::Checkmate => {
            format!("You win by checkmate: attack the {king} so that it cannot be saved.")
        }
        Goal::Checks(ByColor([1, 1])) => format!("You win by giving check: attack the {king}."),
        Goal::Checks(ByColor([first, second])) => {
            format!(
                "You win by checkmate, or by giving {first} checks ({second} for the second player)."
            )
        }
    }];
    sentences.extend(
        rules.has_check_rule().then(|| format!("You may not leave your own {king} under attack.")),
    );
    sentences.extend(rules.extinction.map(|rule| extinction(rule, names)));
    sentences.extend(rules.try_rule.map(|TryRule { region, wins_when_safe, wins_after_reply }| {
        let condition = match (wins_when_safe, wins_after_reply) {
            (true, true) => ", where the next move does not capture it",
            (true, false) => ", where it is not attacked",
            (false, true) => ", where it must last through the opponent's next move",
            (false, false) => "",
        };
        format!(
            "You also win by a try: bringing your {king} to {}{condition}.",
            place(rules, region)
        )
    }));
    sentences
}

fn extinction(rule: Extinction, names: &Names) -> String {
    let counted = names.pieces().filter(|&(kind, _)| rule.counts(kind));
    let piece = match rule.kinds {
        Extinction::EVERY_KIND => "piece".into(),
        _ => counted.map(|(_, it)| &*it.english).collect::<Vec<_>>().join(" or "),
    };
    let left = match rule.count {
        0 => format!("no {piece}"),
        1 => format!("one {piece} or none"),
        count => format!("{count} {piece}s or fewer"),
    };
    match rule.verdict {
        Wdl::Loss => format!("You also win by leaving your opponent {left}."),
        Wdl::Draw => format!("The game is drawn when a player is left with {left}."),
        Wdl::Win => format!("You also win when you are left with {left}."),
    }
}

fn irregular_moves(rules: &Rules, names: &Names) -> Vec<String> {
    let confined = rules.pieces.iter().filter(|&(kind, _)| rules.confines(kind));
    let confine = |(kind, piece): (_, &PieceRules)| {
        format!("The {} must keep to {}.", names.piece(kind), place(rules, piece.region))
    };
    let mut sentences: Vec<_> = confined.map(confine).collect();
    if rules.diagonal_lines != Region::default() {
        let squares = squares(rules, rules.diagonal_lines);
        sentences.push(format!("Diagonal lines join the neighbours among {squares}."));
    }
    let borrowing = "A piece that has one of its own side directly behind it moves and captures as \
                     that one would, and not by its own moves.";
    sentences.extend(rules.borrows_moves.then(|| borrowing.into()));
    sentences
}

fn promotion(rules: &Rules, names: &Names) -> Vec<String> {
    let (promotion, geometry) = (rules.promotion, rules.geometry);
    let pawns = rules.pieces.iter().filter(|(_, piece)| piece.must_promote).map(|(kind, _)| {
        let zone = place(rules, promotion.zone);
        format!("No move may leave the {} in {zone} as it is.", names.piece(kind))
    });
    if !kinds(rules).any(PieceKind::is_promoted) {
        return pawns.collect();
    }
    let verb = match (promotion.is_forced, promotion.is_reversible) {
        (true, true) => "turns over",
        (true, false) => "promotes",
        (false, true) => "may turn over",
        (false, false) => "may promote",
    };
    let occasion = if promotion.needs_capture { "capture" } else { "move" };
    let zone = match promotion.zone == geometry.everywhere() {
        true => String::new(),
        false => format!(" into, within or out of {}", place(rules, promotion.zone)),
    };
    let mut sentences = vec![format!("A piece with a second face {verb} on any {occasion}{zone}.")];
    if !promotion.is_forced {
        let back = if promotion.is_reversible { ", or - to turn it back" } else { "" };
        let dead = if rules.forbids_dead_pieces {
            " It must promote where it could never move again."
        } else {
            ""
        };
        sentences.push(format!("For that, type + after the move{back}.{dead}"));
    }
    sentences.extend(pawns);
    sentences
}

fn drops(rules: &Rules, names: &Names) -> Vec<String> {
    let (drops, geometry) = (rules.drops, rules.geometry);
    let captures = match drops.of_captures {
        true => "A piece that you capture goes to your hand, unpromoted.",
        false => "A piece that you capture leaves the game.",
    };
    if !rules.has_drops() {
        return vec![captures.into()];
    }
    let faces = if drops.with_either_face { ", with either face up" } else { "" };
    let mut sentences = vec![format!(
        "{captures} Instead of moving, you may drop a piece from your hand on an empty square{faces}."
    )];
    if drops.region == geometry.band(1, u8::MAX) {
        sentences.push("No piece may be dropped on the far rank.".into());
    } else if drops.region != geometry.everywhere() {
        sentences.push(format!("Pieces are dropped only on {}.", place(rules, drops.region)));
    }
    let mut bans = Vec::from_iter(
        rules.forbids_dead_pieces.then(|| "a piece where it could never move".into()),
    );
    for (kind, piece) in rules.pieces.iter().filter(|&(kind, _)| rules.drops(kind)) {
        let name = names.piece(kind);
        bans.extend(piece.most_per_file.map(|most| match most {
            1 => format!("a {name} on a file that has an unpromoted {name} of yours"),
            _ => format!("a {name} on a file that has {most} of yours"),
        }));
        let may_mate = piece.may_drop_to_mate || !rules.has_check_rule();
        let place = if rules.borrows_moves { " in front of the king" } else { "" };
        bans.extend((!may_mate).then(|| format!("a {name}{place} that gives checkmate")));
    }
    sentences
        .extend((!bans.is_empty()).then(|| format!("You may not drop {}.", bans.join(", or "))));
    sentences
}

fn other_ends(rules: &Rules) -> Vec<String> {
    let Repetition { count, verdicts, punishes_perpetual_check } = rules.repetition;
    let mut sentences = vec![match rules.stalemate {
        Wdl::Loss => "A player who has no legal move loses.".into(),
        Wdl::Draw => {
            "The game is drawn when a player has no legal move and is not in check.".into()
        }
        Wdl::Win => "A player who has no legal move and is not in check wins.".into(),
    }];
    let result = match verdicts.0 {
        [Wdl::Loss, Wdl::Win] => "The first player loses",
        [Wdl::Win, Wdl::Loss] => "The second player loses",
        [Wdl::Win, _] => "The player who has just moved loses",
        [Wdl::Loss, _] => "The player who has just moved wins",
        [Wdl::Draw, _] => "The game is drawn",
    };
    if count != Repetition::NEVER {
        sentences.push(format!("{result} when the same position has occurred {count} times."));
        let exception = "But a player who gave check all through that repetition loses.";
        sentences.extend(punishes_perpetual_check.then(|| exception.into()));
    }
    sentences.extend(rules.quiet_plies.map(|plies| {
        format!(
            "The game is drawn after {} moves each without a capture, a drop or a promotion.",
            plies / 2
        )
    }));
    if rules.declaration {
        sentences.push(
            "With your king and 10 more pieces in the far ranks, and not in check, type declare to win if \
             those pieces and your hand count 28 points (27 for the second player). A rook or a bishop \
             counts 5, and any other piece but the king 1."
                .into(),
        );
    }
    sentences
}

/// Each player's region, in the words of either.
fn place(rules: &Rules, region: ByColor<Region>) -> String {
    let geometry = rules.geometry;
    let ranks = |name: &str, band: &dyn Fn(u8) -> ByColor<Region>| {
        (1..=geometry.ranks).find(|&count| band(count) == region).map(|count| match count {
            1 => format!("the {name} rank"),
            _ => format!("the {name} {count} ranks"),
        })
    };
    let squares = |color: Color| squares(rules, region[color]);
    ranks("far", &|count| geometry.far_ranks(count))
        .or_else(|| ranks("near", &|count| geometry.band(geometry.ranks - count, u8::MAX)))
        .unwrap_or_else(|| {
            format!("{} (for the second player, {})", squares(Color::First), squares(Color::Second))
        })
}

fn squares(rules: &Rules, region: Region) -> String {
    let squares = rules.geometry.squares().filter(|&square| region.contains(square));
    let names: Vec<_> = squares.map(|square| rules.geometry.coord(square).to_string()).collect();
    if names.is_empty() { "no square".into() } else { names.join(" ") }
}

fn wrapped(text: &str) -> Vec<String> {
    text.split(' ').fold(Vec::<String>::new(), |mut lines, word| {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
        lines
    })
}
