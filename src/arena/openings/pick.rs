use fastrand::Rng;

/// The same draw on every platform, which a `usize` range would not give.
pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[rng.u32(..items.len() as u32) as usize])
}
