//! How fair a layout is: one agent plays every side of many deals.

mod figures;
mod job;
mod plan;
mod result;
mod run;
mod tallies;

pub use result::{FairnessResult, PlacementResult, Placements, SideShare, TurnShare};
pub use run::FairnessRun;
pub use tallies::Tallies;

pub(crate) use plan::Plan;

use super::roster::Source;
use super::settings::common_settings;
use super::{Match, Runner};
use crate::agents::{AgentFactory, Greedy};
use crate::error::{ErrorKind, Result, bail};
use crate::record::Record;
use crate::rules::{Placement, Rules};
use crate::setup::{Dealer, Layout, Order};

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
    layouts: Vec<Layout>,
    /// Whether a layout that the rules exclude is skipped, since nobody asked for it by name.
    skips: bool,
    rules: Option<Rules>,
    /// The layouts whose rules are no longer those above, or their own.
    changed: Vec<(Layout, Rules)>,
    orders: Vec<Order>,
    agent: Source,
    placements: Option<usize>,
    games: Option<u64>,
    seed: u64,
    tolerance: Option<f64>,
    until_decided: bool,
    runner: Runner,
}

impl Fairness {
    /// A run of `greedy` on a layout, a map or a record.
    pub fn new(layout: Layout) -> Self {
        Self {
            layouts: vec![layout],
            skips: false,
            rules: None,
            changed: Vec::new(),
            orders: Vec::new(),
            agent: Source::new(Greedy),
            placements: None,
            games: None,
            seed: 1,
            tolerance: None,
            until_decided: false,
            runner: Runner::new(),
        }
    }

    /// A run of the [ten symmetric layouts](Layout::symmetric), for [`Self::run_all`]. Those that
    /// the settings rule out are skipped with a note.
    pub fn symmetric() -> Self {
        let layouts = Layout::symmetric();
        let first = Self::new(layouts[0].clone());
        Self { layouts, skips: true, ..first }
    }

    /// Adds another layout, for [`Self::run_all`]. Results tell layouts apart by name, so a name
    /// that a different layout has taken gets a number, as in `ring-2`.
    pub fn layout(mut self, layout: Layout) -> Self {
        let is_free = |name: &String| {
            self.layouts.iter().all(|other| other.name() != name || *other == layout)
        };
        let numbered = (2..).map(|number: u64| format!("{}-{number}", layout.name()));
        let name = [layout.name().to_owned()].into_iter().chain(numbered).find(is_free);
        self.layouts.push(layout.with_name(name.unwrap_or_default()));
        self
    }

    /// The rules. By default they are [each layout's own](Layout::rules).
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), changed: Vec::new(), ..self }
    }

    /// Changes the rules of each layout added so far, starting from a record's own if it is one.
    pub fn change_rules(mut self, change: impl Fn(Rules) -> Result<Rules>) -> Result<Self> {
        let changed = |layout: &Layout| Ok((layout.clone(), change(self.rules_on(layout))?));
        self.changed = self.layouts.iter().map(changed).collect::<Result<_>>()?;
        Ok(self)
    }

    /// Adds a turn order. With none, [`Self::run`] takes the layout's own, and [`Self::run_all`]
    /// takes that and `lot`.
    pub fn order(mut self, order: Order) -> Self {
        if !self.orders.contains(&order) {
            self.orders.push(order);
        }
        self
    }

    /// The agent. Each side of each game gets a fresh one.
    pub fn agent(self, agent: impl AgentFactory + 'static) -> Self {
        Self { agent: Source::new(agent), ..self }
    }

    /// The placements to draw, where capitals have no fixed cells: 100 by default, and 16 on a
    /// large map.
    pub fn placements(self, placements: usize) -> Self {
        Self { placements: Some(placements), ..self }
    }

    common_settings! {
        games: "The games for each layout, order and placement: by default 100,000, with \
                placements 20,000, and on a large map as many as take some seconds.",
        until_decided: "Whether each layout and order stops as soon as its verdict is settled."
    }

    /// Plays one layout in one order.
    pub fn run(&self) -> Result<FairnessResult> {
        let (layout, order) = self.only()?;
        let plan = Plan::new(self, layout, &order, &self.agent.describe()?)?;
        Ok(Plan::run(&[plan], &self.runner)?.remove(0))
    }

    /// Plays every layout in every order, as `kings fairness` does.
    pub fn run_all(&self) -> Result<FairnessRun> {
        let (mut plans, notes) = self.plans()?;
        let asked = plans.len();
        plans.extend(self.marked_plans(&plans)?);
        let mut results = Plan::run(&plans, &self.runner)?;
        let mut run = FairnessRun::from(results.remove(0));
        results.into_iter().for_each(|result| run.push(result));
        (run.notes, run.marked) = (notes, run.results.split_off(asked));
        Ok(run)
    }

    /// The start of game `game` of [`Self::run`] on a placement, both from 0.
    ///
    /// Where there are placements and none is named, the game draws one of its own.
    pub fn game(&self, placement: Option<u64>, game: u64) -> Result<Match> {
        let (layout, order) = self.only()?;
        let mut dealer = self.dealer(layout, &order)?;
        if let Some(placement) = placement {
            if !dealer.has_placements() {
                bail!(Setting, "{} has no placements to choose from: it is fixed", layout.name());
            }
            dealer = dealer.placement(placement)?;
        }
        let mut start = Match::new(dealer.deal(game)?);
        let notes = start.notes_mut();
        (notes.layout, notes.seed) = (Some(layout.name().into()), Some(self.seed));
        (notes.placement, notes.game) = (placement, Some(game));
        Ok(start)
    }

    /// Plays [one game](Self::game) of the run alone.
    pub fn replay(&self, placement: Option<u64>, game: u64) -> Result<Record> {
        let mut start = self.game(placement, game)?;
        start.notes_mut().agents = vec![self.agent.describe()?.spec];
        let agents = (0..start.position().sides()).map(|_| self.agent.spawn());
        start.finish(&mut agents.collect::<Result<Vec<_>>>()?)
    }

    /// The jobs of [`Self::run_all`], at least one, and the notes on layouts that were skipped.
    pub(crate) fn plans(&self) -> Result<(Vec<Plan>, Vec<String>)> {
        let agent = self.agent.describe()?;
        let (mut plans, mut skipped) = (Vec::new(), Vec::new());
        for layout in &self.layouts {
            let usual = layout.usual_orders();
            let orders = if self.orders.is_empty() { &usual } else { &self.orders };
            let planned = orders.iter().map(|order| Plan::new(self, layout, order, &agent));
            match planned.collect::<Result<Vec<_>>>() {
                Ok(planned) => plans.extend(planned),
                Err(error) if self.skips && error.kind() == ErrorKind::Setup => skipped.push(error),
                Err(error) => return Err(error),
            }
        }
        if plans.is_empty() {
            return Err(skipped.remove(0).context("the settings rule out every layout"));
        }
        Ok((plans, skipped.iter().map(|reason| format!("skipped {reason}")).collect()))
    }

    /// For each plan with random placement, as many games on the marked seats as on a placement.
    fn marked_plans(&self, plans: &[Plan]) -> Result<Vec<Plan>> {
        let mut marked = Vec::new();
        for Plan { blank, .. } in plans.iter().filter(|plan| plan.blank.placements.is_some()) {
            let is_its_grid = |layout: &&Layout| layout.name() == blank.layout && layout.is_grid();
            let Some(layout) = self.layouts.iter().find(is_its_grid) else { continue };
            let rules = Rules { placement: Placement::Marked, ..self.rules_on(layout) };
            let run =
                Self { placements: None, ..self.clone() }.rules(rules).games(blank.games_asked);
            marked.push(Plan::new(&run, layout, &blank.order.parse()?, &self.agent.describe()?)?);
        }
        Ok(marked)
    }

    fn only(&self) -> Result<(&Layout, Order)> {
        match (&self.layouts[..], &self.orders[..]) {
            ([layout], []) => Ok((layout, layout.own_order())),
            ([layout], [order]) => Ok((layout, order.clone())),
            _ => bail!(Setting, "this takes one layout and one order; run_all takes several"),
        }
    }

    fn rules_on(&self, layout: &Layout) -> Rules {
        let changed =
            self.changed.iter().find(|(other, _)| other == layout).map(|(_, rules)| rules);
        changed.or(self.rules.as_ref()).cloned().unwrap_or_else(|| layout.rules())
    }

    fn dealer(&self, layout: &Layout, order: &Order) -> Result<Dealer> {
        Dealer::new(layout, &self.rules_on(layout), order, self.seed)
    }
}
