//! An agent's options, such as `sims=10000,c=0.7`, and the budget that they set for a move.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::error::{Result, bail, error};
use crate::game::View;
use crate::text::{self, pick, quoted};
use crate::{limits, stop};

pub(super) const EXPLORATION: RangeInclusive<f64> = 0.0..=100.0;
pub(super) const MEGABYTES: RangeInclusive<u64> = 1..=limits::SEARCH_MEGABYTES;
pub(super) const DEFAULT_MEGABYTES: u64 = 256;

/// Calls `set` for each `key=value` in `options`. `keys` lists the valid keys, separated by spaces.
pub(super) fn parse(
    kind: &str,
    options: &str,
    keys: &str,
    mut set: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let (keys, mut given) = (Vec::from_iter(keys.split_whitespace()), Vec::new());
    for option in options.split(',').filter(|option| !option.trim().is_empty()) {
        let Some(example) = keys.first() else {
            bail!(Setting, "{kind} takes no options, but got {}", quoted(options));
        };
        let Some((key, value)) = option.split_once('=') else {
            bail!(
                Setting,
                "{} is not an option such as {example}=1000; commas separate the options of \
                 {kind}, so write numbers without them",
                quoted(option.trim())
            );
        };
        let key = keys[text::position(&format!("option of {kind}"), key, &keys)?];
        if given.contains(&key) {
            bail!(Setting, "the option {key} of {kind} is given twice");
        }
        given.push(key);
        set(key, value.trim()).map_err(|cause| cause.context(format_args!("{kind}:{key}")))?;
    }
    if given.contains(&"sims") && given.contains(&"ms") {
        bail!(Setting, "{kind} takes one budget: sims or ms");
    }
    Ok(())
}

/// The budget that `sims` or `ms` sets.
pub(super) fn budget(key: &str, value: &str) -> Result<Budget> {
    if key == "sims" {
        return count(value, 1..=limits::SIMULATIONS).map(Budget::sims);
    }
    let ms = number(value, 0.001..=limits::THINKING.as_millis() as f64)?;
    Ok(Budget::Time(Duration::from_nanos((ms * 1e6).round() as u64)))
}

pub(super) fn count(value: &str, range: RangeInclusive<u64>) -> Result<u64> {
    within(text::count(value)?, range)
}

pub(super) fn number(value: &str, range: RangeInclusive<f64>) -> Result<f64> {
    // A canonical spec may have more digits than `text::fraction` accepts.
    within(value.parse().or_else(|_| text::fraction(value))?, range)
}

/// Checks that the option `version` names the one version of an agent that this release has.
pub(super) fn check_version(value: &str, current: u64) -> Result<()> {
    match count(value, 1..=u64::MAX)?.cmp(&current) {
        Ordering::Equal => Ok(()),
        Ordering::Less => bail!(
            Version,
            "version {value} is gone; leave the option out for version {current}, which plays differently"
        ),
        Ordering::Greater => {
            bail!(Version, "version {value} is from a newer release; this one has {current}")
        }
    }
}

pub(super) fn boolean(value: &str) -> Result<bool> {
    pick("value", value, &[("true", true), ("false", false), ("on", true), ("off", false)])
}

fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>) -> Result<T> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(error!(Setting, "{value} is not from {} to {}", range.start(), range.end())),
    }
}

/// Appends `,key=value` to a spec.
pub(super) fn write_unless_default<T: Display>(spec: &mut String, key: &str, value: T, default: T) {
    if value.to_string() != default.to_string() {
        *spec += &format!(",{key}={value}");
    }
}

/// How long a search thinks about one move.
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

impl Display for Budget {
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

    /// Changes a number of simulations. A time stays as it is.
    pub(super) fn set_sims(&mut self, sims: f32) {
        if self.timer.is_none() {
            self.sims = ((sims + 0.5) as u64).min(limits::SIMULATIONS);
        }
    }

    pub(super) fn sims(&self) -> u64 {
        self.sims
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }
}
