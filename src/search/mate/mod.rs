//! Mating problems.

#[derive(Clone, Debug)]
pub enum MateAnswer {
    Mate(Vec<crate::types::Move>),
    NoMate,
    Unknown,
}
pub fn solve(_: &crate::position::Game, _: usize, _: &dyn Fn() -> bool) -> MateAnswer {
    MateAnswer::Unknown
}
