//! The choice of vector and bit instructions at run time, so that one build is fast everywhere.

/// A value of such a type is proof that the processor has its instructions.
pub trait InstructionSet: Copy + Send + Sync {
    /// Calls `work`, which is compiled for these instructions as far as it is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// What every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub struct Baseline;

impl InstructionSet for Baseline {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// WebAssembly cannot ask for its vectors at run time: a module has them or not.
#[cfg(target_feature = "simd128")]
#[derive(Clone, Copy, Debug)]
pub struct Simd128;

#[cfg(target_feature = "simd128")]
impl InstructionSet for Simd128 {
    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// One list serves both to detect the features and to enable them, so the two cannot disagree.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! instruction_set {
    ($Set:ident, $is_detected:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $Set(());

        impl $Set {
            #[inline]
            pub fn detect() -> Option<Self> {
                ($(std::arch::$is_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl InstructionSet for $Set {
            #[inline(always)]
            fn run<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: only `detect` makes a `self`, and it has seen each of the features.
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
instruction_set! { Avx2, is_x86_feature_detected, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt" }
#[cfg(target_arch = "x86_64")]
instruction_set! {
    Avx512, is_x86_feature_detected,
    "avx512f", "avx512bw", "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}
#[cfg(target_arch = "x86_64")]
instruction_set! {
    Avx512Gfni, is_x86_feature_detected,
    "gfni", "avx512vl", "avx512f", "avx512bw", "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}
#[cfg(target_arch = "x86_64")]
instruction_set! { Avx512Vnni, is_x86_feature_detected, "avx512vnni", "avx512f", "avx512bw" }
#[cfg(target_arch = "aarch64")]
instruction_set! { Neon, is_aarch64_feature_detected, "neon" }

#[cfg(target_arch = "x86_64")]
static AVX2: std::sync::LazyLock<Option<Avx2>> = std::sync::LazyLock::new(Avx2::detect);

/// Calls `work` with the bit instructions of the last decade, if the processor has them. It is
/// compiled twice for that, as far as it is inlined.
#[inline(always)]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = *AVX2 {
        return avx2.run(work);
    }
    Baseline.run(work)
}

/// False only for an x86-64 without AVX2.
pub fn has_common_instructions() -> bool {
    #[cfg(target_arch = "x86_64")]
    return AVX2.is_some();
    #[cfg(not(target_arch = "x86_64"))]
    return true;
}

/// As [`with_bit_instructions`], but compiled once, for a caller who [`has_common_instructions`].
#[inline(always)]
pub fn with_common_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    return AVX2.expect("the caller has checked").run(work);
    #[cfg(not(target_arch = "x86_64"))]
    return Baseline.run(work);
}

/// Asks the processor to fetch `target` from memory, which it is free to ignore. Any address will do.
#[inline(always)]
pub fn prefetch<T>(target: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has SSE, and a prefetch has no effect on the program.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(target.cast(), _MM_HINT_T0);
    }
    let _ = target;
}
