//! The search for a fairer layout.

use std::path::PathBuf;

use digit_kings::experiment::parse_squares;
use digit_kings::{Balance, text};
use pyo3::prelude::*;

use super::Results;
use super::experiments::Keywords;
use super::players::players;
use super::run_options::RunOptions;
use crate::convert::Count;
use crate::errors::Outcome;
use crate::layout::Layout;
use crate::play::AnyAgent;
use crate::rules::Rules;

/// Returns the result and its warning, if it has one.
#[pyfunction]
pub fn balance(
    layout: &Layout,
    rules: &Rules,
    agents: Vec<Bound<'_, PyAny>>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<(Results, Option<&'static str>)> {
    let (options, caller) = (Keywords(options), running.caller()?);
    let out = options.get::<PathBuf>("out")?;
    let out_rules = options.get::<PathBuf>("out_rules")?;
    let (players, _) = text::track_inputs(|| -> Outcome<Vec<AnyAgent>> {
        let players = players(&agents, &options, &caller)?;
        layout.1.note();
        rules.1.note();
        let outputs = text::Outputs::default().files("checkpoint", &running.checkpoint);
        outputs.files("out", &out).files("out_rules", &out_rules).check()?;
        Ok(players)
    });
    let mut run = Balance::new(layout.0.clone()).rules(rules.0.clone()).agents(players?);
    out.iter().chain(&out_rules).try_for_each(text::check_writable)?;
    // Rules that the file cannot hold are refused now, and not after the search.
    out_rules.iter().try_for_each(|out| rules.0.file_contents(out).map(drop))?;
    for squares in options.get::<Vec<String>>("lock")?.into_iter().flatten() {
        run = run.lock(parse_squares(&squares).map_err(|error| error.context("lock"))?);
    }
    if let Some(symmetry) = options.get::<String>("symmetry")? {
        run = run.symmetry(symmetry.parse()?);
    }
    run = run.move_seats(!options.flag("keep_seats")?).move_holes(options.flag("holes")?);
    run = run.vary_rules(out_rules.is_some());
    run = options.get("apart")?.map(Count::size).into_iter().fold(run, Balance::apart);
    run = options.count("games")?.into_iter().fold(run, Balance::games);
    run = options.count("skilled_games")?.into_iter().fold(run, Balance::skilled_games);
    run = options.count("confirm")?.into_iter().fold(run, Balance::confirm);
    run = options.count("seed")?.into_iter().fold(run, Balance::seed);
    run = options.tolerance()?.into_iter().fold(run, Balance::tolerance);
    let results = running.run(caller, move |runner| {
        let result = run.runner(runner).run()?;
        if let Some(path) = &out {
            text::write_keeping(path, result.layout.file_contents(path))?;
        }
        if let Some(path) = &out_rules {
            text::write_keeping(path, result.after.rules.file_contents(path)?)?;
        }
        Ok(result.into())
    })?;
    let warning = results.0.clone().into_balance().and_then(|result| result.warning());
    Ok((results, warning))
}
