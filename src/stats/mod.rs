//! Tallies become intervals and verdicts. Nothing here knows a game.
//!
//! ```
//! use digit_kings::stats::{Confidence, Tally, Verdict};
//!
//! let mut tally = Tally::new(2);
//! for game in 0..10_000 {
//!     tally.add(if game % 5 < 3 { &[1.0, 0.0] } else { &[0.0, 1.0] })?;
//! }
//! let gap = tally.gap(Confidence::default());
//! assert_eq!(gap.value, 0.2);
//! assert_eq!(Verdict::of(gap, 0.02), Verdict::Unfair);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod gap;
mod interval;
mod meetings;
mod moments;
mod placements;
mod ratings;
mod tally;

pub use gap::{Verdict, default_tolerance, parse_tolerance};
pub use interval::{Confidence, Interval};
pub use meetings::{Meetings, Standing};
pub use placements::{Halves, mean_gap, pooled_gap, pooled_shares};
pub use tally::Tally;

pub(crate) use gap::is_noise;
pub(crate) use interval::rounded;
pub(crate) use meetings::Matchup;
pub(crate) use moments::Moments;
pub(crate) use tally::{UNIT, Wide};
