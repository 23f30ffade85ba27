//! A design as the screen edits it and a link holds it, and the runs that measure it.

use digit_kings::agents::Spec;
use digit_kings::experiment::LiveRun;
use digit_kings::rules::SETTINGS;
use digit_kings::{Balance, Dealer, Fairness, Layout, Order, Rules, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::grid::Grid;
use crate::setup::{Settings, rules_of};
use crate::{FieldError, Result};

const FORMAT: u64 = 1;
const NAME_LENGTH: usize = 60;
/// A longer run of `random` or `greedy` gives no reason, which would cost it most of its speed.
const EXPLAINED_GAMES: u64 = 100_000;
/// The most games that judge a remedy, and the cells of all of them together.
const REMEDY_GAMES: u64 = 3_000;
const REMEDY_CELLS: u64 = 56 * REMEDY_GAMES;
/// So many times as many games choose the remedies' details.
pub const SEARCH_RATIO: u64 = 4;

#[derive(Serialize, Deserialize)]
pub struct Design {
    format: u64,
    name: String,
    /// The built-in layout that makes its own boards, if there is no grid.
    generated: Option<String>,
    pub grid: Option<Grid>,
    settings: Settings,
    pub order: Order,
    /// The spec of the agent that plays every seat.
    agent: String,
    /// This and the next two are as the program's flags take them. Empty means the default.
    games: String,
    seed: String,
    tolerance: String,
}

impl Design {
    /// Reads a design that the screen can show. It need not be playable yet.
    pub fn parse(json: &str) -> Result<Self> {
        let json: Value = serde_json::from_str(json)?;
        if let Some(format) = json["format"].as_u64().filter(|&format| format != FORMAT) {
            return Err(format!("it has format {format}, and this app reads {FORMAT}").into());
        }
        let mut design: Self = serde_json::from_value(json)?;
        if design.name.chars().count() > NAME_LENGTH {
            return Err(format!("its name is above the limit of {NAME_LENGTH} characters").into());
        }
        let is_known = |key: &&String| SETTINGS.iter().any(|setting| setting.key == *key);
        if let Some(key) = design.settings.keys().find(|key| !is_known(key)) {
            return Err(format!("there is no setting {key:?}").into());
        }
        match &design.grid {
            Some(grid) => grid.check()?,
            None => drop(design.layout()?),
        }
        design.agent()?;
        design.tolerance = in_percent(&design.tolerance);
        Ok(design)
    }

    /// A link must not put a stranger's program into the exported command, and a worker has no clock.
    fn agent(&self) -> Result<Spec> {
        let spec: Spec = self.agent.parse()?;
        if spec.is_bot() || !spec.is_reproducible() {
            return Err("the app takes only built-in agents with no time limit".into());
        }
        Ok(spec)
    }

    /// The name without anything that a browser would change in the name of a download.
    pub fn file_stem(&self) -> String {
        let words = self.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("-");
        if stem.is_empty() { "design".to_owned() } else { stem }
    }

    /// The layout, under the name by which the program will find it.
    pub fn layout(&self) -> Result<Layout> {
        match (&self.grid, &self.generated) {
            (Some(grid), _) => Ok(grid.layout()?.with_name(self.file_stem() + ".txt")),
            (None, Some(name)) => match Layout::builtin(name)? {
                layout if layout.is_grid() => Err(format!("the grid of {name} is missing").into()),
                layout => Ok(layout),
            },
            (None, None) => Err("it has no layout".into()),
        }
    }

    /// The rules, and whether `values = drawn` was added to them. A single deck stops fitting at
    /// the first stroke of the brush, which should not stop the games.
    pub fn rules(&self) -> Result<(Rules, bool)> {
        let rules = rules_of(&self.settings)?;
        let (layout, mut drawn) = (self.layout()?, rules.clone());
        drawn.set("values", "drawn")?;
        let fits = |rules| Dealer::new(&layout, rules, &Order::Fixed, 1).is_ok();
        let has_one_deck = rules.changes().iter().all(|(key, _)| *key != "values");
        let draws = has_one_deck && !fits(&rules) && fits(&drawn);
        Ok((if draws { drawn } else { rules }, draws))
    }

    /// The games by lot tell an unfair board from an unfair turn order, as in `kings fairness`.
    pub fn fairness(&self) -> Result<Fairness> {
        let layout = self.layout()?;
        let is_own_order = self.order == layout.own_order();
        let mut run = Fairness::new(layout).rules(self.rules()?.0).agent(self.agent()?);
        // Left to itself, the library plays no games by lot where symmetry proves their result.
        if !is_own_order {
            run = run.order(self.order.clone()).order(Order::Lot);
        }
        run = count("games", &self.games, 1)?.into_iter().fold(run, Fairness::games);
        run = count("seed", &self.seed, 0)?.into_iter().fold(run, Fairness::seed);
        Ok(tolerance(&self.tolerance)?.into_iter().fold(run, Fairness::tolerance))
    }

    /// The run, which also explains its gap wherever the library can.
    pub fn live_run(&self) -> Result<LiveRun> {
        let (run, plain) = (self.fairness()?, LiveRun::new(self.fairness()?)?);
        let is_cheap = ["random", "greedy"].contains(&&*self.agent()?.spec());
        if self.grid.is_none() || is_cheap && plain.games() > EXPLAINED_GAMES {
            return Ok(plain);
        }
        Ok(LiveRun::new(run.explain(true)).unwrap_or(plain))
    }

    /// The trials of the remedies, and the games that judge each. They are for `expert`, whatever
    /// the design's agent: what is fair only for weak players is no remedy.
    pub fn trials(&self) -> Result<(Balance, u64)> {
        let layout = self.layout()?;
        let cells = layout.board().map_or(1, |board| board.cells().len() as u64);
        let asked = count("games", &self.games, 1)?.unwrap_or(REMEDY_GAMES);
        let games = asked.min(REMEDY_GAMES).min(REMEDY_CELLS / cells);
        let mut trials =
            Balance::new(layout).rules(self.rules()?.0).games(SEARCH_RATIO * games).confirm(games);
        trials = count("seed", &self.seed, 0)?.into_iter().fold(trials, Balance::seed);
        Ok((tolerance(&self.tolerance)?.into_iter().fold(trials, Balance::tolerance), games))
    }
}

/// The whole number in a field, unless it was left empty.
fn count(field: &str, typed: &str, least: u64) -> Result<Option<u64>> {
    let message = match text::count(typed) {
        _ if typed.is_empty() => return Ok(None),
        Ok(count) if count >= least => return Ok(Some(count)),
        Ok(_) => format!("{field} must be at least {least}"),
        Err(error) => error.context(field).to_string(),
    };
    Err(FieldError::new(field, message).into())
}

/// The tolerance as a fraction, unless its field was left empty.
fn tolerance(percent: &str) -> Result<Option<f64>> {
    let message = "the tolerance must be from 0 to under 100 percentage points, such as 1 or 0.5";
    match text::fraction(percent) {
        _ if percent.is_empty() => Ok(None),
        Ok(fraction) if (0.0..1.0).contains(&fraction) => Ok(Some(fraction)),
        _ => Err(FieldError::new("tolerance", message).into()),
    }
}

/// A link's tolerance in percent, which the screen shows as points: `0.05` becomes `5%`. A bare
/// number of 1 or more makes no sense as a fraction, so it is taken as points.
fn in_percent(tolerance: &str) -> String {
    match text::fraction(tolerance) {
        Ok(number) if !tolerance.contains('%') => {
            let points = if number < 1.0 { (number * 1e12).round() / 1e10 } else { number };
            format!("{points}%")
        }
        _ => tolerance.to_owned(),
    }
}
