//! Python's arguments become the crate's experiments, just as the program's do.
//!
//! Files are read beforehand, so that the same call can be made on a machine that has none of them.

use std::path::PathBuf;

use digit_kings::experiment::Results as Any;
use digit_kings::{Arena, Balance, Benchmark, Fairness, Study, text};
use pyo3::prelude::*;

use super::Results;
use super::request::{Request, RunOptions};
use crate::convert::{Count, TurnOrder};
use crate::errors::{Outcome, bad_input};
use crate::layout::Layout;
use crate::play::AnyAgent;
use crate::rules::Rules;

/// `rules` has an entry for each layout, or one for the ten that are run if there are none.
#[pyfunction]
pub fn fairness(
    layouts: Vec<PyRef<'_, Layout>>,
    rules: Vec<PyRef<'_, Rules>>,
    agents: Vec<Bound<'_, PyAny>>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<Results> {
    let request = Request::new(options, running)?;
    let mut rest = layouts.iter().map(|layout| layout.0.clone());
    let mut run = match rest.next() {
        Some(first) => rest.fold(Fairness::new(first), Fairness::layout),
        None => Fairness::symmetric(),
    };
    run = run.change_rules(|own| {
        let place = layouts.iter().position(|layout| layout.0.rules() == own).unwrap_or(0);
        Ok(rules.get(place).map_or(own, |rules| rules.0.clone()))
    })?;
    let orders = request.get::<Vec<TurnOrder>>("order")?.into_iter().flatten();
    run = orders.map(|order| order.0).fold(run, Fairness::order);
    run = request.count("games")?.into_iter().fold(run, Fairness::games);
    run = request.count("seed")?.into_iter().fold(run, Fairness::seed);
    run = request.get("placements")?.map(Count::size).into_iter().fold(run, Fairness::placements);
    run = request.tolerance()?.into_iter().fold(run, Fairness::tolerance);
    run = run.until_decided(request.flag("until_decided")?);
    run = run.anytime(request.flag("anytime")?);
    run = run.explain(request.flag("explain")?);
    if !agents.is_empty() {
        run = run.agents(request.agents(&agents)?);
    }
    request.run(move |runner| run.runner(runner).run_all().map(Any::Fairness))
}

#[pyfunction]
pub fn arena(
    layout: &Layout,
    rules: &Rules,
    agents: Vec<(Option<String>, Bound<'_, PyAny>)>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<Results> {
    let request = Request::new(options, running)?;
    let (save, league) = (request.get::<PathBuf>("save")?, request.get::<PathBuf>("league")?);
    let (run, _) = text::track_inputs(|| -> Outcome<Arena> {
        let run = Arena::new(layout.0.clone()).rules(rules.0.clone());
        let run = agents.into_iter().try_fold(run, |run, agent| request.enter(run, agent))?;
        layout.1.note();
        rules.1.note();
        let outputs = text::Outputs::default().files("checkpoint", &request.running.checkpoint);
        outputs.files("save", &save).check()?;
        Ok(run)
    });
    let mut run = league.into_iter().fold(run?, Arena::league);
    run =
        request.get::<TurnOrder>("order")?.map(|order| order.0).into_iter().fold(run, Arena::order);
    run = request.get::<Vec<String>>("lineup")?.into_iter().fold(run, Arena::lineup);
    run = request.get::<String>("anchor")?.into_iter().fold(run, Arena::anchor);
    run = save.into_iter().fold(run, Arena::save_games);
    run = request.count("games")?.into_iter().fold(run, Arena::games);
    run = request.count("seed")?.into_iter().fold(run, Arena::seed);
    run = request.tolerance()?.into_iter().fold(run, Arena::tolerance);
    run = run.until_decided(request.flag("until_decided")?);
    request.run(move |runner| run.runner(runner).run().map(Box::new).map(Any::Arena))
}

#[pyfunction]
pub fn rate(
    agent: Bound<'_, PyAny>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<Results> {
    let request = Request::new(options, running)?;
    let Ok([agent]) = <[_; 1]>::try_from(request.agents(&[agent])?) else {
        return Err(bad_input("a list makes several agents, but only one is taken here"));
    };
    let mut run = Benchmark::new(agent);
    run = request.get::<Vec<String>>("only")?.into_iter().flatten().fold(run, Benchmark::only);
    run = request.count("max_games")?.into_iter().fold(run, Benchmark::max_games);
    request.run(move |runner| run.runner(runner).run().map(Any::from))
}

/// A study with all that its file refers to, as the text that `study` takes.
#[pyfunction]
pub fn load_study(name_or_path: PathBuf) -> Outcome<String> {
    Ok(serde_json::to_string(&Study::load(name_or_path)?)?)
}

/// As `load_study`, for a dict as JSON.
#[pyfunction]
pub fn parse_study(keys: &str, layouts: Vec<PyRef<'_, Layout>>) -> Outcome<String> {
    let layouts: Vec<_> = layouts.iter().map(|layout| layout.0.clone()).collect();
    let keys: serde_json::Value = serde_json::from_str(keys)?;
    Ok(serde_json::to_string(&Study::from_keys(&keys, &layouts)?)?)
}

/// `names` are what the study calls each of Python's `agents`.
#[pyfunction]
pub fn study(
    loaded: &str,
    names: Vec<String>,
    agents: Vec<Bound<'_, PyAny>>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<Results> {
    let request = Request::new(options, running)?;
    let mut run: Study = serde_json::from_str(loaded)?;
    for (name, agent) in names.iter().zip(request.agents(&agents)?) {
        run = run.own_agent(name, agent);
    }
    run = request.get::<Vec<String>>("only")?.into_iter().flatten().fold(run, Study::only);
    run = request.count("seed")?.into_iter().fold(run, Study::seed);
    run = request.count("max_games")?.into_iter().fold(run, Study::max_games);
    run = request.seconds("move_timeout")?.into_iter().fold(run, Study::move_timeout);
    run = request.seconds("start_timeout")?.into_iter().fold(run, Study::start_timeout);
    run = run.allow_bots(request.flag("allow_bots")?);
    request.run(move |runner| run.runner(runner).run().map(Any::Study))
}

/// Returns the result and its warning, if it has one.
#[pyfunction]
pub fn balance(
    layout: &Layout,
    rules: &Rules,
    agents: Vec<Bound<'_, PyAny>>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<(Results, Option<&'static str>)> {
    let request = Request::new(options, running)?;
    let out = request.get::<PathBuf>("out")?;
    let out_rules = request.get::<PathBuf>("out_rules")?;
    let (players, _) = text::track_inputs(|| -> Outcome<Vec<AnyAgent>> {
        let players = request.agents(&agents)?;
        layout.1.note();
        rules.1.note();
        let outputs = text::Outputs::default().files("checkpoint", &request.running.checkpoint);
        outputs.files("out", &out).files("out_rules", &out_rules).check()?;
        Ok(players)
    });
    let mut run = Balance::new(layout.0.clone()).rules(rules.0.clone()).agents(players?);
    out.iter().chain(&out_rules).try_for_each(text::check_writable)?;
    // Rules that the file cannot hold are refused now, and not after the search.
    out_rules.iter().try_for_each(|out| rules.0.file_contents(out).map(drop))?;
    for squares in request.get::<Vec<String>>("lock")?.into_iter().flatten() {
        run = run.lock(&squares).map_err(|error| error.context("lock"))?;
    }
    if let Some(symmetry) = request.get::<String>("symmetry")? {
        run = run.symmetry(&symmetry)?;
    }
    run = run.move_seats(!request.flag("keep_seats")?).move_holes(request.flag("holes")?);
    run = run.vary_rules(out_rules.is_some());
    run = request.get("apart")?.map(Count::size).into_iter().fold(run, Balance::apart);
    run = request.count("games")?.into_iter().fold(run, Balance::games);
    run = request.count("skilled_games")?.into_iter().fold(run, Balance::skilled_games);
    run = request.count("confirm")?.into_iter().fold(run, Balance::confirm);
    run = request.count("seed")?.into_iter().fold(run, Balance::seed);
    run = request.tolerance()?.into_iter().fold(run, Balance::tolerance);
    let is_simple = request.flag("simple")?;
    let results = request.run(move |runner| {
        if is_simple {
            let result = run.runner(runner).run_simple()?;
            if let Some(path) = &out_rules {
                text::write_keeping(path, result.remedies[0].rules.file_contents(path)?)?;
            }
            return Ok(result.into());
        }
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
