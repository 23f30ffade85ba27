//! Alex Hart's games Kings and Empires: a fast engine, agents, and experiments that measure how
//! fair a layout is.
//!
//! Empires grow over a grid of cards, and an empire's strength is how full the digits of its points
//! are. The author's base rules could not be obtained, so these are a reconstruction: [`Rules`]
//! marks what his article states and what is assumed.
//!
//! ```
//! use digit_kings::{Fairness, Greedy, Layout};
//!
//! let result = Fairness::new(Layout::builtin("9x6")?).agent(Greedy).games(20_000).run()?;
//! assert_eq!(result.verdict().to_string(), "unfair");
//! # Ok::<(), digit_kings::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | measure a layout, or compare agents | [`Fairness`], [`Arena`], [`Study`], [`Balance`] |
//! | rate an agent by a standard | [`Benchmark`] |
//! | judge a game of your own | [`experiment::OwnGame`], [`stats`] |
//! | write an agent | [`Agent`], [`View`] |
//! | train a network, or search with one | [`rl`] |
//! | deal, play and store a game | [`Game`], [`Dealer`], [`Match`], [`Record`] |
//! | find the mistakes in a game | [`review::Reviewer`] |
//! | use or replace the strength function | [`strength`] |
//!
//! The same seed gives the same result on any number of threads and any CPU. The library never
//! prints or exits; whatever can fail returns an [`Error`].
//!
//! # Features
//!
//! With `default-features = false` the crate has the strength function, the engine, the built-in
//! agents, [`Fairness`], [`Arena`] and the statistics, and reads layouts and records in UTF-8.
//!
//! | feature | adds |
//! |---|---|
//! | `files` | writing files, rules files, UTF-16, checkpoints, leagues, [`experiment::Results`], [`Study`] and [`Balance`], with `bots` |
//! | `bots` | [`agents::Bot`], an agent that is another program |
//! | `learning` | [`rl`] and [`agents::training`] |
//! | `report` | tables, CSV, pictures and pages, with all of the above |
//! | `cli`, the default | the `kings` program, with `report` |

#![cfg_attr(
    not(feature = "report"),
    allow(
        dead_code,
        unused_imports,
        irrefutable_let_patterns,
        reason = "features are cut between modules, and the full build finds what is really unused"
    )
)]

mod error;
mod limits;

pub mod cpu;
mod rng;
mod stop;
pub mod text;

pub mod cards;
pub mod grid;
pub mod strength;

pub mod rules;

pub mod game;

pub mod setup;

pub mod record;

mod lanes;

pub mod agents;

mod play;

#[cfg(feature = "learning")]
pub mod rl;

pub mod stats;

pub mod review;

pub mod experiment;

#[cfg(feature = "report")]
pub mod report;

pub use agents::{Agent, AgentFactory, Greedy, Random};
pub use error::{Error, ErrorKind, Forfeit, Result};
pub use experiment::{Arena, Benchmark, Fairness};
#[cfg(feature = "files")]
pub use experiment::{Balance, Study};
pub use game::{Game, Move, Seat, View};
pub use grid::Cell;
pub use play::Match;
pub use record::Record;
pub use rng::Rng;
pub use rules::Rules;
pub use setup::{Deal, Dealer, Layout, Order};
#[cfg(target_family = "wasm")]
pub use stop::on_poll;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
