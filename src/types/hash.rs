/// Fibonacci hashing: numbers that lie close together come out far apart, in the high bits too.
#[inline(always)]
pub const fn spread(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
