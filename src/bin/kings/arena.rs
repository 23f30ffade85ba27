//! `kings arena`.

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::internal::text;
use digit_kings::setup::{Layout, Order};
use digit_kings::{Arena, Result};

use crate::args::{BotArgs, LAYOUT, RuleArgs, SeedArgs, agent_help, count, warn_if_named_csv};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::messages::{note, say};
use crate::report::ReportArgs;
use crate::run::RunArgs;

const EXAMPLES: &str = "\
Examples:
  kings arena 8x8 --agent greedy --agent random
  kings arena 8x8 --agent big=mcts:sims=300 --agent small=mcts:sims=30 --until-decided
  kings arena 8x8 --agent a=greedy --agent b=random --lineup a,a,b,b --save games.jsonl
  kings play 8x8 --arena --agent a=greedy --agent b=random --lineup a,a,b,b --game 17";

/// Compare agents on shared deals, with the seats balanced
///
/// Each deal is played in a block of games in which every agent has every seat equally often. Of
/// two agents on four sides the first plays alone against three of the second; three agents each
/// double in turn; more agents than sides play every subset. Times go to standard error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = LAYOUT)]
    layout: PathBuf,

    /// An agent, such as greedy, big=mcts:sims=10k or "exec:python3 bot.py"; give two or more
    #[arg(long = "agent", value_name = "AGENT", required = true)]
    #[arg(long_help = agent_help("An agent; give two or more"))]
    agents: Vec<Spec>,

    /// An agent's name for each side, such as a,a,b,b
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    lineup: Vec<String>,

    /// The games, such as 2000 or 2k, rounded up to whole blocks [default: 2000]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    games: Option<u64>,

    /// The turn order: fixed, lot, farthest or a list such as 3,1,2,4 [default: the layout's own]
    #[arg(long)]
    order: Option<Order>,

    /// The largest lead that is level, such as 0.02 or 2% [default: 2%; past four sides, 8% / sides]
    #[arg(long, value_name = "T", value_parser = text::fraction)]
    tolerance: Option<f64>,

    /// Stop once every two agents are either apart or level; --games is the cap
    #[arg(long)]
    until_decided: bool,

    /// Write every game's record to this file, as JSON Lines
    #[arg(long, alias = "save-games", value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    bots: BotArgs,

    #[command(flatten)]
    settings: RuleArgs,

    #[command(flatten)]
    running: RunArgs,

    #[command(flatten)]
    reporting: ReportArgs,
}

/// Adds the agents and their lineup to an arena.
pub fn with_agents(
    arena: Arena,
    agents: impl IntoIterator<Item = Spec>,
    lineup: &[String],
) -> Arena {
    let arena = agents.into_iter().fold(arena, |arena, agent| match agent.is_named() {
        true => arena.named(agent.name().to_owned(), agent),
        false => arena.agent(agent),
    });
    if lineup.is_empty() { arena } else { arena.lineup(lineup) }
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let arena = self.arena()?;
        self.save.iter().for_each(|path| warn_if_named_csv("--save", path));
        self.reporting.check(self.running.outputs().files("--save", &self.save))?;
        let result = self.running.run(console, |runner| arena.runner(runner).run())?;
        result.notes.iter().for_each(note);
        for agent in &result.agents {
            if let Some(time) = agent.time_per_move {
                say(format_args!("time per move: {} {time:.1?}", agent.name));
            }
        }
        let finished = self.running.finish(console, &result, result.partial);
        self.reporting.write(&result.into())?;
        finished
    }

    fn arena(&self) -> Result<Arena> {
        let layout = Layout::load(&self.layout)?;
        let rules = self.settings.for_layout(&layout)?;
        let mut arena =
            Arena::new(layout).rules(rules).seed(self.seed.seed).until_decided(self.until_decided);
        arena = self.order.iter().cloned().fold(arena, Arena::order);
        arena = self.games.into_iter().fold(arena, Arena::games);
        arena = self.tolerance.into_iter().fold(arena, Arena::tolerance);
        arena = self.save.iter().fold(arena, Arena::save_games);
        Ok(with_agents(
            arena,
            self.agents.iter().map(|agent| self.bots.with_timeout(agent)),
            &self.lineup,
        ))
    }
}
