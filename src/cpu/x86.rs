//! Detecting and using the instructions of x86-64.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::{Cpu, Path};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("avx512bitalg")
}

static FAST_PDEP: LazyLock<bool> = LazyLock::new(|| {
    #[allow(unused_unsafe, reason = "older compilers ask for it")]
    // SAFETY: every x86-64 CPU has `cpuid` and these two leaves.
    let (maker, model) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    let family = (model >> 8 & 0xF) + (model >> 20 & 0xFF);
    !matches!(&maker.to_le_bytes(), b"Auth" | b"Hygo") || family >= 0x19
});

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
pub(super) fn with_avx2<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu { path: Path::Avx2, fast_pdep: *FAST_PDEP })
}

/// The cells whose value is in `wanted`: one shuffle finds each value's byte, another its bit.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn with_values(values: &[u8; 64], wanted: u64) -> u64 {
    let wanted = _mm256_set1_epi64x(wanted as i64);
    let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
    let mut cells = 0;
    for half in [0, 32] {
        // SAFETY: 32 bytes follow either offset.
        let values = unsafe { _mm256_loadu_si256(values[half..].as_ptr().cast()) };
        let eighths = _mm256_and_si256(_mm256_srli_epi16::<3>(values), _mm256_set1_epi8(7));
        let (byte, bit) = (_mm256_shuffle_epi8(wanted, eighths), _mm256_shuffle_epi8(bits, values));
        let is_wanted = _mm256_cmpeq_epi8(_mm256_and_si256(byte, bit), bit);
        cells |= u64::from(_mm256_movemask_epi8(is_wanted) as u32) << half;
    }
    cells
}
