//! What other programs call the built-in games.

use crate::variant::Variant;

/// Whether `name` is the game's in any of the usual spellings, such as `judkinshogi` for `judkins`
/// or `Goro Goro Shogi` for `gorogoro`. A user's game has only its own name.
pub fn is_name_of(variant: Variant, name: &str) -> bool {
    variant.is_named(name) || variant.is_built_in() && stem(name) == stem(variant.name())
}

fn stem(name: &str) -> String {
    let name = name.replace('+', "plus").to_ascii_lowercase();
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    match letters.strip_suffix("shogi").unwrap_or(&letters).trim_end_matches('s') {
        "" => letters,
        // SjaakII names it after the knight and the lance.
        "gorogoronl" => "gorogoroplu".into(),
        stem => stem.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_is_of_one_game() {
        let games = |name: &str| -> Vec<_> {
            Variant::built_in().filter(|&it| is_name_of(it, name)).map(Variant::name).collect()
        };
        Variant::built_in().for_each(|game| assert_eq!(games(game.name()), [game.name()]));
        assert_eq!(games("judkinshogi"), ["judkins"]);
        assert_eq!(games("gorogoro_shogi"), ["gorogoro"]);
        assert_eq!(games("gorogoronl_shogi"), ["gorogoroplus"]);
        assert!(games("shoshogi").is_empty() && games("").is_empty());
    }
}
