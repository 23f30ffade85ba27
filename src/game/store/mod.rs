//! Who owns what: bitboards for small boards, and an array of owners for any other.

mod borders;
mod large;
mod small;
mod state;
mod territory;

pub(crate) use large::Large;
pub(crate) use small::Small;
pub(crate) use state::{Empire, Progress, State};
pub(crate) use territory::{Set, Territory};
