//! The arguments that several commands share.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use digit_kings::agents::Spec;
use digit_kings::{Dealer, Error, Layout, Match, Order, Record, Result, Rules, text};

use crate::failure::bad_argument;
use crate::messages::warn;

pub const LAYOUT: &str =
    "A built-in name (see `kings layouts`), or a file with a layout, a map or a record";

pub const RECORD: &str = "A file from `kings deal` or `kings play --save`, or one of your own";

/// The long help of an `--agent` flag: its own line, then the kinds of agent.
pub fn agent_help(first_line: &str) -> String {
    format!("{first_line}\n\n{}", Spec::help())
}

/// As [`agent_help`], for a flag that takes an [`AgentSweep`].
pub fn sweep_help(first_line: &str) -> String {
    agent_help(first_line)
        + " A list, as in \"expert:sims=[10,40,160]\", makes an agent of each value."
}

/// The value of an `--agent` flag that may stand for several agents.
#[derive(Clone)]
pub struct AgentSweep(Vec<Spec>);

impl FromStr for AgentSweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Spec::sweep(text).map(Self)
    }
}

const MAX_SECONDS: Duration = Duration::from_secs(1_000_000);

/// A whole number such as `100_000`, `100k` or `1e5` that fits its type.
pub fn count<T: TryFrom<u64>>(text: &str) -> Result<T> {
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    T::try_from(text::count(text)?)
        .map_err(|_| bad_argument(format_args!("the number is too large; the limit is {most}")))
}

/// A time in seconds, above zero.
pub fn seconds(text: &str) -> Result<Duration> {
    let time =
        text::fraction(text.trim().trim_end_matches('s')).ok().filter(|_| !text.contains('%'));
    time.and_then(|time| Duration::try_from_secs_f64(time).ok())
        .filter(|time| !time.is_zero() && *time <= MAX_SECONDS)
        .ok_or_else(|| {
            bad_argument("write a number of seconds above 0 and up to a million, such as 5 or 0.5")
        })
}

#[derive(clap::Args)]
pub struct SeedArgs {
    /// The seed that all chance comes from
    #[arg(long, value_name = "S", default_value = "1", value_parser = count::<u64>)]
    pub seed: u64,
}

#[derive(clap::Args)]
pub struct BotArgs {
    /// An external bot's deadline for each move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub move_timeout: Duration,

    /// An external bot's time to start, and to finish once its input ends
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub start_timeout: Duration,
}

impl BotArgs {
    pub fn with_timeout(&self, agent: &Spec) -> Spec {
        agent.clone().move_timeout(self.move_timeout).start_timeout(self.start_timeout)
    }

    /// Every agent of the sweeps, with these timeouts.
    pub fn agents(&self, sweeps: &[AgentSweep]) -> Vec<Spec> {
        sweeps.iter().flat_map(|sweep| &sweep.0).map(|agent| self.with_timeout(agent)).collect()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    #[arg(long = "rules", value_name = "FILE|NAME", help = rules_help())]
    files: Vec<PathBuf>,

    /// Change one setting, after all --rules; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE", long_help = set_help())]
    changes: Vec<String>,
}

fn rules_help() -> String {
    let names: Vec<&str> = Rules::builtin_names().collect();
    format!("A TOML file of settings, or one of {}; repeatable", names.join(", "))
}

fn set_help() -> String {
    let defaults = Rules::default().settings();
    let rows = defaults.iter().zip(digit_kings::rules::SETTINGS);
    let lines: String =
        rows.map(|((key, value), row)| format!("\n{key}={value}: {}", row.help)).collect();
    format!("Change one setting, after all --rules; repeatable\n\nWith their defaults:{lines}")
}

impl RuleArgs {
    /// `rules` with every file applied, and then every change.
    pub fn apply_to(&self, mut rules: Rules) -> Result<Rules> {
        // An error that names a file has its place already.
        let at = |flag: &str, e: Error| if e.file().is_some() { e } else { e.context(flag) };
        for file in &self.files {
            rules.apply(file).map_err(|error| at("--rules", error))?;
        }
        for change in &self.changes {
            let unpaired = || bad_argument("write KEY=VALUE, as in conquest=border");
            let pair = change.split_once('=').ok_or_else(unpaired);
            pair.and_then(|(key, value)| rules.set(key, value))
                .map_err(|error| at(&format!("--set {change:.60}"), error))?;
        }
        Ok(rules)
    }

    /// Whether `--rules` names these built-in rules.
    pub fn includes(&self, name: &str) -> bool {
        let plain = |file: &PathBuf| file.to_string_lossy().trim().replace(['_', ' '], "-");
        self.files.iter().any(|file| plain(file).eq_ignore_ascii_case(name))
    }

    /// The rules for a layout, which start from its own if it is a record. Warnings are printed.
    pub fn for_layout(&self, layout: &Layout) -> Result<Rules> {
        let rules = self.apply_to(layout.rules())?;
        layout.warnings(&rules).into_iter().for_each(warn);
        Ok(rules)
    }

    /// A record from a file. If the settings change its rules, its moves must still be legal.
    pub fn record(&self, path: &Path) -> Result<Record> {
        if !path.exists() && Layout::builtin(&path.to_string_lossy()).is_ok() {
            let name = path.display();
            let advice = format!("make one with `kings deal {name} > game.json`");
            return Err(bad_argument(format_args!("{name} is a layout, not a record; {advice}")));
        }
        let record = Record::load(path)?;
        if self.files.is_empty() && self.changes.is_empty() {
            return Ok(record);
        }
        let layout = Layout::from(&record).with_name(path.to_string_lossy());
        let (rules, usual) = (self.apply_to(layout.rules())?, layout.warnings(&layout.rules()));
        // Warn only of what the settings cause, not that the game is over.
        layout.warnings(&rules).into_iter().filter(|new| !usual.contains(new)).for_each(warn);
        let dealer = Dealer::new(&layout, &rules, &layout.own_order(), 1)?;
        let mut changed = Record::new(dealer.deal(0)?);
        changed.notes_mut().clone_from(record.notes());
        record.ending().into_iter().for_each(|ending| changed.set_ending(ending));
        Ok(changed)
    }
}

/// One game of a run.
#[derive(clap::Args)]
pub struct DealArgs {
    #[arg(help = LAYOUT)]
    pub layout: PathBuf,

    /// The turn order: fixed, lot, farthest or a list such as 3,1,2,4 [default: the layout's own]
    #[arg(long)]
    pub order: Option<Order>,

    #[command(flatten)]
    pub seed: SeedArgs,

    /// Which game of the run with this seed, from 0
    #[arg(long, value_name = "I", default_value = "0", value_parser = count::<u64>)]
    pub game: u64,

    /// Which placement of a fairness run, from 0: for random placement, settlement and empires
    #[arg(long, value_name = "K", value_parser = count::<u64>)]
    pub placement: Option<u64>,
}

impl DealArgs {
    /// The game on `layout`, before the players take over.
    pub fn game(&self, layout: &Layout, settings: &RuleArgs) -> Result<Match> {
        let rules = settings.for_layout(layout)?;
        let order = self.order.clone().unwrap_or_else(|| layout.own_order());
        Dealer::new(layout, &rules, &order, self.seed.seed)?.start(self.placement, self.game)
    }
}
