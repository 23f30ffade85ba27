//! The Rust programs that release 0.1.0 documented, run against today's crate.
//!
//! They are copies, with constants in place of command-line arguments. Change one only to apply an
//! upgrade step of `CHANGELOG.md`, under a comment that begins with "Upgrade:". Programs that used
//! the release's hidden module `internal` were never promised to work, and are left out.
//!
//! The release's shell commands are in `commands.md`, for `tests/cli/documented.rs`, and its Python
//! programs in `python.md`, for `python/tests/test_docs.py`. Its files are in `tests/data/formats`.

mod doc_examples;

mod examples {
    mod alpha_beta;
    mod endings;
    mod fairness;
    mod own_agent;
    mod own_game;
    mod own_strength;
    mod readme;
}
