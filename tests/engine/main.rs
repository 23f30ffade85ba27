//! The engine, checked from outside against the written rules.

#[path = "../../benches/baseline/mod.rs"]
mod baseline;
mod shares;
