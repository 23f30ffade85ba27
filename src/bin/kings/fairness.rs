//! `kings fairness`.

use std::path::PathBuf;

use digit_kings::stats::parse_tolerance;
use digit_kings::text::Outputs;
use digit_kings::{Fairness, Layout, Order, Result};

use crate::args::{AgentSweep, BotArgs, RuleArgs, SeedArgs, count, sweep_help};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::messages::{note, warn};
use crate::run::{RunArgs, ShardArgs};

const EXAMPLES: &str = "\
Examples:
  kings fairness
  kings fairness 8x8 9x6 --agent expert:sims=100 --games 2k
  kings fairness 8x8 --agent greedy --agent expert --games 5k
  kings fairness 8x8 --order 3,1,2,4 --tolerance 1% --until-decided --games 1e6
  kings fairness 8x8 --set placement=random --placements 20
  kings fairness 9x6 --order fixed --explain
  kings fairness 9x6-duel --agent perfect:nodes=100k --games 100
  kings fairness settlement --format csv
  kings fairness 9x7 --rules pairs --games 1M --checkpoint run.checkpoint";

/// Measure each seat's chance, and say whether a layout is fair
///
/// One agent plays every seat of many deals. The gap is the largest share of the wins less the
/// smallest. A layout is fair if the gap is surely within the tolerance, and unfair if it is surely
/// beyond it. Random placement, settlement and empires are judged placement by placement.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Built-in names, or files with a layout, a map or a record [default: the ten symmetric ones]
    #[arg(value_name = "LAYOUT")]
    layouts: Vec<PathBuf>,

    /// Who plays every seat, such as greedy (weak and fast), expert:sims=100, perfect (which
    /// solves duels) or "exec:python3 bot.py"; repeat it to compare levels of skill
    #[arg(long = "agent", value_name = "AGENT", default_value = "expert")]
    #[arg(long_help = sweep_help("Who plays every seat; repeat it, weakest first, to compare skill"))]
    agents: Vec<AgentSweep>,

    /// Games for each layout, order, agent and placement, such as 100_000, 100k or 1e5
    /// [default: 30k, or 400 with placements; for random and greedy 100k or 20k; for
    /// perfect 500; fewer on a large map]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    games: Option<u64>,

    /// fixed, lot, farthest or a list such as 3,1,2,4; repeatable [default: its own, and lot
    /// unless that is fair by proof]
    #[arg(long = "order", value_name = "ORDER")]
    orders: Vec<Order>,

    /// Placements to draw, where capitals have no fixed cells [default: 100; fewer on a large map]
    #[arg(long, value_name = "K", value_parser = count::<usize>)]
    placements: Option<usize>,

    /// The largest fair gap, such as 0.02 or 2% [default: 2%; past four sides, 8% / sides]
    #[arg(long, value_name = "T", value_parser = parse_tolerance)]
    tolerance: Option<f64>,

    /// Stop each layout and order once its verdict is settled; --games is the cap
    #[arg(long)]
    until_decided: bool,

    /// Give bounds that hold even if --games was chosen after a look at the figures
    #[arg(long)]
    anytime: bool,

    /// Also say why a side is ahead, and what kind of game it is: skill, comebacks, early exits
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    settings: RuleArgs,

    #[command(flatten)]
    running: RunArgs,

    #[command(flatten)]
    sharding: ShardArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let fairness = self.fairness()?;
        self.running.check(Outputs::default())?;
        let shard = self.sharding.printed_on(console);
        let run = self.running.run(shard, |runner| fairness.runner(runner).run_all())?;
        run.notes.iter().for_each(note);
        run.results.iter().flat_map(|result| &result.details.notes).for_each(warn);
        self.running.finish(console, run.partial, run.into())
    }

    fn fairness(&self) -> Result<Fairness> {
        let layouts = self.layouts.iter().map(Layout::load).collect::<Result<Vec<_>>>()?;
        // Warnings come before the long work.
        layouts.iter().try_for_each(|layout| self.settings.for_layout(layout).map(drop))?;
        let mut layouts = layouts.into_iter();
        let mut fairness = match layouts.next() {
            Some(first) => layouts.fold(Fairness::new(first), Fairness::layout),
            None => Fairness::symmetric(),
        };
        fairness = self.orders.iter().cloned().fold(fairness, Fairness::order);
        fairness = self.games.into_iter().fold(fairness, Fairness::games);
        fairness = self.placements.into_iter().fold(fairness, Fairness::placements);
        fairness = self.tolerance.into_iter().fold(fairness, Fairness::tolerance);
        fairness
            .agents(self.bots.agents(&self.agents))
            .seed(self.seed.seed)
            .until_decided(self.until_decided)
            .anytime(self.anytime)
            .explain(self.explain)
            .change_rules(|rules| self.settings.apply_to(rules))
    }
}
