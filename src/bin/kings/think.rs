//! `kings think`.

use std::path::PathBuf;
use std::time::Instant;

use digit_kings::Rng;
use digit_kings::agents::Spec;
use digit_kings::internal::Thought;

use crate::args::{AGENT, Bots, RECORD, Seed, Settings};
use crate::console::{Console, say};
use crate::failure::{Outcome, bad_argument};
use crate::interrupt;

const EXAMPLES: &str = "\
Examples:
  kings deal 8x8 > game.json
  kings think game.json --agent mcts:sims=10k
  kings think game.json --agent greedy --format json";

/// Show an agent's candidates at a record's end, and its move as the last line
///
/// The agent sees what a player sees, so no face-down card.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = RECORD)]
    record: PathBuf,

    /// Who thinks, such as greedy, mcts:sims=10k or "exec:python3 bot.py"
    #[arg(long, default_value = "mcts", long_help = format!("Who thinks\n\n{AGENT}"))]
    agent: Spec,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    bots: Bots,

    #[command(flatten)]
    settings: Settings,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let record = self.settings.record(&self.record)?;
        let view = record.position().view(record.moves());
        let over = || bad_argument("the game is over, so no move is left").in_file(&self.record);
        let seat = view.to_move().ok_or_else(over)?;
        let (agent, start) = (self.bots.timed(&self.agent), Instant::now());
        if agent.is_bot() {
            // Quitting at once would leave the bot running. Its deadline bounds the wait.
            interrupt::defer();
        }
        let analysis = agent.analyse(&view, &mut Rng::new(self.seed.seed));
        interrupt::outcome(interrupt::is_asked(), Ok(()))?;
        let analysis = analysis?;
        say(format_args!("time: {:.1?}", start.elapsed()));
        console.show(&Thought::new(&agent, seat, &analysis))
    }
}
