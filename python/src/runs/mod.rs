//! Experiments and their results. `digit_kings/_runs.py` gives them their public signatures.

mod balancing;
mod experiments;
mod players;
mod results;
mod run_options;

pub use balancing::balance;
pub use experiments::{arena, fairness, load_study, parse_study, study};
pub use results::{Results, write_file};
