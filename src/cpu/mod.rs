//! The instruction sets that the engine can use, chosen at run time.
//!
//! The hot loops are compiled once for each, and all give the same results. [`force`] exists to
//! prove that, and to compare their speed.

#![allow(unsafe_code, reason = "instructions that are found at run time cannot be called safely")]

mod portable;
#[cfg(all(target_arch = "x86_64", not(kings_portable)))]
mod x86;

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::error::{Error, Result, bail};
use crate::text;

const NAMES: [(&str, InstructionSet); 3] = [
    ("portable", InstructionSet::Portable),
    ("avx2", InstructionSet::Avx2),
    ("avx512", InstructionSet::Avx512),
];

/// The place in `NAMES` of the set in use, once it is known.
static IN_USE: AtomicU8 = AtomicU8::new(u8::MAX);

/// A set of instructions that the engine has code for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Plain Rust, for any CPU.
    Portable,
    /// AVX2 with `popcnt` and BMI2.
    Avx2,
    /// AVX-512 as in Ice Lake, Zen 4 and later.
    Avx512,
}

impl InstructionSet {
    /// The sets that this CPU can run, the widest last.
    pub fn available() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(_, set)| set).filter(|set| set.is_available())
    }

    /// The widest set available, unless another was [forced](force).
    #[inline]
    pub fn in_use() -> Self {
        NAMES.get(usize::from(IN_USE.load(Relaxed))).map_or_else(Self::detect, |&(_, set)| set)
    }

    #[cold]
    fn detect() -> Self {
        let widest = Self::available().last().unwrap_or(Self::Portable);
        // A set that another thread has forced meanwhile is kept.
        let _ = IN_USE.compare_exchange(u8::MAX, widest as u8, Relaxed, Relaxed);
        widest
    }

    fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
            Self::Avx2 => x86::has_avx2(),
            #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
            Self::Avx512 => x86::has_avx512(),
            #[cfg(not(all(target_arch = "x86_64", not(kings_portable))))]
            _ => false,
        }
    }
}

/// Makes the whole process use `set` from now on.
///
/// # Errors
///
/// If this CPU lacks the set.
pub fn force(set: InstructionSet) -> Result<()> {
    if !set.is_available() {
        let available: Vec<String> =
            InstructionSet::available().map(|set| set.to_string()).collect();
        bail!(Setting, "this CPU cannot run {set} (choices: {})", available.join(", "));
    }
    IN_USE.store(set as u8, Relaxed);
    Ok(())
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].0)
    }
}

impl FromStr for InstructionSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::pick("instruction set", &text.replace('-', ""), &NAMES)
    }
}

/// A token that proves that this CPU has an instruction set, with the operations that use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cpu {
    path: InstructionSet,
    /// Before Zen 3, AMD's `pdep` is microcode and slower than doing without.
    fast_pdep: bool,
}

impl Cpu {
    pub(crate) const PORTABLE: Self = Self { path: InstructionSet::Portable, fast_pdep: false };

    /// Whether [`Cpu::nth_bit`] takes just two instructions.
    #[inline(always)]
    pub(crate) fn has_fast_nth_bit(self) -> bool {
        self.path != InstructionSet::Portable && self.fast_pdep
    }

    /// Bit select: the index of the set bit that has `skipped` set bits below it. There must be one.
    #[inline(always)]
    pub(crate) fn nth_bit(self, set: u64, skipped: u32) -> u32 {
        #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
        if self.has_fast_nth_bit() {
            // SAFETY: every path but the portable one has BMI2.
            return unsafe { std::arch::x86_64::_pdep_u64(1 << skipped, set) }.trailing_zeros();
        }
        portable::nth_bit(set, skipped)
    }

    /// Those of `cells` whose value, below 64, is in the set `wanted`.
    #[inline(always)]
    pub(crate) fn with_values(self, cells: u64, values: &[u8; 64], wanted: u64) -> u64 {
        #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
        if self.path != InstructionSet::Portable {
            // SAFETY: every path but the portable one has AVX2.
            return cells & unsafe { x86::with_values(values, wanted) };
        }
        portable::with_values(cells, values, wanted)
    }

    /// Those of `cells` whose value, below 64, has a rank of `least` or more. Ranks fit an `i32`.
    #[inline(always)]
    pub(crate) fn with_ranks(
        self,
        cells: u64,
        values: &[u8; 64],
        ranks: &[u32; 64],
        least: u32,
    ) -> u64 {
        #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
        if self.path != InstructionSet::Portable {
            // SAFETY: every path but the portable one has AVX2.
            return cells & unsafe { x86::with_values(values, !x86::below(ranks, least)) };
        }
        portable::cells_where(cells, |cell| ranks[usize::from(values[cell]) % 64] >= least)
    }

    /// As [`Cpu::with_values`], and quicker, for values (the lanes' card kinds) below 16.
    #[inline(always)]
    pub(crate) fn with_kinds(self, cells: u64, kinds: &[u8; 64], wanted: u16) -> u64 {
        #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
        if self.path != InstructionSet::Portable {
            // SAFETY: every path but the portable one has AVX2.
            return cells & unsafe { x86::with_kinds(kinds, wanted) };
        }
        portable::with_values(cells, kinds, wanted.into())
    }

    /// Those of `cells` whose kind, below 16, has the highest score among them, and that score.
    #[inline(always)]
    pub(crate) fn highest(self, cells: u64, kinds: &[u8; 64], scores: &[u8; 16]) -> (u64, u8) {
        #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
        if self.path != InstructionSet::Portable {
            // SAFETY: every path but the portable one has AVX2.
            return unsafe { x86::highest(cells, kinds, scores) };
        }
        portable::highest(cells, kinds, scores)
    }
}

/// Starts to bring a value into the cache, on CPUs where that can be asked for.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// Runs `work`, compiled for the bit instructions and AVX2 if the path in use has them.
///
/// Only what is inlined gains: mark the closure and all beneath it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn dispatch<T>(work: impl FnOnce(Cpu) -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
    if InstructionSet::in_use() != InstructionSet::Portable {
        // SAFETY: only a path that was detected is ever in use, and all but one have these.
        return unsafe { x86::with_avx2(work) };
    }
    work(Cpu::PORTABLE)
}

/// As [`dispatch`], for loops that gain from the widest vectors.
#[inline(always)]
pub(crate) fn dispatch_widest<T>(work: impl FnOnce(Cpu) -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
    if InstructionSet::in_use() == InstructionSet::Avx512 {
        // SAFETY: only a path that was detected is ever in use.
        return unsafe { x86::with_avx512(work) };
    }
    dispatch(work)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn every_path_agrees_with_a_plain_loop() {
        let mut rng = Rng::new(1);
        for round in 0..2000 {
            let set = (0..round % 4).fold(u64::MAX, |set, _| set & rng.word());
            let members = (0..64).filter(|bit| set >> bit & 1 == 1);
            let (values, wanted) = ([0; 64].map(|_| rng.below(64) as u8), rng.word());
            let kept = members.clone().filter(|&bit| wanted >> values[bit as usize] & 1 == 1);
            let kept: u64 = kept.map(|bit| 1 << bit).sum();
            let ranks = std::array::from_fn(|value| 999 + (wanted >> value & 1) as u32);
            let (kinds, scores) = (values.map(|value| value % 16), rng.word().to_le_bytes());
            let scores: [u8; 16] = std::array::from_fn(|kind| scores[kind % 8]);
            let score = |&bit: &u32| scores[usize::from(kinds[bit as usize])];
            let top = members.clone().map(|bit| score(&bit)).max().unwrap_or(0);
            let best: u64 = members.clone().filter(|bit| score(bit) == top).map(|b| 1 << b).sum();
            for cpu in InstructionSet::available().map(|path| Cpu { path, fast_pdep: true }) {
                assert_eq!(cpu.with_values(set, &values, wanted), kept);
                assert_eq!(cpu.with_ranks(set, &values, &ranks, 1000), kept);
                let of_kinds = cpu.with_values(set, &kinds, wanted);
                assert_eq!(cpu.with_kinds(set, &kinds, wanted as u16), of_kinds);
                assert_eq!(cpu.highest(set, &kinds, &scores), (best, top));
                assert!((0..).zip(members.clone()).all(|(n, bit)| cpu.nth_bit(set, n) == bit));
            }
        }
    }
}
