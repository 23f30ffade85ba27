//! Reading and writing an agent's options, such as `sims=10000,c=0.7`.

use std::cmp::Ordering;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::budget::Budget;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::text::{self, pick, quoted};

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
    let choices: Vec<_> = keys.split_whitespace().map(|key| (key, key)).collect();
    let mut given = Vec::new();
    for option in options.split(',').filter(|option| !option.trim().is_empty()) {
        let Some((example, _)) = choices.first() else {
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

/// Builders cannot fail, so they clamp the exploration constant. NaN becomes 0.
pub(super) fn clamp_exploration(c: f64) -> f32 {
    if c > 0.0 { c.min(*EXPLORATION.end()) as f32 } else { 0.0 }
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
