//! How fair a layout is: one agent plays every side of many deals.

mod explanation;
mod figures;
mod job;
mod play;
mod result;
mod run;
mod tallies;

pub(crate) use explanation::Explanation;
#[cfg(feature = "report")]
pub(crate) use explanation::{Frequency, GapPart, Role};
pub use result::{BoardResult, FairnessDetails, FairnessResult, SideShare};
pub use run::{FairnessRun, LiveRun, ShardTallies};
pub use tallies::Tallies;

pub(super) use figures::{FairnessConfig, share_self_checks};
pub(super) use job::FairnessJob;
pub(super) use result::Seating;

use super::entrant::{Entrant, SharedFactory};
use super::options::{RunOptions, setters};
use crate::agents::{AgentFactory, Expert};
use crate::error::{ErrorKind, Result, bail};
use crate::limits;
use crate::play::Match;
use crate::record::Record;
use crate::rules::{Placement, Rules};
use crate::setup::{Dealer, Layout, Order};
use crate::text;

/// A layout, and the rules under which it is played.
type Ruled = (Layout, Rules);

/// Measures each seat's chance on a layout, and says whether the layout is fair.
///
/// ```
/// use digit_kings::stats::Verdict;
/// use digit_kings::{Fairness, Greedy, Layout};
///
/// let layout = Layout::builtin("9x6")?;
/// let result = Fairness::new(layout).agent(Greedy).games(20_000).seed(1).run()?;
/// assert_eq!(result.verdict(), Verdict::Unfair);
/// println!("gap {:.3}", result.gap().value);
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Fairness {
    layouts: Vec<Ruled>,
    /// Whether a layout that the rules exclude is skipped, because nobody asked for it by name.
    skips_excluded: bool,
    /// The rules of layouts that are added later, if not their own.
    rules: Option<Rules>,
    orders: Vec<Order>,
    agents: Vec<SharedFactory>,
    placements: Option<usize>,
    explain: bool,
    anytime: bool,
    options: RunOptions,
}

impl Fairness {
    /// A run on a layout, a map or a record, with [`Expert`] in every seat.
    pub fn new(layout: Layout) -> Self {
        Self {
            layouts: vec![(layout.clone(), layout.rules())],
            skips_excluded: false,
            rules: None,
            orders: Vec::new(),
            agents: vec![SharedFactory::new(Expert::new())],
            placements: None,
            explain: false,
            anytime: false,
            options: RunOptions::default(),
        }
    }

    /// A run of the [ten symmetric layouts](Layout::symmetric), for [`Self::run_all`]. Those that
    /// the settings rule out are skipped with a note.
    pub fn symmetric() -> Self {
        let layouts = Layout::symmetric();
        let first = Self { skips_excluded: true, ..Self::new(layouts[0].clone()) };
        layouts.into_iter().skip(1).fold(first, Self::layout)
    }

    /// Adds another layout, for [`Self::run_all`]. Results tell layouts apart by name, so a name
    /// that a different layout has taken gets a number, as in `ring-2`.
    pub fn layout(mut self, layout: Layout) -> Self {
        let is_free = |name: &String| {
            self.layouts.iter().all(|(other, _)| other.name() != name || *other == layout)
        };
        let numbered = (2..).map(|number: u64| format!("{}-{number}", layout.name()));
        let name = [layout.name().to_owned()].into_iter().chain(numbered).find(is_free);
        let rules = self.rules.clone().unwrap_or_else(|| layout.rules());
        self.layouts.push((layout.with_name(name.unwrap_or_default()), rules));
        self
    }

    /// The rules. By default they are [each layout's own](Layout::rules).
    pub fn rules(mut self, rules: Rules) -> Self {
        self.layouts.iter_mut().for_each(|(_, own)| own.clone_from(&rules));
        Self { rules: Some(rules), ..self }
    }

    /// Changes the rules of each layout added so far, starting from a record's own if it is one.
    ///
    /// # Errors
    /// The first error of `change`.
    pub fn change_rules(mut self, change: impl Fn(Rules) -> Result<Rules>) -> Result<Self> {
        for (_, rules) in &mut self.layouts {
            *rules = change(rules.clone())?;
        }
        Ok(self)
    }

    /// Adds a turn order. With none, [`Self::run`] takes the layout's own, and [`Self::run_all`]
    /// takes that and `lot`. If the games are left to their default too, `lot` is left out where it
    /// is [fair by proof](FairnessDetails::symmetric) and the agent
    /// [prefers no direction](crate::Agent::prefers_no_direction).
    pub fn order(mut self, order: Order) -> Self {
        if !self.orders.contains(&order) {
            self.orders.push(order);
        }
        self
    }

    /// The agent, in place of any before. Each side of each game gets a fresh one.
    pub fn agent(self, agent: impl AgentFactory + 'static) -> Self {
        self.agents([agent])
    }

    /// Up to 64 agents in place of any before, for [`Self::run_all`]. Each plays every layout and
    /// order against itself, and gets the results of a run of its own. A
    /// [`Spec`](crate::agents::Spec) lets agents of different kinds stand in one list.
    pub fn agents(self, agents: impl IntoIterator<Item = impl AgentFactory + 'static>) -> Self {
        Self { agents: agents.into_iter().map(SharedFactory::new).collect(), ..self }
    }

    /// The placements to draw, where capitals have no fixed cells: 100 by default, and fewer on
    /// a large map.
    pub fn placements(self, placements: usize) -> Self {
        Self { placements: Some(placements), ..self }
    }

    /// The games for each layout, order, agent and placement: by default 30,000, or 400 with
    /// placements. `random` and `greedy` get 100,000 or 20,000, and a large map gets fewer.
    /// [`Perfect`](crate::agents::Perfect) solves 500 deals in all, and a fixed deal only once.
    pub fn games(mut self, games: u64) -> Self {
        self.options.games = Some(games);
        self
    }

    /// Whether each result's JSON and report say why a side is ahead, and what kind of game it is.
    /// The run takes longer, and the agent also plays up to 4,000 deals of each placement against
    /// `greedy`. All other figures stay the same.
    pub fn explain(self, explain: bool) -> Self {
        Self { explain, ..self }
    }

    /// Whether the bounds are anytime-valid although all the games are played. Use it if the number
    /// of games was chosen after a look at the figures. A run that is stopped always has such bounds.
    pub fn anytime(self, anytime: bool) -> Self {
        Self { anytime, ..self }
    }

    setters!(seed, tolerance, until_decided, runner);

    /// Plays one layout in one order.
    ///
    /// # Errors
    /// As [`Self::run_all`], or if there are several layouts, orders or agents.
    pub fn run(&self) -> Result<FairnessResult> {
        let (layout, order, agent) = self.only()?;
        let job = self.job(layout, &order, &agent.entrant()?)?;
        Ok(self.options.runner.run(&[job])?.remove(0))
    }

    /// Plays every layout in every order with every agent, as `kings fairness` does.
    ///
    /// # Errors
    /// If a setting or the checkpoint is invalid, the rules do not fit a layout, or the agent fails
    /// in a way that is no forfeit. The error names the first such game.
    pub fn run_all(&self) -> Result<FairnessRun> {
        let (jobs, notes) = self.jobs()?;
        Ok(FairnessRun::new(self.options.runner.run(&jobs)?, notes))
    }

    /// The start of game `game` of [`Self::run`] on a placement, both from 0.
    ///
    /// Where there are placements and none is named, the game draws one of its own.
    ///
    /// # Errors
    /// If there are several layouts, orders or agents, the rules do not fit the layout, or a placement is
    /// named where the capitals are fixed.
    pub fn game(&self, placement: Option<u64>, game: u64) -> Result<Match> {
        let ((layout, rules), order, _) = self.only()?;
        Dealer::new(layout, rules, &order, self.options.seed)?.start(placement, game)
    }

    /// Plays [one game](Self::game) of the run alone.
    ///
    /// # Errors
    /// As [`Self::game`], or if the agent fails in a way that is no forfeit.
    pub fn replay(&self, placement: Option<u64>, game: u64) -> Result<Record> {
        let (mut start, (.., agent)) = (self.game(placement, game)?, self.only()?);
        start.notes_mut().agents = vec![agent.entrant()?.spec];
        let agents = (0..start.position().sides()).map(|_| agent.spawn());
        start.finish(&mut agents.collect::<Result<Vec<_>>>()?)
    }

    fn job(&self, (layout, rules): &Ruled, order: &Order, agent: &Entrant) -> Result<FairnessJob> {
        let mut job =
            FairnessJob::new(layout, rules, order, agent, self.placements, &self.options)?;
        job.config.derived.anytime = self.anytime;
        if self.explain { job.explain().map(|()| job) } else { Ok(job) }
    }

    /// The jobs of [`Self::run_all`], at least one, and the notes on layouts that were skipped.
    fn jobs(&self) -> Result<(Vec<FairnessJob>, Vec<String>)> {
        let agents = self.entrants()?;
        let (mut jobs, mut skipped) = (Vec::new(), Vec::new());
        for layout in &self.layouts {
            let usual = layout.0.usual_orders();
            let orders = if self.orders.is_empty() { &usual } else { &self.orders };
            let cases =
                orders.iter().flat_map(|order| agents.iter().map(move |agent| (order, agent)));
            match cases.map(|(order, agent)| self.job(layout, order, agent)).collect() {
                Ok::<Vec<_>, _>(more) => jobs.extend(more),
                Err(error) if self.skips_excluded && error.kind() == ErrorKind::Setup => {
                    skipped.push(error);
                }
                Err(error) => return Err(error),
            }
        }
        if jobs.is_empty() {
            return Err(skipped.remove(0).context("the settings rule out every layout"));
        }
        if self.orders.is_empty() && self.options.games.is_none() {
            jobs.retain(|FairnessJob { config, .. }| {
                config.derived.own_order || !config.derived.fair_by_lot
            });
        }
        jobs.extend(self.marked_jobs(&jobs)?);
        Ok((jobs, skipped.iter().map(|reason| format!("skipped {reason}")).collect()))
    }

    /// For each job with random placement, one on the marked seats with the games of a placement.
    fn marked_jobs(&self, jobs: &[FairnessJob]) -> Result<Vec<FairnessJob>> {
        let mut marked = Vec::new();
        let mut plain = Self { placements: None, explain: false, ..self.clone() };
        for job in jobs.iter().filter(|job| job.config.placements.is_some()) {
            let is_its_grid = |(it, _): &&Ruled| it.name() == job.config.layout && it.is_grid();
            let Some(mut layout) = self.layouts.iter().find(is_its_grid).cloned() else { continue };
            (layout.1.placement, plain.options.games) = (Placement::Marked, Some(job.games()));
            marked.push(plain.job(&layout, &job.config.order.parse()?, &job.agent)?);
        }
        Ok(marked)
    }

    /// Results tell agents apart by their specs, so no two may have the same.
    fn entrants(&self) -> Result<Vec<Entrant>> {
        let count = self.agents.len();
        if !(1..=limits::AGENTS).contains(&count) {
            bail!(Setting, "a run takes from 1 to {} agents, not {count}", limits::AGENTS);
        }
        let mut entrants: Vec<Entrant> = Vec::new();
        for factory in &self.agents {
            let entrant = factory.entrant()?;
            if entrants.iter().any(|earlier| earlier.spec == entrant.spec) {
                let spec = text::quoted(&entrant.spec);
                bail!(Setting, "two agents have the spec {spec}, so their results look alike");
            }
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn only(&self) -> Result<(&Ruled, Order, &SharedFactory)> {
        match (&self.layouts[..], &self.orders[..], &self.agents[..]) {
            ([layout], [], [agent]) => Ok((layout, layout.0.own_order(), agent)),
            ([layout], [order], [agent]) => Ok((layout, order.clone(), agent)),
            _ => bail!(Setting, "this takes one layout, order and agent; run_all takes several"),
        }
    }
}
