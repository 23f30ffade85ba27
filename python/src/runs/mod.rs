//! Experiments and their results. `digit_kings/_runs.py` gives them their public signatures.

mod experiments;
mod request;
mod results;

pub use experiments::{arena, balance, fairness, load_study, parse_study, rate, study};
pub use results::{Results, write_file};
