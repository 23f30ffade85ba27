//! Detecting and using the instructions of x86-64.

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::{Cpu, InstructionSet};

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
    let (vendor, model) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    let family = (model >> 8 & 0xF) + (model >> 20 & 0xFF);
    !matches!(&vendor.to_le_bytes(), b"Auth" | b"Hygo") || family >= 0x19
});

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
pub(super) fn with_avx2<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu { path: InstructionSet::Avx2, fast_pdep: *FAST_PDEP })
}

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,avx512bitalg")]
pub(super) fn with_avx512<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu { path: InstructionSet::Avx512, fast_pdep: true })
}

/// Byte `i` has only bit `i` set.
const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;

#[inline]
#[target_feature(enable = "avx2")]
fn halves(bytes: &[u8; 64]) -> [__m256i; 2] {
    // SAFETY: both types are 64 bytes, and any bits are valid for either.
    unsafe { std::mem::transmute::<[u8; 64], [__m256i; 2]>(*bytes) }
}

/// The set of the bytes whose high bit is set.
#[inline]
#[target_feature(enable = "avx2")]
fn movemask(low: __m256i, high: __m256i) -> u64 {
    u64::from(_mm256_movemask_epi8(low) as u32) | (_mm256_movemask_epi8(high) as u64) << 32
}

/// All ones in each byte for which `bytes` has the bit that `bits` has.
#[inline]
#[target_feature(enable = "avx2")]
fn has_bits(bytes: __m256i, bits: __m256i) -> __m256i {
    _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits)
}

/// Expands the four bytes of `set` at `byte_indices` to 32 bytes: all ones for each bit that is set.
#[inline]
#[target_feature(enable = "avx2")]
fn bits_to_bytes(set: __m256i, byte_indices: [i64; 4]) -> __m256i {
    let every_byte = |at: usize| byte_indices[at] * 0x0101_0101_0101_0101;
    let byte_indices =
        _mm256_setr_epi64x(every_byte(0), every_byte(1), every_byte(2), every_byte(3));
    has_bits(_mm256_shuffle_epi8(set, byte_indices), _mm256_set1_epi64x(BITS))
}

/// The cells whose value is in `wanted`: one shuffle finds each value's byte, another its bit.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn with_values(values: &[u8; 64], wanted: u64) -> u64 {
    let (wanted, bits) = (_mm256_set1_epi64x(wanted as i64), _mm256_set1_epi64x(BITS));
    let is_wanted = |values| {
        let byte_indices = _mm256_and_si256(_mm256_srli_epi16::<3>(values), _mm256_set1_epi8(7));
        has_bits(_mm256_shuffle_epi8(wanted, byte_indices), _mm256_shuffle_epi8(bits, values))
    };
    let [low, high] = halves(values);
    movemask(is_wanted(low), is_wanted(high))
}

/// The places of the numbers that are below `bound`. All must fit an `i32`.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn below(numbers: &[u32; 64], bound: u32) -> u64 {
    // SAFETY: both types are 256 bytes, and any bits are valid for either.
    let parts = unsafe { std::mem::transmute::<[u32; 64], [__m256i; 8]>(*numbers) };
    let is_below = |part: usize| _mm256_cmpgt_epi32(_mm256_set1_epi32(bound as i32), parts[part]);
    let as_bytes = |first: usize| {
        let pair = |part: usize| _mm256_packs_epi32(is_below(part), is_below(part + 1));
        // Packing interleaves the halves of its vectors, and the permutation undoes that.
        let bytes = _mm256_packs_epi16(pair(first), pair(first + 2));
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
    };
    movemask(as_bytes(0), as_bytes(4))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn with_kinds(kinds: &[u8; 64], wanted: u16) -> u64 {
    let wanted = bits_to_bytes(_mm256_set1_epi16(wanted as i16), [0, 1, 0, 1]);
    let [low, high] = halves(kinds);
    movemask(_mm256_shuffle_epi8(wanted, low), _mm256_shuffle_epi8(wanted, high))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn highest(cells: u64, kinds: &[u8; 64], scores: &[u8; 16]) -> (u64, u8) {
    // SAFETY: both types are 16 bytes, and any bits are valid for either.
    let scores = unsafe { std::mem::transmute::<[u8; 16], __m128i>(*scores) };
    let (scores, set) = (_mm256_broadcastsi128_si256(scores), _mm256_set1_epi64x(cells as i64));
    let [low, high] = halves(kinds);
    let low = _mm256_and_si256(_mm256_shuffle_epi8(scores, low), bits_to_bytes(set, [0, 1, 2, 3]));
    let high =
        _mm256_and_si256(_mm256_shuffle_epi8(scores, high), bits_to_bytes(set, [4, 5, 6, 7]));
    let most = _mm256_max_epu8(low, high);
    let most = _mm_max_epu8(_mm256_castsi256_si128(most), _mm256_extracti128_si256::<1>(most));
    // The only instruction that reduces a vector finds the least of eight 16-bit numbers.
    let flipped = _mm_xor_si128(most, _mm_set1_epi8(-1));
    let least = _mm_minpos_epu16(_mm_min_epu8(flipped, _mm_srli_epi16::<8>(flipped)));
    let top = _mm256_broadcastb_epi8(_mm_xor_si128(least, _mm_set1_epi8(-1)));
    let best = movemask(_mm256_cmpeq_epi8(low, top), _mm256_cmpeq_epi8(high, top));
    (best & cells, !_mm_cvtsi128_si32(least) as u8)
}
