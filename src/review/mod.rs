//! Learning from a game: each side's chance through it, and each move's value beside the best.
//!
//! ```
//! use digit_kings::Record;
//! use digit_kings::review::Reviewer;
//!
//! // With the 1, seat 1 has 20 points, which are weaker than 19.
//! let game = r#"{"grid": ["19@1 1 19@2", "9 # 0"], "moves": ["annex b1", "attack 1"]}"#;
//! let review = Reviewer::new(&Record::parse(game)?).run()?;
//! let worst = review.mistakes()[0];
//! assert_eq!((worst.number, worst.best), (1, "annex a2".parse()?));
//! assert!(worst.value < 0.01 && worst.best_value > 0.99);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod result;
mod reviewer;

pub use result::{MoveReview, Review};
pub use reviewer::{Reviewer, adviser};

#[cfg(feature = "report")]
pub(crate) use result::MISTAKE;
