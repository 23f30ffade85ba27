//! `kings balance`.

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::experiment::Results;
use digit_kings::internal::save_layout;
use digit_kings::internal::text::{self, Outputs};
use digit_kings::{Balance, Layout};

use crate::args::{BotArgs, RuleArgs, SeedArgs, agent_help, count};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::messages::note;
use crate::report::ReportArgs;
use crate::run::RunArgs;

const EXAMPLES: &str = "\
Examples:
  kings balance 9x6 --games 200k --confirm 20k --out fairer.txt
  kings fairness fairer.txt --order fixed --seed 2 --games 20k
  kings balance 8x8 --keep-seats --holes --games 200k --confirm 20k";

/// Search turn orders, seats and holes for a fairer layout
///
/// Candidates are screened on few games and the better ones on more. The best is then measured on
/// games that the search never saw. A candidate's games must last at least 80% as long as the
/// original's, with at most 5 points more ties.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in name (see `kings layouts`), or a file with a layout
    layout: PathBuf,

    /// Write the layout here, with its seats numbered in turn order; FILE.csv gets CSV
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Who plays every seat. The layout is balanced for this agent only
    #[arg(long, default_value = "greedy", long_help = agent_help("Who plays every seat"))]
    agent: Spec,

    /// Leave the capitals where they are
    #[arg(long)]
    keep_seats: bool,

    /// Also move holes; the board keeps its number of cells
    #[arg(long)]
    holes: bool,

    /// The fewest steps between two capitals [default: 4, if the board has room]
    #[arg(long, value_name = "STEPS", value_parser = count::<usize>)]
    apart: Option<usize>,

    /// The games of the whole search [default: 20m]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    games: Option<u64>,

    /// The fresh games that measure the original and the answer, each [default: 1m]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    confirm: Option<u64>,

    /// The largest gap that is called fair, such as 0.01 or 1% [default: 1%]
    #[arg(long, value_name = "T", value_parser = text::fraction)]
    tolerance: Option<f64>,

    /// The threads that play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = count::<usize>)]
    threads: Option<usize>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    reporting: ReportArgs,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let layout = Layout::load(&self.layout)?;
        let rules = self.settings.for_layout(&layout)?;
        self.reporting.check(Outputs::default().files("--out", &self.out))?;
        self.out.iter().try_for_each(text::check_writable)?;
        let mut balance =
            Balance::new(layout).rules(rules).agent(self.bots.with_timeout(&self.agent));
        balance = balance.move_seats(!self.keep_seats).move_holes(self.holes).seed(self.seed.seed);
        balance = self.apart.into_iter().fold(balance, Balance::apart);
        balance = self.games.into_iter().fold(balance, Balance::games);
        balance = self.confirm.into_iter().fold(balance, Balance::confirm);
        balance = self.tolerance.into_iter().fold(balance, Balance::tolerance);
        let result =
            RunArgs::on(self.threads).run_with_progress(|runner| balance.runner(runner).run())?;

        let saved = self.out.iter().try_for_each(|out| {
            save_layout(&result.layout, out).map(|()| note(format_args!("wrote {}", out.display())))
        });
        let result = Results::Balance(Box::new(result));
        let (reported, printed) = (self.reporting.write(&result), console.show(&result));
        saved.and(reported)?;
        printed
    }
}
