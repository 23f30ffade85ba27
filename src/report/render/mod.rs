//! A [`Document`](super::document::Document) as text or Markdown. Pages are in [`super::html`].

mod markdown;
mod text;
mod text_table;

pub(super) use markdown::markdown;
pub(super) use text::text;
