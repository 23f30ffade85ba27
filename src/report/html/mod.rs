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

pub use page::Page;
pub use replay::{board_data, replay, replay_data, review, review_data};

use crate::error::{Result, error};

fn rendered(template: &impl askama::Template) -> Result<String> {
    let html =
        template.render().map_err(|cause| error!(Write, "a page cannot be made: {cause}"))?;
    Ok(html + "\n")
}

mod filters {
    /// Spells out control characters. Askama then escapes markup, as it does everywhere.
    #[askama::filter_fn]
    pub(super) fn printable(text: impl ToString, _: &dyn askama::Values) -> askama::Result<String> {
        Ok(crate::report::printable(&text.to_string()))
    }
}
