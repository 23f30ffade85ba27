//! Which path is in use.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::error::{Error, Result, bail};
use crate::text;

const NAMES: [(&str, Path); 3] =
    [("portable", Path::Portable), ("avx2", Path::Avx2), ("avx512", Path::Avx512)];

/// The place in `NAMES` of the path in use, once it is known.
static IN_USE: AtomicU8 = AtomicU8::new(u8::MAX);

/// A set of instructions that the engine has code for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Path {
    /// Plain Rust, for any CPU.
    Portable,
    /// AVX2 with `popcnt` and BMI2.
    Avx2,
    /// AVX-512 as in Ice Lake, Zen 4 and later.
    Avx512,
}

impl Path {
    /// The paths that this CPU can run, the widest last.
    pub fn available() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(_, path)| path).filter(|path| path.is_available())
    }

    /// The widest path available, unless another was [forced](force).
    #[inline]
    pub fn in_use() -> Self {
        NAMES.get(usize::from(IN_USE.load(Relaxed))).map_or_else(Self::detect, |&(_, path)| path)
    }

    #[cold]
    fn detect() -> Self {
        let widest = Self::available().last().unwrap_or(Self::Portable);
        // A path that another thread has forced meanwhile stands.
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

/// Makes the whole process use `path` from now on, if this CPU can.
pub fn force(path: Path) -> Result<()> {
    if !path.is_available() {
        let available: Vec<String> = Path::available().map(|path| path.to_string()).collect();
        bail!(Setting, "this CPU cannot run the path {path} (choices: {})", available.join(", "));
    }
    IN_USE.store(path as u8, Relaxed);
    Ok(())
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].0)
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::pick("CPU path", &text.replace('-', ""), &NAMES)
    }
}
