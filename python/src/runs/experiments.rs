//! Python's arguments become the crate's experiments, just as the program's do.
//!
//! Files are read beforehand, so that the same call can be made on a machine that has none of them.

use std::path::PathBuf;

use digit_kings::experiment::Results as Any;
use digit_kings::internal::text;
use digit_kings::stats::parse_tolerance;
use digit_kings::{Arena, Fairness, Study};
use pyo3::prelude::*;

use super::Results;
use super::players::{enter, players};
use super::run_options::RunOptions;
use crate::convert::{Count, TurnOrder, as_text, seconds};
use crate::errors::Outcome;
use crate::layout::Layout;
use crate::play::BotTimeouts;
use crate::rules::Rules;

/// The keywords of a call. They are read one by one, so that an error can name its own.
pub(super) struct Keywords<'py>(pub Bound<'py, PyAny>);

impl<'py> Keywords<'py> {
    /// An option's value, unless it is `None`.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, key: &str) -> Outcome<Option<T>> {
        let (py, value) = (self.0.py(), self.0.get_item(key)?);
        let named = |error: PyErr| {
            PyErr::from_type(error.get_type(py), format!("{key}: {}", error.value(py)))
        };
        let read = || value.extract::<T>().map_err(|error| named(error.into()));
        Ok((!value.is_none()).then(read).transpose()?)
    }

    pub fn count(&self, key: &str) -> Outcome<Option<u64>> {
        Ok(self.get::<Count>(key)?.map(|count| count.0))
    }

    pub fn flag(&self, key: &str) -> Outcome<bool> {
        Ok(self.0.get_item(key)?.is_truthy()?)
    }

    pub fn tolerance(&self) -> Outcome<Option<f64>> {
        let Some(value) = self.get::<Bound<'py, PyAny>>("tolerance")? else { return Ok(None) };
        let written =
            || Ok(parse_tolerance(&as_text(&value)?).map_err(|e| e.context("tolerance"))?);
        value.extract().or_else(|_| written()).map(Some)
    }

    pub fn timeouts(&self) -> Outcome<BotTimeouts> {
        let read = |key| self.get(key)?.map(seconds).transpose();
        Ok(BotTimeouts { per_move: read("move_timeout")?, to_start: read("start_timeout")? })
    }
}

/// `rules` has an entry for each layout, or one for the ten that are run if there are none.
#[pyfunction]
pub fn fairness(
    layouts: Vec<PyRef<'_, Layout>>,
    rules: Vec<PyRef<'_, Rules>>,
    agents: Vec<Bound<'_, PyAny>>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<Results> {
    let (options, caller) = (Keywords(options), running.caller()?);
    let mut rest = layouts.iter().map(|layout| layout.0.clone());
    let mut run = match rest.next() {
        Some(first) => rest.fold(Fairness::new(first), Fairness::layout),
        None => Fairness::symmetric(),
    };
    run = run.change_rules(|own| {
        let place = layouts.iter().position(|layout| layout.0.rules() == own).unwrap_or(0);
        Ok(rules.get(place).map_or(own, |rules| rules.0.clone()))
    })?;
    let orders = options.get::<Vec<TurnOrder>>("order")?.into_iter().flatten();
    run = orders.map(|order| order.0).fold(run, Fairness::order);
    run = options.count("games")?.into_iter().fold(run, Fairness::games);
    run = options.count("seed")?.into_iter().fold(run, Fairness::seed);
    run = options.get("placements")?.map(Count::size).into_iter().fold(run, Fairness::placements);
    run = options.tolerance()?.into_iter().fold(run, Fairness::tolerance);
    run = run.until_decided(options.flag("until_decided")?);
    run = run.explain(options.flag("explain")?);
    run = run.agents(players(&agents, &options, &caller)?);
    running.run(caller, move |runner| run.runner(runner).run_all().map(Any::Fairness))
}

#[pyfunction]
pub fn arena(
    layout: &Layout,
    rules: &Rules,
    agents: Vec<(Option<String>, Bound<'_, PyAny>)>,
    options: Bound<'_, PyAny>,
    running: RunOptions<'_>,
) -> Outcome<Results> {
    let (options, caller) = (Keywords(options), running.caller()?);
    let (save, league) = (options.get::<PathBuf>("save")?, options.get::<PathBuf>("league")?);
    let (run, _) = text::track_inputs(|| -> Outcome<Arena> {
        let run = Arena::new(layout.0.clone()).rules(rules.0.clone());
        let run =
            agents.into_iter().try_fold(run, |run, agent| enter(run, agent, &options, &caller))?;
        layout.1.note();
        rules.1.note();
        let outputs = text::Outputs::default().files("checkpoint", &running.checkpoint);
        outputs.files("save", &save).check()?;
        Ok(run)
    });
    let mut run = league.into_iter().fold(run?, Arena::league);
    run =
        options.get::<TurnOrder>("order")?.map(|order| order.0).into_iter().fold(run, Arena::order);
    run = options.get::<Vec<String>>("lineup")?.into_iter().fold(run, Arena::lineup);
    run = save.into_iter().fold(run, Arena::save_games);
    run = options.count("games")?.into_iter().fold(run, Arena::games);
    run = options.count("seed")?.into_iter().fold(run, Arena::seed);
    run = options.tolerance()?.into_iter().fold(run, Arena::tolerance);
    run = run.until_decided(options.flag("until_decided")?);
    running.run(caller, move |runner| run.runner(runner).run().map(Box::new).map(Any::Arena))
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
    let (options, caller) = (Keywords(options), running.caller()?);
    let mut run: Study = serde_json::from_str(loaded)?;
    for (name, agent) in names.iter().zip(players(&agents, &options, &caller)?) {
        run = run.own_agent(name, agent);
    }
    run = options.get::<Vec<String>>("only")?.into_iter().flatten().fold(run, Study::only);
    run = options.count("seed")?.into_iter().fold(run, Study::seed);
    run = options.count("max_games")?.into_iter().fold(run, Study::max_games);
    let timeouts = options.timeouts()?;
    run = timeouts.per_move.into_iter().fold(run, Study::move_timeout);
    run = timeouts.to_start.into_iter().fold(run, Study::start_timeout);
    run = run.allow_bots(options.flag("allow_bots")?);
    running.run(caller, move |runner| run.runner(runner).run().map(Any::Study))
}
