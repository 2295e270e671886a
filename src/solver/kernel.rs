//! The one operation that takes back a move in 256 positions: pick rows, then pick columns.

use std::array;

use super::lanes::Lanes;

/// For each row or column before a move, the one after it, or [`NOWHERE`].
pub type Pick = [u8; 16];

/// The move is not possible here. Byte shuffles turn this index into a zero.
pub const NOWHERE: u8 = 0x80;

pub trait Kernel: Copy + Send + Sync {
    /// A [`Pick`] of columns, made ready for use.
    type Columns: Send + Sync;

    fn prepare(self, columns: &Pick) -> Self::Columns;

    /// The lanes from which a move leads into `after`.
    fn take_back(self, after: &Lanes, rows: &Pick, columns: &Self::Columns) -> Lanes;

    /// Calls `work`, compiled for this kernel's instructions if it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// The columns from which a move leads into the set `after`.
fn columns_before(columns: &Pick, after: u16) -> u16 {
    let leads_there =
        |column: &usize| columns[*column] != NOWHERE && after & 1 << columns[*column] != 0;
    (0..16).filter(leads_there).fold(0, |before, column| before | 1 << column)
}

/// Table lookups, for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    type Columns = [[u16; 256]; 2];

    fn prepare(self, columns: &Pick) -> Self::Columns {
        [0, 8].map(|shift| array::from_fn(|byte| columns_before(columns, (byte as u16) << shift)))
    }

    #[inline(always)]
    fn take_back(self, after: &Lanes, rows: &Pick, [low, high]: &Self::Columns) -> Lanes {
        let after = after.rows();
        Lanes::from_rows(rows.map(|row| {
            let [first, second] = after.get(usize::from(row)).unwrap_or(&0).to_le_bytes();
            low[usize::from(first)] | high[usize::from(second)]
        }))
    }

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64 as x86;
    use std::array;
    use std::mem::transmute;

    use super::{Kernel, Lanes, Pick, columns_before};

    /// Byte shuffles. A value is proof that the processor has them.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    impl Avx2 {
        pub fn detect() -> Option<Avx2> {
            let present = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            present.then_some(Avx2(()))
        }
    }

    impl Kernel for Avx2 {
        /// What each low and each high nibble gives to its own byte of a row, and to the other one.
        type Columns = [[x86::__m256i; 2]; 2];

        fn prepare(self, columns: &Pick) -> Self::Columns {
            [0, 1].map(|crossing| {
                [0, 4].map(|shift| {
                    let table: [u8; 32] = array::from_fn(|index| {
                        let (byte, nibble) = (index / 16, index as u16 % 16);
                        columns_before(columns, nibble << (8 * byte + shift)).to_le_bytes()
                            [byte ^ crossing]
                    });
                    // SAFETY: both types are 32 bytes of plain data.
                    unsafe { transmute::<[u8; 32], x86::__m256i>(table) }
                })
            })
        }

        #[inline(always)]
        fn take_back(self, after: &Lanes, rows: &Pick, [own, other]: &Self::Columns) -> Lanes {
            // SAFETY: `self` proves AVX2, and the casts are between plain data of equal size.
            unsafe {
                let rows = x86::_mm256_broadcastsi128_si256(transmute::<Pick, x86::__m128i>(*rows));
                let picked =
                    x86::_mm256_shuffle_epi8(transmute::<Lanes, x86::__m256i>(*after), rows);
                let nibble = x86::_mm256_set1_epi8(0xf);
                let low = x86::_mm256_and_si256(picked, nibble);
                let high = x86::_mm256_and_si256(x86::_mm256_srli_epi16(picked, 4), nibble);
                let own = x86::_mm256_or_si256(
                    x86::_mm256_shuffle_epi8(own[0], low),
                    x86::_mm256_shuffle_epi8(own[1], high),
                );
                let other = x86::_mm256_or_si256(
                    x86::_mm256_shuffle_epi8(other[0], low),
                    x86::_mm256_shuffle_epi8(other[1], high),
                );
                let crossed = x86::_mm256_permute4x64_epi64(other, 0b01_00_11_10);
                transmute::<x86::__m256i, Lanes>(x86::_mm256_or_si256(own, crossed))
            }
        }

        fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `self` proves that the processor has these features.
            unsafe { with_avx2(work) }
        }
    }
}
