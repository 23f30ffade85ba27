//! The choice of strength function: a formula, a table or a user's own code.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::Strength;
use super::digits::Digits;

/// How points become strength.
///
/// ```
/// use digit_kings::strength::{Measure, Strength};
///
/// let last_digit = Measure::function(|points| Strength::from(points % 10));
/// assert_eq!(last_digit.of(47), Some(Strength::from(7)));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Measure {
    /// [`actual`](super::actual) fill.
    Actual,
    /// [`absolute`](super::absolute) fill.
    Absolute,
    /// [`leading`](super::leading) fill.
    Leading,
    /// A strength for each total.
    Table(Table),
    /// A user's own function, from [`Measure::function`].
    Function(Function),
}

impl Measure {
    /// A measure of your own. It is called once for each total that the board allows, and records
    /// and results store its answers as a table.
    pub fn function(function: impl Fn(u64) -> Strength + Send + Sync + 'static) -> Self {
        Self::Function(Function(Arc::new(function)))
    }

    /// The strength of `points`, or `None` if a table lacks that total. A formula is in base 10;
    /// [`Rules::strength_of`](crate::Rules::strength_of) follows the setting `base`.
    pub fn of(&self, points: u64) -> Option<Strength> {
        self.in_base(points, 10)
    }

    pub(crate) fn in_base(&self, points: u64, base: u8) -> Option<Strength> {
        match self {
            Self::Actual => Some(Digits::of(points, base).actual()),
            Self::Absolute => Some(Digits::of(points, base).absolute()),
            Self::Leading => Some(Digits::of(points, base).leading()),
            Self::Table(table) => table.0.get(&points).copied(),
            Self::Function(function) => Some(function.0(points)),
        }
    }
}

/// Strengths by points. Collect one from `(points, strength)` pairs, or read it from a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Table(Arc<BTreeMap<u64, Strength>>);

impl Table {
    /// The totals and their strengths, from the fewest points up.
    pub fn iter(&self) -> impl Iterator<Item = (u64, Strength)> + '_ {
        self.0.iter().map(|(&points, &strength)| (points, strength))
    }
}

impl FromIterator<(u64, Strength)> for Table {
    fn from_iter<I: IntoIterator<Item = (u64, Strength)>>(rows: I) -> Self {
        Self(Arc::new(rows.into_iter().collect()))
    }
}

/// A user's strength function. It equals only its own clones.
#[derive(Clone)]
pub struct Function(Arc<dyn Fn(u64) -> Strength + Send + Sync>);

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function(..)")
    }
}
