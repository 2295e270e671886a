//! What a table makes of a game's rules.

use super::Material;
use crate::types::{ByColor, Color, PieceKind, Region, spread};
use crate::variant::{
    Goal, Movement, PieceRules, Pieces, Promotion, Repetition, Rules, Variant, Wdl,
};

/// The rule that keeps a game from having a table, if there is one.
pub fn obstacle(rules: &Rules) -> Option<&'static str> {
    match rules.goal {
        _ if rules.declaration => Some("an entering king may declare a win"),
        Goal::Checks(checks) if checks != ByColor([1; 2]) => {
            Some("checkCounting asks for more than one check")
        }
        _ if confuses_the_pawn_ban(rules) => {
            Some("shogiPawnDropMateIllegal applies to a drop that can end the game without a mate")
        }
        _ => obstacle_to_extinction(rules),
    }
}

fn obstacle_to_extinction(rules: &Rules) -> Option<&'static str> {
    match rules.extinction?.verdict {
        // The solver takes a drawn end for a position without moves.
        Wdl::Draw => Some("extinctionValue is a draw"),
        // It takes a try for a win, whatever that captures.
        Wdl::Win if rules.try_rule.is_some() => {
            Some("extinctionValue is a win beside a flagRegion")
        }
        // It does not count what the capture of a lion leaves.
        _ if !rules.has_check_rule() => Some("extinctionPieceTypes names more than the lion"),
        // A table keeps no hands in a game without drops.
        _ if rules.drops.of_captures && !rules.has_drops() => {
            Some("extinctionValue counts what capturesToHand keeps without pieceDrops")
        }
        _ => None,
    }
}

/// Whether a pawn that may not be dropped to mate can stand before the king without giving check.
/// The ban then forbids a stalemate too.
pub fn bans_quiet_drops(rules: &Rules) -> bool {
    let mut banned = rules.pieces.iter().filter(|(_, piece)| !piece.may_drop_to_mate);
    rules.has_check_rule()
        && rules.has_drops()
        && banned.any(|(kind, _)| rules.borrows_moves || rules.confines(kind))
}

/// The solver takes a pawn's drop before the king for illegal if the game then has a winner, and
/// for legal if it is drawn.
fn confuses_the_pawn_ban(rules: &Rules) -> bool {
    // Only a drop with the other face up can change the number of a kind.
    let changes_count = |(kind, piece): (PieceKind, &PieceRules)| {
        !piece.may_drop_to_mate && kind.is_promoted() && rules.drops(kind)
    };
    bans_quiet_drops(rules) && (rules.stalemate == Wdl::Draw || rules.goal != Goal::Checkmate)
        || rules.extinction.is_some() && rules.pieces.iter().any(changes_count)
}

/// The keys of a game's rules that depend on the path in ways that a table cannot hold.
pub fn ignored_rules(variant: Variant) -> Vec<&'static str> {
    let Rules { quiet_plies, repetition: Repetition { count, verdicts, .. }, .. } =
        *variant.rules();
    let depends_on_who_repeats = count != Repetition::NEVER
        && verdicts != Repetition::DRAWS
        && verdicts[Color::First] == verdicts[Color::Second];
    let keys = [(quiet_plies.is_some(), "nMoveRule"), (depends_on_who_repeats, "nFoldValue")];
    keys.into_iter().filter_map(|(applies, key)| applies.then_some(key)).collect()
}

/// Who wins if play never ends, and nobody checks for ever.
pub fn endless_winner(rules: &Rules) -> Option<Color> {
    let Repetition { count, verdicts, .. } = rules.repetition;
    let [first, second] = Color::ALL.map(|mover| verdicts[mover].winner(mover));
    first.filter(|_| first == second && count != Repetition::NEVER)
}

/// The rules without all that has no bearing on the table of `material`. So games share a table
/// if they differ only in their names, their start, or how long they may go on.
pub fn essential(rules: &Rules, material: Material) -> Rules {
    let count = |kind| if kind == PieceKind::KING { 2 } else { material.count(kind) };
    let in_play = rules.pieces.iter().filter(|&(kind, _)| count(kind) > 0);
    let pieces = in_play.clone().fold(Pieces::NONE, |pieces, (kind, &piece)| {
        // Where one check wins, a pawn's drop never gets to be a mate.
        let may_drop_to_mate =
            piece.may_drop_to_mate || rules.goal != Goal::Checkmate || !rules.has_drops();
        pieces.with(kind, PieceRules { supply: count(kind), may_drop_to_mate, ..piece })
    });
    let promotes = in_play.clone().any(|(kind, piece)| kind.is_promoted() || piece.must_promote);
    let zone = if promotes { rules.promotion.zone } else { ByColor::default() };
    let verdict = |mover| match endless_winner(rules) {
        Some(winner) if winner == mover => Wdl::Win,
        Some(_) => Wdl::Loss,
        None => Wdl::Draw,
    };
    let repetition = Repetition {
        count: 2,
        verdicts: ByColor(Color::ALL.map(verdict)),
        punishes_perpetual_check: rules.repetition.punishes_perpetual_check
            && rules.repetition.count != Repetition::NEVER,
    };
    let promotion = Promotion { zone, ..rules.promotion };
    // Lines that no piece follows would spoil a symmetry, without showing in the fingerprint.
    let follows_lines = in_play.clone().any(|(_, it)| it.moves.along_diagonals != Movement::NONE);
    let diagonal_lines = if follows_lines { rules.diagonal_lines } else { Region::default() };
    Rules { pieces, diagonal_lines, promotion, repetition, quiet_plies: None, ..*rules }
}

/// A number for some [`essential`] rules. It names users' files, so it must not change.
pub fn fingerprint(rules: &Rules) -> u64 {
    let supplies = rules.pieces.iter().map(|(_, piece)| piece.supply);
    let bytes = rules.digest().into_iter().chain(supplies).chain([rules.allows_dead_king.into()]);
    bytes.fold(0, |hash, byte| spread(hash ^ hash >> 32 ^ u64::from(byte)))
}

#[cfg(test)]
mod tests {
    use crate::notation::Variants;
    use crate::position::Game;
    use crate::tablebase::{Material, TableId};
    use crate::variant::Variant;
    use crate::variant::slots::PAWN;

    fn table_of(text: &str) -> TableId {
        let base =
            "[cats:dobutsu]\ncustomPiece1 = s:FfW\nstartFen = sl1/1c1/1C1/1LS[-] w\n[game:cats]\n";
        TableId::of_game(Variants::parse(&format!("{base}{text}")).unwrap().get("game").unwrap())
            .unwrap()
    }

    fn irregular(keys: &str) -> Variant {
        let base = "[game:minishogi]\nmaxFile = 3\nmaxRank = 4\npromotionRegionWhite = *4
            startFen = 1k1/3/3/1K1[RPrp] w\n";
        Variants::parse(&format!("{base}{keys}")).unwrap().get("game").unwrap()
    }

    #[test]
    fn what_the_solver_would_misjudge_is_refused_by_its_key() {
        let pawns = "extinctionPieceTypes = p\nextinctionValue =";
        for (keys, cause) in [
            (format!("{pawns} draw"), "extinctionValue"),
            (format!("{pawns} win\nflagPiece = k\nflagRegionWhite = *4"), "flagRegion"),
            (format!("{pawns} loss\npieceDrops = false"), "capturesToHand"),
            ("movesAsPieceBehind = true\nstalemateValue = draw".into(), "shogiPawnDropMateIllegal"),
        ] {
            let refusal = TableId::of_game(irregular(&keys)).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{keys}: {refusal}");
        }
        for (keys, cause) in [
            (format!("{pawns} loss\npieceDrops = false\ncapturesToHand = false"), "in hand"),
            ("mobilityRegionWhiteKing = *2".into(), "mobilityRegion"),
        ] {
            let refusal = TableId::of(Game::new(irregular(&keys)).position()).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{keys}: {refusal}");
        }
    }

    #[test]
    fn an_irregular_rule_names_a_table_only_where_it_bears_on_it() {
        let material = Material::new([(PAWN, 2)]);
        let name = |keys| TableId { variant: irregular(keys), material };
        let plain = name("");
        for same in ["diagonalLines = a1 b2", "mobilityRegionWhiteRook = *1"] {
            assert!(name(same).rules() == plain.rules(), "{same}");
        }
        let rooks = "extinctionValue = loss\nextinctionPieceTypes = r";
        for other in [rooks, "movesAsPieceBehind = true", "mobilityRegionWhiteShogiPawn = *2"] {
            assert_ne!(name(other).file_name(), plain.file_name(), "{other}");
        }
    }

    #[test]
    fn a_table_is_named_by_the_rules_that_bear_on_it() {
        let cats = table_of("");
        assert_eq!(cats.file_name(), "3x4-272db564243e965d-v2.tb");
        for same in
            ["startFen = 1ls/c2/2C/SL1[-] b", "nFoldRule = 3", "nMoveRule = 9", "nFoldValue = win"]
        {
            assert!(
                table_of(same).covers(cats) && table_of(same).file_name() == cats.file_name(),
                "{same}"
            );
        }
        let absolute = "nFoldValue = win\nnFoldValueAbsolute = true";
        for other in
            ["customPiece1 = s:FbW", "stalemateValue = draw", "flagRegionWhite = a4", absolute]
        {
            assert!(
                !table_of(other).covers(cats) && table_of(other).file_name() != cats.file_name(),
                "{other}"
            );
        }
    }
}
