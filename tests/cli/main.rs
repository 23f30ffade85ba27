//! The `kings` program, run as a user runs it.

mod bad_input;
#[cfg(unix)]
mod bots;
mod by_hand;
mod documented;
mod files;
#[cfg(unix)]
mod league;
mod names;
mod outputs;
mod pages;
mod rate;
#[cfg(unix)]
mod remedies;
mod resume;
mod review;
mod seeds;
mod shards;
mod skill;
#[cfg(unix)]
mod stopping;
mod streams;
mod studies;
mod support;
mod train;
mod variations;
mod vectors;
mod verdicts;
mod withheld;
