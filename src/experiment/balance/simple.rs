//! Trying the simple remedies one at a time: choose each one's details on some games, and judge it
//! on others.

use serde::{Deserialize, Serialize};

use super::remedy::{Remedies, Remedy, RemedyKind};
use super::space::capital_values;
use super::steps::BudgetedAgent;
use crate::error::Result;
use crate::experiment::FairnessResult;
use crate::experiment::envelope::{Envelope, VERSION};
use crate::experiment::fairness::FairnessJob;
use crate::experiment::options::RunOptions;
use crate::game::Seat;
use crate::rng::Rng;
use crate::rules::{Rules, Sequence};
use crate::setup::{Layout, Order};
use crate::stats::Verdict;

/// The sizes of head start that are tried at first, in points.
const HEAD_STARTS: [u16; 14] = [1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 30, 35, 40];
/// Up to so many seats every order is tried. With more, only those that go round the table.
const ALL_ORDERS_UP_TO: usize = 4;
/// Perfect play is affordable if it leaves at most one of so many deals unsolved.
const PILOT_DEALS: u64 = 8;

/// Everything that the trials depend on, which their checkpoint must match.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename = "remedies")]
pub(super) struct SimpleConfig {
    pub layout: String,
    pub squares: String,
    pub seed: u64,
    pub rules: Rules,
    pub tolerance: Option<f64>,
    /// The agent that chooses the details and judges every remedy.
    pub agent: BudgetedAgent,
    /// The one that judges what the first finds fair.
    pub stronger: BudgetedAgent,
    /// In a duel with open cards, the one that judges what the others do not find unfair.
    pub perfect: Option<BudgetedAgent>,
}

impl SimpleConfig {
    /// Each agent with about the number of remedies that it will judge, for the progress.
    pub fn plan(&self) -> impl Iterator<Item = (&BudgetedAgent, u64)> {
        let perfect = self.perfect.iter().map(|agent| (agent, 2));
        [(&self.agent, 6), (&self.stronger, 2)].into_iter().chain(perfect)
    }
}

/// A way to play the layout.
type Variant = (Order, Rules);

/// Plays the jobs of one step, of which there is at least one.
type Play<'a> = &'a mut dyn FnMut(Vec<FairnessJob>) -> Result<Vec<FairnessResult>>;

/// The trials under way. Given the same results they ask for the same steps, so they can be replayed.
pub(super) struct RemedyTrials<'a> {
    config: &'a SimpleConfig,
    layout: &'a Layout,
    play: Play<'a>,
    /// The seeds of the games that choose a remedy's details.
    rng: Rng,
}

impl<'a> RemedyTrials<'a> {
    /// Measures the game as it is, and then under each remedy.
    pub fn run(config: &'a SimpleConfig, layout: &'a Layout, play: Play<'a>) -> Result<Remedies> {
        let mut trials = Self { config, layout, play, rng: Rng::new(config.seed) };
        let (agent, unchanged) = (&config.agent, (Order::Fixed, config.rules.clone()));
        let original =
            trials.play([unchanged.clone()], agent, agent.confirm, config.seed)?.remove(0);
        let size = [original.capitals.len(), original.sides.len()];
        let in_sequence = |sequence| (Order::Fixed, Rules { sequence, ..config.rules.clone() });

        let mut proved = vec![
            (RemedyKind::SeatsByLot, unchanged.clone()),
            (RemedyKind::Match, unchanged.clone()),
        ];
        let mut tried = vec![(RemedyKind::Snake, in_sequence(Sequence::Snake))];
        // For two seats, rotating is the same as the snake.
        tried.extend((size[0] > 2).then(|| (RemedyKind::Rotate, in_sequence(Sequence::Rotate))));
        tried.retain(|(_, variant)| *variant != unchanged);
        if original.details.symmetric { &mut proved } else { &mut tried }
            .push((RemedyKind::OrderByLot, (Order::Lot, config.rules.clone())));
        tried.extend(trials.best_order(size)?.map(|it| (RemedyKind::FixedOrder, it)));
        tried.extend(trials.head_start(&original)?.map(|it| (RemedyKind::HeadStart, it)));

        let remedy = |(kind, (order, rules))| Remedy::new(kind, order, rules, size);
        let mut remedies = Vec::from_iter(tried.into_iter().map(remedy));
        trials.check(&mut remedies, agent, |_| true)?;
        let mut no_change = remedy((RemedyKind::NoChange, unchanged.clone()));
        no_change.checks.push(original);
        no_change.judge();
        remedies.push(no_change);
        trials.check(&mut remedies, &config.stronger, |it| it.verdict == Verdict::Fair)?;
        if let Some(perfect) = &config.perfect {
            let pilot = trials.play([unchanged], perfect, PILOT_DEALS, config.seed)?;
            let is_open =
                |it: &Remedy| it.verdict != Verdict::Unfair || it.name == RemedyKind::NoChange;
            if pilot[0].unsolved <= Some(1) {
                trials.check(&mut remedies, perfect, is_open)?;
            }
        }
        remedies.extend(proved.into_iter().map(remedy));
        let (envelope, version) = (Envelope::new("remedies"), VERSION.into());
        let (games_asked, advice) = (agent.games, String::new());
        let mut result = Remedies { envelope, version, games_asked, advice, remedies };
        result.recompute().map(|()| result)
    }

    /// Has an agent judge the chosen remedies on the run's seed, which no choice has used.
    fn check(
        &mut self,
        remedies: &mut [Remedy],
        agent: &BudgetedAgent,
        is_chosen: impl Fn(&Remedy) -> bool,
    ) -> Result<()> {
        let chosen = Vec::from_iter(remedies.iter_mut().filter(|it| is_chosen(it)));
        let variants = chosen.iter().map(|it| (it.order.clone(), it.rules.clone()));
        let results = self.play(variants, agent, agent.confirm, self.config.seed)?;
        for (remedy, result) in chosen.into_iter().zip(results) {
            remedy.checks.push(result);
            remedy.judge();
        }
        Ok(())
    }

    /// The fairest other order, unless the symmetries make them all alike.
    fn best_order(&mut self, [seats, sides]: [usize; 2]) -> Result<Option<Variant>> {
        let SimpleConfig { rules, agent, .. } = self.config;
        // Partners are one side, so in pairs a symmetry does not say where each seat goes.
        let maps = self.layout.side_maps(rules).into_iter().filter(|_| seats == sides);
        let maps = Vec::from_iter(maps.map(|(_, map)| map).chain([Vec::from_iter(0..seats)]));
        let mut orders = orders(seats);
        // Two steps reach every image of an order. The least of them stands for all.
        orders.retain(|order| {
            let mut pairs = maps.iter().flat_map(|a| maps.iter().map(move |b| (a, b)));
            pairs.all(|(a, b)| order.iter().map(|&seat| a[b[seat]]).ge(order.iter().copied()))
        });
        let listed = |order: Vec<usize>| Order::List(order.into_iter().map(Seat::at).collect());
        let variant = |order: &Vec<usize>| (listed(order.clone()), rules.clone());
        let mut left = Vec::from_iter(orders.into_iter().filter(|order| !order.is_sorted()));
        for kept in [3, 1] {
            if left.len() > kept {
                let ranked = self.rank(left, variant, agent.games / 10)?;
                left = ranked.into_iter().take(kept).map(|(order, _)| order).collect();
            }
        }
        Ok(left.first().map(variant))
    }

    /// The smallest head start that seems to work, or else the one with the smallest gap.
    ///
    /// It first tries points in proportion to each seat's distance from the best share. More points
    /// can also weaken, so it tries the distance from the worst too. Then it twice varies the best,
    /// one seat at a time.
    fn head_start(&mut self, original: &FairnessResult) -> Result<Option<Variant>> {
        let SimpleConfig { rules, agent, .. } = self.config;
        let (layout, usual) = (self.layout, capital_values(self.layout, rules)?);
        let variant = |extra: &Vec<u16>| {
            let values = usual.iter().zip(extra).map(|(usual, extra)| usual + extra).collect();
            (Order::Fixed, Rules { capitals: Some(values), ..rules.clone() })
        };
        let usable = |mut all: Vec<Vec<u16>>| {
            all.sort();
            all.dedup();
            // A strength table may lack the new totals.
            all.retain(|it| it.iter().any(|&extra| extra > 0));
            all.retain(|it| capital_values(layout, &variant(it).1).is_ok());
            all
        };
        let share = |seat: usize| original.sides[seat % original.sides.len()].share;
        let shares = Vec::from_iter((0..usual.len()).map(share));
        let ends =
            [f64::max, f64::min].map(|end| shares.iter().copied().reduce(end).unwrap_or(0.0));
        let width = (ends[0] - ends[1]).max(f64::EPSILON);
        let in_proportion = |end: f64, most: u16| {
            let extra =
                |share: &f64| ((share - end).abs() / width * f64::from(most)).round() as u16;
            shares.iter().map(extra).collect()
        };
        let first =
            HEAD_STARTS.into_iter().flat_map(|most| ends.map(|end| in_proportion(end, most)));

        let mut ranked = self.rank(usable(first.collect()), variant, agent.games / 5)?;
        let best_few = |ranked: &[(Vec<u16>, f64)]| {
            Vec::from_iter(ranked.iter().take(4).map(|(extra, _)| extra.clone()))
        };
        for fraction in [5, 10] {
            let mut next = best_few(&ranked);
            let Some(best) = next.first().cloned() else { return Ok(None) };
            let step = best.iter().max().map_or(1, |most| most.div_ceil(fraction)).cast_signed();
            for (seat, by) in (0..best.len()).flat_map(|seat| [(seat, -step), (seat, step)]) {
                let mut near = best.clone();
                near[seat] = near[seat].saturating_add_signed(by);
                next.push(near);
            }
            ranked = self.rank(usable(next), variant, agent.games / 5)?;
        }
        ranked = self.rank(best_few(&ranked), variant, agent.games / 5)?;
        // To be shown fair later, a gap must leave room for its bounds.
        let works = ranked.iter().filter(|(_, gap)| *gap <= original.tolerance / 2.0);
        let smallest = works.min_by_key(|(extra, _)| extra.iter().sum::<u16>());
        Ok(smallest.or(ranked.first()).map(|(extra, _)| variant(extra)))
    }

    /// The candidates with their gaps, from the smallest. They share `games` on a new seed.
    fn rank<T>(
        &mut self,
        candidates: Vec<T>,
        variant: impl Fn(&T) -> Variant,
        games: u64,
    ) -> Result<Vec<(T, f64)>> {
        let (each, seed) = ((games / candidates.len().max(1) as u64).max(1), self.rng.word());
        let results = self.play(candidates.iter().map(variant), &self.config.agent, each, seed)?;
        let gaps = results.iter().map(|result| result.gap.value);
        let mut ranked = Vec::from_iter(candidates.into_iter().zip(gaps));
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(ranked)
    }

    /// One step, in which the agent plays so many games of each variant.
    fn play(
        &mut self,
        variants: impl IntoIterator<Item = Variant>,
        agent: &BudgetedAgent,
        games: u64,
        seed: u64,
    ) -> Result<Vec<FairnessResult>> {
        let (games, tolerance) = (Some(games), self.config.tolerance);
        let options = RunOptions { games, seed, tolerance, ..RunOptions::default() };
        let job = |(order, rules): Variant| {
            FairnessJob::new(self.layout, &rules, &order, &agent.entrant, None, &options)
        };
        let jobs = variants.into_iter().map(job).collect::<Result<Vec<_>>>()?;
        if jobs.is_empty() { Ok(Vec::new()) } else { (self.play)(jobs) }
    }
}

/// The turn orders to try, as seat indices.
fn orders(seats: usize) -> Vec<Vec<usize>> {
    if seats > ALL_ORDERS_UP_TO {
        let round = |first, step| (0..seats).map(|turn| (first + turn * step) % seats).collect();
        return (0..seats).flat_map(|first| [round(first, 1), round(first, seats - 1)]).collect();
    }
    (0..seats).fold(vec![Vec::new()], |shorter, seat| {
        let longer = |order: &Vec<usize>, at| [&order[..at], &[seat], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=seat).map(move |at| longer(order, at))).collect()
    })
}
