//! `kings train`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use digit_kings::agents::Expert;
use digit_kings::agents::training::{Start, Trainer};
use digit_kings::experiment::ArenaResult;
use digit_kings::report::Training;
use digit_kings::text::{self, Outputs};
use digit_kings::{Agent, Arena, Dealer, ErrorKind, Layout, Order, Result};

use crate::args::{RuleArgs, SeedArgs, count};
use crate::console::Console;
use crate::failure::{CommandResult, Failure};
use crate::files::{warn_if_named_csv, write_keeping};
use crate::interrupt;
use crate::messages::note;
use crate::progress::{self, Work};
use crate::run::{RunArgs, note_stopped};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  kings train 8x8 --set sequence=snake --games 1000 --test-games 200 --out snake.json
  kings fairness 8x8 --set sequence=snake --agent expert:net=snake.json --games 200";

/// Fit the agent `expert` to your layouts and rules, by self-play
///
/// It starts from the built-in network, writes the new one, and then has the two play each other on
/// fresh deals. `--agent expert:net=FILE` plays the new one. The same command gives the same file.
///
/// If --out already holds a network, the new one plays that too, and takes the file unless it proves
/// weaker. The other is kept beside it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Built-in names or files; they take turns to supply the games
    #[arg(value_name = "LAYOUT", required = true)]
    layouts: Vec<PathBuf>,

    /// Write the network here
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,

    /// The games of self-play, over all layouts
    #[arg(long, value_name = "N", default_value = "100k", value_parser = count::<u64>)]
    games: u64,

    /// The games against each other network on each layout; 0 for none [default: a tenth of
    /// --games, from 200 to 10k]
    #[arg(long, value_name = "N", value_parser = count::<u64>)]
    test_games: Option<u64>,

    /// Start from this network of your own, which may be the file of --out
    #[arg(long, value_name = "FILE", conflicts_with = "from_scratch")]
    from: Option<PathBuf>,

    /// Start from random weights; that needs several hundred thousand games
    #[arg(long)]
    from_scratch: bool,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    settings: RuleArgs,

    /// The threads that play; the result is the same for any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = count::<usize>, help_heading = "Long runs")]
    threads: Option<usize>,

    /// Save progress here every ten seconds; the same command goes on from it, also with more --games
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> CommandResult {
        let (mut dealers, mut arenas) = (Vec::new(), Vec::new());
        for path in &self.layouts {
            let layout = Layout::load(path)?;
            let rules = self.settings.for_layout(&layout)?;
            // By lot the network meets every turn order, and so serves a run with any of them.
            dealers.push(Dealer::new(&layout, &rules, &Order::Lot, self.seed.seed)?);
            // Another seed gives deals that training has not seen.
            arenas.push(Arena::new(layout).rules(rules).seed(self.seed.seed.wrapping_add(1)));
        }
        let outputs = Outputs::default().files("--out", [&self.out]);
        outputs.files("--checkpoint", &self.checkpoint).check()?;
        [&self.out].into_iter().chain(&self.checkpoint).try_for_each(text::check_writable)?;
        warn_if_named_csv("--out", &self.out);
        self.checkpoint.iter().for_each(|path| warn_if_named_csv("--checkpoint", path));

        let start = if self.from_scratch { Start::Scratch } else { Start::BuiltIn };
        let mut trainer = Trainer::new(dealers, self.games, self.seed.seed, start)?;
        trainer = self.from.iter().try_fold(trainer, |it, path| it.starting_from(path))?;
        trainer = self.threads.into_iter().try_fold(trainer, Trainer::threads)?;
        if let Some(path) = self.checkpoint.as_ref().filter(|path| path.exists()) {
            trainer.resume(path)?;
        }
        self.train(&mut trainer)?;
        if !trainer.is_done() {
            note_stopped(self.checkpoint.as_deref());
            return Err(Failure::Interrupted);
        }
        let (network, trained) = (trainer.network_json(), trainer.agent(&self.out));
        let test_games = self.test_games.unwrap_or((self.games / 10).clamp(200, 10_000));
        let running = RunArgs { threads: self.threads, ..RunArgs::default() };
        let play_against = |name: &str, rival: Expert| {
            let wanted = arenas.iter().filter(|_| test_games > 0 && !interrupt::is_requested());
            let matches = wanted.map(|arena| {
                let arena = arena.clone().named("trained", trained.clone());
                let arena = arena.named(name, rival.clone()).games(test_games);
                running.run(None, |runner| arena.runner(runner).run())
            });
            matches.collect::<Result<Vec<_>>>()
        };

        // Until it has met the earlier network, the new one has a file of its own.
        let earlier = self.earlier_network().filter(|earlier| earlier.spec() != trained.spec());
        let earlier = earlier.filter(|_| test_games > 0);
        let mut file = if earlier.is_some() { self.waiting_file() } else { self.out.clone() };
        write_keeping(&file, &network)?;
        let mut against_earlier = Vec::new();
        if let Some(earlier) = earlier {
            against_earlier = play_against("earlier", earlier)?;
            if against_earlier.iter().any(is_lost) {
                note(format_args!("the new network is weaker, so {} stays", self.out.display()));
            } else if !interrupt::is_requested() {
                write_keeping(&self.out, &network)?;
                // If the spare copy cannot be removed, it does no harm.
                let _ = std::fs::remove_file(&file);
                file.clone_from(&self.out);
            }
        }
        let matches = [play_against("built-in", Expert::new())?, against_earlier].concat();
        let printed = console.show(&Training::new(&trained, &file, self.games, matches));
        interrupt::outcome(interrupt::is_requested(), printed)
    }

    /// The network that `--out` already holds, if it does.
    fn earlier_network(&self) -> Option<Expert> {
        let is_file = self.out.is_file() && !text::is_stream(&self.out);
        is_file.then(|| Expert::new().net(&self.out).ok())?
    }

    /// `net.new.json` for `--out net.json`.
    fn waiting_file(&self) -> PathBuf {
        let extension = Path::new("new").with_extension(self.out.extension().unwrap_or_default());
        self.out.with_extension(extension)
    }

    /// Trains until all games are played or a signal comes, and then saves the checkpoint.
    fn train(&self, trainer: &mut Trainer) -> Result<()> {
        let save = |trainer: &Trainer, path: &Path| text::write(path, trainer.checkpoint()?);
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let at_once = self.threads.unwrap_or_else(cores) as u64;
        let work = Work { unit: "games", done: trainer.games_done(), total: self.games, at_once };
        let mut saved = Instant::now();
        interrupt::defer();
        progress::watch(work, |count| {
            while !trainer.is_done() {
                match trainer.train_batch(&interrupt::STOP, || count(1)) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => break,
                    other => other?,
                }
                if let Some(path) = &self.checkpoint
                    && saved.elapsed() >= CHECKPOINT_INTERVAL
                {
                    save(trainer, path)?;
                    saved = Instant::now();
                }
            }
            Result::<()>::Ok(())
        })?;
        self.checkpoint.iter().try_for_each(|path| save(trainer, path))
    }
}

/// Whether the trained network's share is surely below that of an equal player.
fn is_lost(result: &ArenaResult) -> bool {
    let trained = &result.agents[0];
    trained.high < trained.par
}
