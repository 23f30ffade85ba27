//! Numbers as people and spreadsheets spell them.

use super::words::quoted;
use crate::error::{Result, bail, error};

/// Reads a whole number such as `100000`, `100_000`, `100,000`, `100k`, `1.5M` or `1e5`.
///
/// # Errors
/// `Syntax` if it is not whole, is too large, or is ambiguous, as `100.000` is.
pub fn count(text: &str) -> Result<u64> {
    let text = text.trim();
    let scaled = [(['k', 'K'], 3), (['m', 'M'], 6), (['g', 'G'], 9)]
        .into_iter()
        .find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?.trim_end(), power)));
    let (digits, power) = scaled.unwrap_or((text, 0));
    let number = match ungrouped(digits) {
        // `100.000` is a hundred in London and a hundred thousand in Berlin.
        Some(plain) if power == 0 && digits.matches('.').count() == 1 => {
            bail!(Syntax, "{} is ambiguous; write {plain} if that is meant", quoted(text))
        }
        Some(plain) if power == 0 => Decimal::parse(&plain),
        _ => Decimal::parse(digits),
    };
    number.and_then(|number| number.times_ten_to(power).whole()).ok_or_else(|| {
        error!(Syntax, "{} is not a whole number from 0 to {:.1e}", quoted(text), u64::MAX as f64)
    })
}

/// Reads a number that is not negative, such as `0.02`, `0,02` or `2%`.
///
/// # Errors
/// `Syntax` for any other text.
pub fn fraction(text: &str) -> Result<f64> {
    Decimal::parse(text)
        .and_then(|number| format!("{}e{}", number.digits, number.power).parse().ok())
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| error!(Syntax, "{} is not a fraction such as 0.02 or 2%", quoted(text)))
}

/// Refuses `+10` as a setting's value, where it could mean 10 or ten more than usual.
pub(crate) fn refuse_plus(word: &str) -> Result<()> {
    if word.starts_with('+') && Decimal::parse(word).is_some() {
        bail!(Setting, "{} is ambiguous: write the value itself, not what is added", quoted(word));
    }
    Ok(())
}

/// Whether a number could have thousands separators, as `1,234` and `1.234` could.
pub(crate) fn has_digit_groups(text: &str) -> bool {
    ungrouped(text).is_some()
}

/// `1500.5` for `1,500.5`, `1.500,5` or `1 500,5`, where the last mark must be the decimal one.
pub(crate) fn without_thousands(text: &str) -> Option<String> {
    let (whole, decimals) = text.split_at(text.rfind(['.', ','])?);
    ungrouped(whole).filter(|_| !whole.contains(&decimals[..1])).map(|digits| digits + decimals)
}

/// The digits of a number that is written in groups of three, as in `1,234,567`.
fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|&c| c.is_whitespace() || ",.'’".contains(c))?;
    let mut groups = text.split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups.next()?;
    let is_valid_start =
        (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    (is_valid_start && groups.all(|group| group.len() == 3 && is_digits(group)))
        .then(|| text.replace(mark, ""))
}

/// An exact number that is not negative: `digits` times ten to the `power`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decimal {
    digits: u128,
    power: i32,
}

impl Decimal {
    /// Reads `12`, `1_200`, `0.5`, `0,5`, `5e-1` or `50%`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = text.strip_prefix('+').unwrap_or(text);
        let (text, percent) = text.strip_suffix('%').map_or((text, 0), |t| (t.trim_end(), 2));
        let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let digits = whole.replace('_', "") + part;
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let places = i16::try_from(part.len()).ok()?;
        let power = i32::from(exponent.parse::<i16>().ok()?) - i32::from(places) - percent;
        Some(Self { digits: digits.parse().ok()?, power })
    }

    fn times_ten_to(self, power: i32) -> Self {
        Self { power: self.power + power, ..self }
    }

    /// The number as a numerator and a denominator, if both fit.
    pub(crate) fn ratio(self) -> Option<(u64, u64)> {
        let Self { mut digits, mut power } = self;
        while power < 0 && digits % 10 == 0 {
            (digits, power) = (digits / 10, power + 1);
        }
        let (digits, scale) =
            (u64::try_from(digits).ok()?, 10u64.checked_pow(power.unsigned_abs())?);
        if power < 0 { Some((digits, scale)) } else { Some((digits.checked_mul(scale)?, 1)) }
    }

    /// As [`Self::ratio`], or else the last convergent of its continued fraction that fits, whose
    /// relative error is about 2^-64 at most. `None` if the number is too large or too small.
    pub(crate) fn nearest_ratio(self) -> Option<(u64, u64)> {
        self.ratio().or_else(|| {
            let (mut a, mut b) =
                (self.digits, 10u128.checked_pow(u32::try_from(-self.power).ok()?)?);
            let (mut previous, mut best) = ((0, 1), (1, 0));
            while let Some(term) = a.checked_div(b).and_then(|term| u64::try_from(term).ok()) {
                let step = |last: u64, before: u64| term.checked_mul(last)?.checked_add(before);
                let Some(next) = step(best.0, previous.0).zip(step(best.1, previous.1)) else {
                    break;
                };
                (previous, best, a, b) = (best, next, b, a % b);
            }
            (best.0 > 0 && best.1 > 0).then_some(best)
        })
    }

    /// The number, if it is whole and fits.
    pub(crate) fn whole(self) -> Option<u64> {
        self.ratio().and_then(|(numerator, denominator)| (denominator == 1).then_some(numerator))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_has_many_spellings() {
        let spellings =
            "100000|100_000|100,000|100 000|100\u{A0}000|100k|100 K|0.1M|0,1m|1e5|1E+05";
        for text in spellings.split('|') {
            assert_eq!(count(text).unwrap(), 100_000, "{text}");
        }
        assert_eq!(count("1.000.000").unwrap(), 1_000_000);
        assert_eq!(count("1.250k").unwrap(), 1250);
        assert_eq!(count("18446744073709551615").unwrap(), u64::MAX);
    }

    #[test]
    fn a_count_is_never_rounded_or_guessed() {
        for text in ["", "k", "-1", "1.5", "1,5", "1e-1", "1e20", "100.000", "1.2345k", "1 2", "."]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_fraction_may_be_a_percentage() {
        for text in ["0.07", "0,07", ".07", "7%", "7 %", "7e-2"] {
            assert_eq!(fraction(text).unwrap(), 0.07, "{text}");
        }
        for text in ["", "%", "nan", "inf", "-0.1", "1e999", "1,2,3"] {
            assert!(fraction(text).is_err(), "{text}");
        }
    }
}
