//! Reading an agent's options, such as `sims=10000,c=0.7`.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::budget::Budget;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::text::{self, pick, quoted};

/// Hands each `key=value` to `set`, with the key spelled as in `known`.
pub(super) fn each(
    kind: &str,
    options: &str,
    known: &[&'static str],
    mut set: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let choices: Vec<_> = known.iter().map(|&key| (key, key)).collect();
    let mut given = Vec::new();
    for option in options.split(',').filter(|option| !option.trim().is_empty()) {
        let Some(example) = known.first() else {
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
        let key = pick(&format!("option of {kind}"), key, &choices)?;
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
    Ok(Budget::time(Duration::from_nanos((ms * 1e6).round() as u64)))
}

pub(super) fn count(value: &str, range: RangeInclusive<u64>) -> Result<u64> {
    within(text::count(value)?, range)
}

pub(super) fn number(value: &str, range: RangeInclusive<f64>) -> Result<f64> {
    // A canonical spec may hold more digits than a person writes.
    within(value.parse().or_else(|_| text::fraction(value))?, range)
}

pub(super) fn switch(value: &str) -> Result<bool> {
    pick("value", value, &[("true", true), ("false", false), ("on", true), ("off", false)])
}

/// An exploration constant from a builder, which cannot refuse it.
pub(super) fn exploration(c: f64) -> f32 {
    if c > 0.0 { c.min(*EXPLORATION.end()) as f32 } else { 0.0 }
}

pub(super) const EXPLORATION: RangeInclusive<f64> = 0.0..=100.0;
/// In megabytes.
pub(super) const MEMORY: RangeInclusive<u64> = 1..=limits::SEARCH_MEGABYTES;
pub(super) const DEFAULT_MEMORY: u64 = 256;

fn within<T: PartialOrd + std::fmt::Display>(value: T, range: RangeInclusive<T>) -> Result<T> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(error!(Setting, "{value} is not from {} to {}", range.start(), range.end())),
    }
}

/// Adds `,key=value` to a spec, unless the value is the usual one.
pub(super) fn note<T: PartialEq + std::fmt::Display>(
    spec: &mut String,
    key: &str,
    value: T,
    usual: T,
) {
    if value != usual {
        *spec += &format!(",{key}={value}");
    }
}
