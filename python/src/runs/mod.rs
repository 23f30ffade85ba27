//! Experiments and their results. `digit_kings/_runs.py` gives them their public signatures.

mod balance;
mod experiments;
mod results;
mod run_options;

pub use balance::balance;
pub use experiments::{arena, fairness, load_study, study};
pub use results::{Results, write_file};
