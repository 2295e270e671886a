//! The networks that the program holds.

use std::sync::{Arc, LazyLock, OnceLock};

use super::file::{Header, read_header};
use super::{Fingerprint, Network};
use crate::variant::Variant;

/// A file says which rules it is for, so a game needs only its line here.
const FILES: &[&[u8]] = &[
    include_bytes!("5x6.nnue"),
    include_bytes!("9x9.nnue"),
    include_bytes!("annanshogi.nnue"),
    include_bytes!("cannonshogi.nnue"),
    include_bytes!("checkshogi.nnue"),
    include_bytes!("euroshogi.nnue"),
    include_bytes!("judkins.nnue"),
    include_bytes!("kkomajanggi.nnue"),
    include_bytes!("kyotoshogi.nnue"),
    include_bytes!("micro.nnue"),
    include_bytes!("minishogi.nnue"),
    include_bytes!("torishogi.nnue"),
    include_bytes!("yarishogi.nnue"),
];

const WHOLE: &str = "the built-in networks are whole";

/// One of [`FILES`]. Its weights are read when its game is first played.
struct BuiltIn {
    header: Header,
    bytes: &'static [u8],
    network: OnceLock<Arc<Network>>,
}

static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let header = |bytes| read_header(bytes).expect(WHOLE).0;
    let entry = |&bytes| BuiltIn { header: header(bytes), bytes, network: OnceLock::new() };
    FILES.iter().map(entry).collect()
});

/// Of several for the same rules, that which was made for this very game.
pub fn built_in(variant: Variant) -> Option<&'static Arc<Network>> {
    let rules = Fingerprint::of(variant);
    let serving = BUILT_IN.iter().filter(|it| it.header.rules == rules);
    let found = serving.min_by_key(|it| !variant.played_as().is_named(&it.header.game))?;
    Some(found.network.get_or_init(|| Network::from_bytes(found.bytes.into()).expect(WHOLE).into()))
}
