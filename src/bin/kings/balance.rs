//! `kings balance`.

use std::path::PathBuf;

use digit_kings::experiment::Results;
use digit_kings::text::{self, Outputs};
use digit_kings::{Balance, Layout};

use crate::args::{AgentSweep, BotArgs, RuleArgs, SeedArgs, count, sweep_help};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::files::write_keeping;
use crate::messages::note;
use crate::run::RunArgs;

const EXAMPLES: &str = "\
Examples:
  kings balance 8x8 --simple --out-rules fair.toml
  kings balance 9x6 --out fairer.txt
  kings fairness fairer.txt --order fixed --seed 2
  kings balance 8x8 --agent greedy --keep-seats --holes --lock d1:e8 --games 200k --confirm 20k
  kings balance 8x8 --agent greedy --agent expert --games 50k --confirm 2k --out-rules r.toml";

const AGENT: &str = "Who plays every seat. Repeat it to minimise the worst of several agents' \
                     gaps: random and greedy then screen the candidates for the others";

/// Find a rule that makes a layout fair, or search for a fairer layout
///
/// Candidates are screened on few games and the better ones on more. The best is then measured on
/// games that the search never saw. A candidate's games must last at least 80% as long as the
/// original's, with at most 5 percentage points more ties. With expert it takes about five minutes
/// on two cores.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in name (see `kings layouts`), or a file with a layout
    layout: PathBuf,

    /// Keep the layout, and rank the rules that a rule book can state in a sentence: lots, turn orders,
    /// a head start and a match [defaults: --games 240k --confirm 40k --tolerance 2%]
    #[arg(long, conflicts_with_all = [
        "out", "keep_seats", "holes", "lock", "symmetry", "apart", "skilled_games",
    ])]
    simple: bool,

    /// Write the layout here, with its seats numbered in turn order; FILE.csv gets CSV
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write the rules here, and let the search vary sequence and capitals; FILE.csv gets CSV
    #[arg(long, value_name = "FILE")]
    out_rules: Option<PathBuf>,

    /// Who plays every seat. Repeat it to minimise the worst of several agents' gaps
    #[arg(long, default_value = "expert", long_help = sweep_help(AGENT))]
    agent: Vec<AgentSweep>,

    /// Leave the capitals where they are
    #[arg(long)]
    keep_seats: bool,

    /// Also move holes; the board keeps its number of cells
    #[arg(long)]
    holes: bool,

    /// Squares that stay a hole, a cell or a capital, such as a1,d1:d6; repeatable
    #[arg(long, value_name = "SQUARES")]
    lock: Vec<String>,

    /// Require a symmetry: left-right, top-bottom, both, half-turn or quarter-turn
    #[arg(long, value_name = "S")]
    symmetry: Option<String>,

    /// The fewest steps between two capitals [default: 4, if the board has room]
    #[arg(long, value_name = "STEPS", value_parser = count::<usize>)]
    apart: Option<usize>,

    /// Each agent's games in the search [default: 600k, fewer above 56 cells; 400k for several
    /// agents; 20m with random or greedy; 3k for perfect]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    games: Option<u64>,

    /// The same for an agent other than random and greedy [default: beside those, 2% of --games]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    skilled_games: Option<u64>,

    /// Each agent's fresh games on the original and on the answer [default: 100k, fewer above 56
    /// cells; 1m for random and greedy; 500 for perfect]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    confirm: Option<u64>,

    /// The largest gap that is called fair, such as 0.01 or 1% [default: 1%]
    #[arg(long, value_name = "T", value_parser = digit_kings::stats::parse_tolerance)]
    tolerance: Option<f64>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    settings: RuleArgs,

    #[command(flatten)]
    running: RunArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let layout = Layout::load(&self.layout)?;
        let rules = self.settings.for_layout(&layout)?;
        let outputs = Outputs::default().files("--out", &self.out);
        self.running.check(outputs.files("--out-rules", &self.out_rules))?;
        self.out.iter().chain(&self.out_rules).try_for_each(text::check_writable)?;
        // Rules that the file cannot hold are refused now, and not after the search.
        self.out_rules.iter().try_for_each(|out| rules.file_contents(out).map(drop))?;
        let agents = self.bots.agents(&self.agent);
        let mut balance = Balance::new(layout).rules(rules).agents(agents);
        for squares in &self.lock {
            balance = balance.lock(squares).map_err(|error| error.context("--lock"))?;
        }
        balance = self.symmetry.iter().try_fold(balance, |it, name| it.symmetry(name))?;
        balance = balance.vary_rules(self.out_rules.is_some());
        balance = self.skilled_games.into_iter().fold(balance, Balance::skilled_games);
        balance = balance.move_seats(!self.keep_seats).move_holes(self.holes).seed(self.seed.seed);
        balance = self.apart.into_iter().fold(balance, Balance::apart);
        balance = self.games.into_iter().fold(balance, Balance::games);
        balance = self.confirm.into_iter().fold(balance, Balance::confirm);
        balance = self.tolerance.into_iter().fold(balance, Balance::tolerance);
        let (result, layout, rules) = self.running.run(None, |runner| {
            let balance = balance.runner(runner);
            if self.simple {
                let result = balance.run_simple()?;
                let rules = result.remedies[0].rules.clone();
                return Ok((Results::from(result), None, rules));
            }
            let result = balance.run()?;
            let (layout, rules) = (result.layout.clone(), result.after.rules.clone());
            Ok((Results::from(result), Some(layout), rules))
        })?;

        let save = |out: &PathBuf, contents: String| {
            write_keeping(out, contents).map(|()| note(format_args!("wrote {}", out.display())))
        };
        let mut layout_file = self.out.iter().zip(&layout);
        let saved = layout_file.try_for_each(|(out, layout)| save(out, layout.file_contents(out)));
        let saved_rules =
            self.out_rules.iter().try_for_each(|out| save(out, rules.file_contents(out)?));
        let finished = self.running.finish(console, false, result);
        saved.and(saved_rules)?;
        finished
    }
}
