//! How long a search thinks about one move.

use std::fmt;
use std::time::{Duration, Instant};

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Budget {
    Sims(u64),
    Time(Duration),
}

impl Budget {
    pub(super) const DEFAULT: Self = Self::Sims(1000);

    pub(super) fn sims(sims: u64) -> Self {
        Self::Sims(sims.clamp(1, limits::SIMULATIONS))
    }

    pub(super) fn time(time: Duration) -> Self {
        Self::Time(time.clamp(Duration::from_micros(1), limits::THINKING))
    }

    pub(super) fn is_reproducible(self) -> bool {
        matches!(self, Self::Sims(_))
    }

    pub(super) fn start(self) -> Meter {
        match self {
            Self::Sims(sims) => Meter { spent: 0, sims, clock: None },
            Self::Time(time) => {
                Meter { spent: 0, sims: limits::SIMULATIONS, clock: Some((Instant::now(), time)) }
            }
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sims(sims) => write!(f, "sims={sims}"),
            Self::Time(time) => write!(f, "ms={}", time.as_nanos() as f64 / 1e6),
        }
    }
}

/// A budget that is being spent.
#[derive(Debug)]
pub(super) struct Meter {
    spent: u64,
    sims: u64,
    clock: Option<(Instant, Duration)>,
}

impl Meter {
    /// Reading the clock costs a twentieth of the quickest simulation.
    const SIMS_PER_LOOK: u64 = 4;

    /// Counts one more simulation, if there is room for it. There always is for the first.
    #[inline(always)]
    pub(super) fn allows(&mut self) -> bool {
        self.allows_within(1, 1)
    }

    /// As [`Meter::allows`], within the first `part` of `parts` equal parts of the budget.
    #[inline(always)]
    pub(super) fn allows_within(&mut self, part: u32, parts: u32) -> bool {
        let is_late = |(start, time): (Instant, Duration)| start.elapsed() * parts >= time * part;
        let looks = self.spent > 0 && self.spent.is_multiple_of(Self::SIMS_PER_LOOK);
        let allowed = self.spent * u64::from(parts) < self.sims * u64::from(part)
            && !(looks && self.clock.is_some_and(is_late));
        self.spent += u64::from(allowed);
        allowed
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }
}
