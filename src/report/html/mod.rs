//! Pages that work offline: a [report](Page) on a result, and the [`replay`] or the
//! [`review`] of a game.
//!
//! ```
//! use digit_kings::Layout;
//! use digit_kings::experiment::{Fairness, Results};
//! use digit_kings::report::html::Page;
//!
//! let run = Fairness::new(Layout::builtin("8x8")?).games(20).run_all()?;
//! let page = Page::new(&Results::Fairness(run))?;
//! assert!(page.html().contains("kings fairness 8x8"));
//! assert!(page.pictures().all(|(_name, svg)| svg.starts_with("<svg")));
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod page;
mod replay;
mod template;

pub use page::Page;
pub use replay::{BoardData, ReplayData, ReviewedMove, replay, review};
