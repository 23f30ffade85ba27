//! Pages that work offline: a [report](Page) on a result, and the [`replay`] of a game.
//!
//! ```
//! use digit_kings::Layout;
//! use digit_kings::experiment::{Fairness, Results};
//! use digit_kings::report::html::Page;
//!
//! let run = Fairness::new(Layout::builtin("8x8")?).games(1_000).run_all()?;
//! let page = Page::new(&Results::Fairness(run))?;
//! assert!(page.html().contains("kings fairness 8x8"));
//! assert!(page.pictures().all(|(_name, svg)| svg.starts_with("<svg")));
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod arena;
mod balance;
mod fairness;
mod own_game;
pub(crate) mod page;
mod replay;
mod study;
mod timeline;

pub use page::Page;
pub use replay::replay;

use crate::error::{Result, error};
use crate::experiment::{Results, StudyResult};

const STYLE: &str = include_str!("assets/page.css");
const SAVE: &str = include_str!("assets/save.js");

impl Page {
    /// The report on a result, whole or partial: the verdict, its pictures, and the command that
    /// gives it again.
    pub fn new(results: &Results) -> Result<Self> {
        match results {
            Results::Fairness(run) => fairness::contents(run),
            Results::Arena(result) => arena::contents(result),
            Results::OwnGame(result) => own_game::contents(result),
            Results::Study(result) => study::contents(result),
            Results::Balance(result) => balance::contents(result),
        }?
        .into_page()
    }

    pub(crate) fn of_study(result: &StudyResult) -> Result<Self> {
        study::contents(result)?.into_page()
    }
}

fn rendered(template: &impl askama::Template) -> Result<String> {
    let html =
        template.render().map_err(|cause| error!(Write, "a page cannot be made: {cause}"))?;
    Ok(html + "\n")
}

/// What the templates can apply to a value.
mod filters {
    /// Spells out control characters. Markup is escaped after this, as everywhere.
    #[askama::filter_fn]
    pub(super) fn shown(
        text: impl std::fmt::Display,
        _: &dyn askama::Values,
    ) -> askama::Result<String> {
        Ok(crate::report::safe::printable(&text.to_string()))
    }
}
