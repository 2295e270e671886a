//! The mates that the search and the solver claim, held against the referee in small random games.

use fastrand::Rng;
use raion::{Color, Ending, Engine, Game, Limits, MateAnswer, Move, Score, Variants};

/// The longest claim that is tried against every defence.
const PLIES: u16 = 5;

fn random_definition(rng: &mut Rng) -> String {
    let (files, ranks) = (rng.usize(3..=4), rng.usize(4..=5));
    let has_check_rule = rng.bool();
    let mut pick =
        |choices: &str| rng.choice(choices.split('|').collect::<Vec<_>>()).unwrap().to_owned();
    let mut text = format!("[game]\nmaxFile = {files}\nmaxRank = {ranks}\n");
    let mut set = |key: &str, choices: &str| text += &format!("{key} = {}\n", pick(choices));
    if has_check_rule {
        set("king", "k|k|k:WfF|k:fWfF|k:KN");
        set("checkCounting", "true|false|false");
    } else {
        set("customPiece1", "k:K|k:K|k:WfF|k:fWfF");
        set("extinctionValue", "loss");
        set("extinctionPieceTypes", "k");
        set("flagMove", "true|false");
    }
    set("shogiPawn", "p");
    set("gold", "g");
    set("customPiece2", "a:fR|a:W|a:R|a:fN|a:bWfF|a:fB|a:bR");
    set("customPiece3", "b:F|b:B|b:FfW|b:N|b:DfW|b:bF");
    set("promotedPieceType", "p:-|p:g|p:g a:g|a:b");
    set("promotionRank", &format!("{ranks}|{}|1", ranks - 1));
    let short = format!("*{}", ranks - 1);
    let goals = [("-", "-"), ("-", "-"), (&*format!("*{ranks}"), "*1"), (&short, "*2")]
        .map(|(white, black)| format!("k\nflagRegionWhite = {white}\nflagRegionBlack = {black}"));
    set("flagPiece", &goals.join("|"));
    set("stalemateValue", "loss|draw|win");
    set("nMoveRule", "0|1|2|2|3|5|13");
    set("nFoldRule", "0|2|2|3");
    set("nFoldValue", "draw|win|loss");
    for key in [
        "flagPieceSafe",
        "mandatoryPiecePromotion",
        "pieceDemotion",
        "piecePromotionOnCapture",
        "pieceDrops",
        "capturesToHand",
        "dropPromoted",
        "immobilityIllegal",
        "shogiPawnDropMateIllegal",
        "perpetualCheckIllegal",
    ] {
        set(key, "true|false");
    }
    let (gap, middle) = ("1".repeat(files - 3), format!("{files}/").repeat(ranks - 4));
    let rest = files - 1;
    let board = format!("akb{gap}/p{rest}/{middle}{rest}P/{gap}BKA");
    set("startFen", &format!("{board}[Gg] w - - 1+1|{board}[] w - - 2+3"));
    text
}

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

fn wins_within(game: &Game, attacker: Color, plies: u16) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner == Some(attacker);
    }
    let mut replies = game.legal_moves().into_iter().map(|mv| after(game, mv));
    match (game.turn() == attacker, plies) {
        (true, 0) => false,
        (true, _) => replies.any(|next| wins_within(&next, attacker, plies - 1)),
        // A safe try counts as the last move, though it may have to last through one more.
        (false, 0) => replies.all(|next| {
            next.outcome()
                .is_some_and(|end| (end.winner, end.ending) == (Some(attacker), Ending::Try))
        }),
        (false, _) => replies.all(|next| wins_within(&next, attacker, plies - 1)),
    }
}

/// Holds each claim in `game` against the referee, and counts those of three plies or more.
fn try_claims(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<usize, String> {
    let (us, mut claims) = (game.turn(), Vec::new());
    let lines = engine.search(game, limits).lines;
    if let Score::Loss(plies @ ..=PLIES) = lines[0].score
        && !wins_within(game, !us, plies)
    {
        return Err(format!("a loss in {plies}"));
    }
    for line in lines {
        match line.score {
            Score::Win(plies) => claims.push((us, line.moves[0], plies)),
            Score::Loss(plies) => claims.push((!us, line.moves[0], plies)),
            _ => {}
        }
    }
    match engine.find_mate(game, limits) {
        MateAnswer::Mate(line) => claims.push((us, line[0], line.len() as u16)),
        MateAnswer::NoMate if game.legal_moves().iter().any(|&mv| mates(&after(game, mv), us)) => {
            return Err("the solver denies a mate in one".into());
        }
        _ => {}
    }
    claims.retain(|&(.., plies)| plies <= PLIES);
    match claims.iter().find(|&&(winner, mv, plies)| {
        !wins_within(&after(game, mv), winner, plies.saturating_sub(1))
    }) {
        Some(&(winner, mv, plies)) => {
            Err(format!("{winner} in {plies} by {}", game.format_move(mv)))
        }
        None => Ok(claims.iter().filter(|&&(.., plies)| plies >= 3).count()),
    }
}

fn mates(game: &Game, attacker: Color) -> bool {
    game.outcome()
        .is_some_and(|end| (end.winner, end.ending) == (Some(attacker), Ending::Checkmate))
}

fn claims_hold(seeds: std::ops::Range<u64>) {
    let (mut engine, mut limits, mut claims) = (Engine::new(), Limits::default(), 0);
    engine.set_option("USI_Hash", "1").unwrap();
    for seed in seeds.clone() {
        let mut rng = Rng::with_seed(seed);
        let definition = random_definition(&mut rng);
        let Ok(variant) = Variants::parse(&definition).unwrap().get("game") else { continue };
        let mut game = Game::new(variant);
        engine.set_option("MultiPV", ["1", "2"][seed as usize % 2]).unwrap();
        // A game that is small enough to solve is otherwise never searched.
        engine.set_option("Tablebase", if seed % 5 == 0 { "auto" } else { "off" }).unwrap();
        for _ in 0..30 {
            // A search may be halted anywhere.
            limits.nodes = Some(rng.u64(10..40) << rng.u32(..6));
            claims += try_claims(&mut engine, &game, &limits).unwrap_or_else(|claim| {
                let moves: Vec<_> = game.moves().iter().map(|&mv| game.format_move(mv)).collect();
                panic!("{definition}{claim} in {} after {}", game.sfen(), moves.join(" "))
            });
            let mut next: Vec<_> = game.legal_moves().iter().map(|&mv| after(&game, mv)).collect();
            next.retain(|next| next.outcome().is_none());
            game = rng.choice(next).unwrap_or_else(|| Game::new(variant));
        }
    }
    println!("{claims} claims hold");
    assert!(claims > seeds.count(), "only {claims} claims");
}

#[test]
fn no_rule_undoes_a_claimed_mate() {
    claims_hold(0..60);
}

#[test]
#[ignore = "takes minutes"]
fn no_rule_undoes_a_claimed_mate_in_many_games() {
    claims_hold(60..3000);
}
