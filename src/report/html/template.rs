//! What the templates of both kinds of page share.

use crate::error::{Result, error};

/// A figure that has been drawn.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    /// It is safe as an `id` and as the name of a file.
    pub name: String,
    pub caption: String,
    pub svg: String,
    pub is_tall: bool,
}

pub(super) const STYLE: &str =
    concat!(include_str!("assets/colours.css"), include_str!("assets/page.css"));
pub(super) const SAVE_SCRIPT: &str = include_str!("assets/save.js");

pub(super) fn rendered(template: &impl askama::Template) -> Result<String> {
    let html =
        template.render().map_err(|cause| error!(Write, "a page cannot be made: {cause}"))?;
    Ok(html + "\n")
}

/// The filters that templates can apply to a value.
pub(super) mod filters {
    /// Spells out control characters. Askama then escapes markup, as it does everywhere.
    #[askama::filter_fn]
    pub(in crate::report::html) fn printable(
        text: impl std::fmt::Display,
        _: &dyn askama::Values,
    ) -> askama::Result<String> {
        Ok(crate::report::escape::printable(&text.to_string()))
    }
}
