//! A game's rules in a few lines, drawn from the data that the move generator follows.

use super::board::Look;
use super::words::{animal, title};
use crate::notation::Letters;
use crate::types::{Color, Piece, PieceKind};
use crate::variant::{Drops, Goal, Spec, Variant};

pub fn rules(variant: Variant, look: Look) -> String {
    let spec = variant.spec();
    let mut lines = vec![title(variant).to_owned(), String::new()];
    lines.extend(goal(spec));
    lines.push(String::new());
    lines.extend(kinds(spec).map(|kind| {
        let name = spec.piece_name(kind);
        format!("  {} {name} {}", label(spec, kind, look), spec.movement(kind).describe())
    }));
    lines.push(String::new());
    lines.extend(promotion(spec));
    lines.extend(drops(spec));
    lines.extend(other_ends(spec));
    lines.join("\n")
}

/// Each unpromoted piece with its name, for a first look at the board.
pub fn legend(spec: &Spec, look: Look) -> String {
    let entry = |kind| {
        let letter = Letters::default().on(spec.geometry).letter(kind);
        format!("{} {}", if look.ascii { letter } else { animal(kind) }, spec.piece_name(kind))
    };
    kinds(spec).filter(|kind| !kind.is_promoted()).map(entry).collect::<Vec<_>>().join("  ")
}

fn kinds(spec: &Spec) -> impl Iterator<Item = PieceKind> {
    let promoted = PieceKind::IN_HAND.into_iter().filter_map(PieceKind::promoted);
    let kinds = [PieceKind::King].into_iter().chain(PieceKind::IN_HAND).chain(promoted);
    kinds.filter(|&kind| spec.has(kind))
}

fn label(spec: &Spec, kind: PieceKind, look: Look) -> String {
    let symbol = Letters::default().on(spec.geometry).symbol(Piece::new(Color::First, kind));
    if look.ascii { format!("{symbol:>2} ") } else { format!("{} {symbol:>2} ", animal(kind)) }
}

fn goal(spec: &Spec) -> Vec<String> {
    let king = spec.piece_name(PieceKind::King);
    match spec.goal {
        Goal::CaptureOrTry { try_lasts_a_turn } => vec![
            "You win by capturing the lion, or by a try: bringing your lion to the far rank,"
                .into(),
            if try_lasts_a_turn {
                "where it must last through the opponent's next move.".into()
            } else {
                "where the next move does not capture it.".into()
            },
        ],
        Goal::Checkmate => vec![
            format!("You win by checkmate: attack the {king} so that it cannot be saved."),
            format!("You may not leave your own {king} under attack."),
        ],
    }
}

fn promotion(spec: &Spec) -> Vec<String> {
    if spec.has_try() {
        return vec!["A chick that steps onto the far rank becomes a hen.".into()];
    }
    let ranks = spec.zone_ranks;
    vec![
        format!("A piece may promote on a move into, within or out of the far {ranks} ranks:"),
        "type + after the move. It must promote where it could never move again.".into(),
    ]
}

fn drops(spec: &Spec) -> Vec<String> {
    let pawn = spec.piece_name(PieceKind::Pawn);
    let mut lines = vec![
        "A piece that you capture goes to your hand, unpromoted. Instead of moving,".into(),
        "you may drop it on an empty square.".into(),
    ];
    match spec.drops {
        Drops::Anywhere => {}
        Drops::NotOnFarRank => lines.push("No piece may be dropped on the far rank.".into()),
        Drops::AsInShogi => lines.extend([
            format!("You may not drop a piece where it could never move, a {pawn} on a file that"),
            format!("has an unpromoted {pawn} of yours, or a {pawn} that gives checkmate."),
        ]),
    }
    lines
}

fn other_ends(spec: &Spec) -> Vec<String> {
    let mut lines = vec![
        "A player who has no legal move loses.".into(),
        format!(
            "The game is drawn when the same position has occurred {} times.",
            spec.repetitions
        ),
    ];
    if spec.goal == Goal::Checkmate {
        lines.push("But a player who gave check all through that repetition loses.".into());
    }
    if spec.declaration {
        lines.extend([
            "With your king and 10 more pieces in the far ranks, and not in check, type declare"
                .into(),
            "to win if those pieces and your hand count 28 points (27 for the second player)."
                .into(),
            "A rook or a bishop counts 5, and any other piece but the king 1.".into(),
        ]);
    }
    lines
}
