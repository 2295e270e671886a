/// One number that depends on all of `numbers`, and is the same in every run.
pub fn mix(numbers: &[u64]) -> u64 {
    numbers.iter().fold(0, |mixed, number| fastrand::Rng::with_seed(mixed ^ number).u64(..))
}
