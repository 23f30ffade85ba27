//! Which instruction set is in use.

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
            Self::Avx2 => super::x86::has_avx2(),
            #[cfg(all(target_arch = "x86_64", not(kings_portable)))]
            Self::Avx512 => super::x86::has_avx512(),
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
