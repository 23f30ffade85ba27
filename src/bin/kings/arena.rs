//! `kings arena`.

use std::path::{Path, PathBuf};

use digit_kings::text::{self, Outputs};
use digit_kings::{Arena, Layout, Order, Result};

use crate::args::{AgentSweep, BotArgs, LAYOUT, RuleArgs, SeedArgs, count, sweep_help};
use crate::console::Console;
use crate::failure::CommandResult;
use crate::files::{note_kept, warn_if_named_csv, write_keeping};
use crate::messages::note;
use crate::run::{RunArgs, ShardArgs, say_time};

const EXAMPLES: &str = "\
Examples:
  kings arena 8x8 --agent greedy --agent random --anchor random
  kings arena 8x8 --agent big=mcts:sims=300 --agent small=mcts:sims=30 --until-decided
  kings arena 8x8 --agent a=greedy --agent b=random --lineup a,b,b,b --save games.jsonl
  kings arena 8x8 --agent greedy --agent \"expert:sims=[2,10]\" --games 200 --league league
  kings play 8x8 --arena --agent a=greedy --agent b=random --lineup a,b,b,b --game 17";

/// Compare agents on shared deals, with the seats balanced
///
/// Each deal is played in a block of games in which every agent has every seat equally often. On
/// four sides two agents have two each, and three each double in turn; more agents than sides play
/// every subset. Times go to standard error, and to the file of --times.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = LAYOUT)]
    layout: PathBuf,

    /// An agent, such as greedy, big=mcts:sims=10k or "exec:python3 bot.py"; give two or more
    #[arg(long = "agent", value_name = "AGENT", required = true)]
    #[arg(long_help = sweep_help("An agent; give two or more"))]
    agents: Vec<AgentSweep>,

    /// An agent's name for each side, such as a,b,b,b for one against three
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    lineup: Option<Vec<String>>,

    /// Fix this agent's rating at 0, and give the others relative to it [default: the mean is 0]
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,

    /// The games, such as 2000 or 2k, rounded up to whole blocks [default: 2000]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    games: Option<u64>,

    /// The turn order: fixed, lot, farthest or a list such as 3,1,2,4 [default: the layout's own]
    #[arg(long)]
    order: Option<Order>,

    /// The largest lead that is level, such as 0.02 or 2% [default: 2%; past four sides, 8% / sides]
    #[arg(long, value_name = "T", value_parser = digit_kings::stats::parse_tolerance)]
    tolerance: Option<f64>,

    /// Stop once every two agents are either apart or level; --games is the cap
    #[arg(long)]
    until_decided: bool,

    /// Write every game's record to this file, as JSON Lines; other games in it are kept as FILE.1.jsonl
    #[arg(long, alias = "save-games", value_name = "FILE")]
    save: Option<PathBuf>,

    /// Keep results by lineup here, and play only the games that it lacks; --games then counts for
    /// each lineup, and with fewer agents than sides every two meet
    #[arg(long, value_name = "FOLDER")]
    league: Option<PathBuf>,

    /// Also write a row of CSV for each agent against each rival
    #[arg(long, value_name = "FILE.csv", help_heading = "Output")]
    head_to_head: Option<PathBuf>,

    /// Also write each agent's wall time and CPU time per move, as CSV
    #[arg(long, value_name = "FILE.csv", help_heading = "Output")]
    times: Option<PathBuf>,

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
    pub fn run(mut self, console: &Console) -> CommandResult {
        self.running.league = self.league.clone();
        let arena = self.arena()?;
        self.save.iter().for_each(|path| warn_if_named_csv("--save", path));
        self.check_outputs()?;
        let shard = self.sharding.printed_on(console);
        let result = self.running.run(shard, |runner| arena.runner(runner).run())?;
        result.details.notes.iter().for_each(note);
        self.save.iter().zip(&result.earlier_games).for_each(|(path, kept)| note_kept(path, kept));
        for agent in &result.agents {
            say_time(&agent.name, agent.time_per_move, agent.cpu_time_per_move);
        }
        let pairs =
            self.head_to_head.as_ref().map(|to| write_keeping(to, result.head_to_head_csv()));
        let times = self.times.as_ref().map(|to| write_keeping(to, result.times_csv()));
        let finished = self.running.finish(console, result.partial, result.into());
        pairs.transpose().and(times.transpose())?;
        finished
    }

    fn check_outputs(&self) -> Result<()> {
        let league = self.league.iter().flat_map(|folder| league_files(folder));
        let outputs = Outputs::default().files("--save", &self.save).files("--league", league);
        let outputs = outputs.files("--head-to-head", &self.head_to_head);
        self.running.check(outputs.files("--times", &self.times))?;
        self.head_to_head.iter().chain(&self.times).try_for_each(text::check_writable)
    }

    fn arena(&self) -> Result<Arena> {
        let layout = Layout::load(&self.layout)?;
        let rules = self.settings.for_layout(&layout)?;
        let mut arena =
            Arena::new(layout).rules(rules).seed(self.seed.seed).until_decided(self.until_decided);
        arena = self.order.iter().cloned().fold(arena, Arena::order);
        arena = self.anchor.iter().fold(arena, Arena::anchor);
        arena = self.games.into_iter().fold(arena, Arena::games);
        arena = self.tolerance.into_iter().fold(arena, Arena::tolerance);
        arena = self.save.iter().fold(arena, Arena::save_games);
        arena = self.league.iter().fold(arena, Arena::league);
        arena = self.lineup.iter().fold(arena, Arena::lineup);
        Ok(arena.specs(self.bots.agents(&self.agents)))
    }
}

/// A league's folder and the files that hold its games, which no other output may replace.
fn league_files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let lineups =
        entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("lineup-"));
    let own = [folder.to_owned(), folder.join("league.json")];
    own.into_iter().chain(lineups.map(|entry| entry.path())).collect()
}
