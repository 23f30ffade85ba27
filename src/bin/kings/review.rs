//! `kings review`.

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::report::html;
use digit_kings::review::{Reviewer, Reviewing};
use digit_kings::text::Outputs;
use digit_kings::{Result, Seat};

use crate::args::{RECORD, RuleArgs, SeedArgs, count};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::files::{check_page, write_keeping};
use crate::progress::{self, Work};

const EXAMPLES: &str = "\
Examples:
  kings play 8x8 --save game.json
  kings review game.json
  kings review game.json --seat 1 --agent expert:sims=2k
  kings review game.json --out review.html
  kings review game.json --format csv";

/// Show each side's chance through a game, its accuracy, and its worst moves
///
/// Each move is judged by what its player saw, so never by a face-down card.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = RECORD)]
    record: PathBuf,

    /// Who judges: expert, mcts, solver, uct or flat [default: expert:sims=1000, less on large boards]
    #[arg(long)]
    agent: Option<Spec>,

    /// The solver's budget for each position once two sides are left; 0 proves nothing [default: 1M]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    nodes: Option<u64>,

    /// Review only this seat's moves; repeatable
    #[arg(long = "seat", value_name = "SEAT", value_delimiter = ',')]
    seats: Vec<Seat>,

    /// Also write a page that replays the game with its review
    #[arg(long, short, value_name = "FILE.html")]
    out: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    settings: RuleArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let record = self.settings.record(&self.record)?;
        check_page("--out", self.out.as_deref(), Outputs::default())?;
        let reviewer = Reviewer::new(&record).seed(self.seed.seed).seats(self.seats);
        let reviewer = self.agent.into_iter().fold(reviewer, Reviewer::agent);
        let mut reviewing = self.nodes.into_iter().fold(reviewer, Reviewer::nodes).start()?;
        while search_on(&mut reviewing)? {}
        let review = reviewing.review();
        if let Some(out) = &self.out {
            write_keeping(out, html::review(&review)?)?;
        }
        console.show(&review)
    }
}

/// Makes the next run of like searches under a progress bar, or else one proof. Returns `false` if
/// nothing was left to do.
fn search_on(reviewing: &mut Reviewing) -> Result<bool> {
    let total = reviewing.searches_ahead() as u64;
    if total == 0 {
        return reviewing.step();
    }
    progress::watch(Work { unit: "moves", done: 0, total, at_once: 1 }, |count| {
        (0..total).try_for_each(|_| reviewing.step().map(|_| count(1))).map(|()| true)
    })
}
