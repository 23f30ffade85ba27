//! The compiled half of the Python package. Its interface is described in `digit_kings/_native.pyi`.

mod errors;

mod caller;
mod convert;
mod inputs;

mod layout;
mod rules;

mod play;

mod rl;
mod runs;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        layout::Layout,
        play::{Game, Position, Rng, View},
        rl::{Batch, Encoding, NativeSearch, SelfPlay},
        rules::{Rules, strength},
        runs::{
            Results, arena, balance, fairness, load_study, parse_study, rate, study, write_file,
        },
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
