//! How long a search thinks about one move.

use std::fmt;
use std::time::{Duration, Instant};

use crate::game::View;
use crate::{limits, stop};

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

    /// Starts a search of `view`. A timed one spends no time on a forced move.
    pub(super) fn start(self, view: &View<'_>) -> Meter {
        match self {
            Self::Time(_) if view.legal_moves().len() == 1 => Self::Sims(1).start(view),
            Self::Sims(sims) => Meter { spent: 0, sims, timer: None },
            Self::Time(time) => {
                Meter { spent: 0, sims: limits::SIMULATIONS, timer: Some((Instant::now(), time)) }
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

/// Counts the simulations of one search against its budget.
#[derive(Debug)]
pub(super) struct Meter {
    spent: u64,
    sims: u64,
    /// With a time budget, the start and the time allowed.
    timer: Option<(Instant, Duration)>,
}

impl Meter {
    /// Reading the clock costs a twentieth of the quickest simulation.
    const SIMS_PER_CHECK: u64 = 4;

    /// Counts one more simulation, if the budget allows it and no [stop] is requested. It always
    /// allows the first.
    #[inline(always)]
    pub(super) fn try_spend(&mut self) -> bool {
        self.try_spend_within(1, 1)
    }

    /// As [`Meter::try_spend`], but uses only the fraction `part / parts` of the budget.
    #[inline(always)]
    pub(super) fn try_spend_within(&mut self, part: u32, parts: u32) -> bool {
        let is_late = |(start, time): (Instant, Duration)| start.elapsed() * parts >= time * part;
        let is_check_due = self.spent > 0 && self.spent.is_multiple_of(Self::SIMS_PER_CHECK);
        let allowed = self.spent * u64::from(parts) < self.sims * u64::from(part)
            && !(is_check_due && (self.timer.is_some_and(is_late) || stop::is_requested()));
        self.spent += u64::from(allowed);
        allowed
    }

    /// Multiplies a number of simulations, but leaves at least one. A time stays as it is.
    pub(super) fn scale(&mut self, factor: f32) {
        if self.timer.is_none() {
            self.sims = ((self.sims as f32 * factor + 0.5) as u64).clamp(1, limits::SIMULATIONS);
        }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }
}
