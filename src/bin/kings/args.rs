//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use digit_kings::record::Record;
use digit_kings::setup::{Dealer, Layout, Order};
use digit_kings::{Result, Rules, text};

use crate::console::warn;
use crate::failure::bad_argument;

pub const LAYOUT: &str =
    "A built-in name (see `kings layouts`), or a file with a layout, a map or a record";

/// A whole number such as `100_000`, `100k` or `1e5` that fits its type.
pub fn count<T: TryFrom<u64>>(text: &str) -> Result<T> {
    T::try_from(text::count(text)?).map_err(|_| bad_argument("the number is too large"))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct Settings {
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
    let setting = |(key, value)| format!("{key}={value}");
    let defaults: Vec<String> = Rules::default().settings().into_iter().map(setting).collect();
    format!(
        "Change one setting, after all --rules; repeatable\n\nThe defaults: {}",
        defaults.join(" ")
    )
}

impl Settings {
    /// `rules` with every file applied, and then every change.
    pub fn over(&self, mut rules: Rules) -> Result<Rules> {
        for file in &self.files {
            rules
                .apply(file)
                .map_err(|e| if e.file().is_some() { e } else { e.context("--rules") })?;
        }
        for change in &self.changes {
            let unpaired = || bad_argument("write KEY=VALUE, as in conquest=border");
            let pair = change.split_once('=').ok_or_else(unpaired);
            pair.and_then(|(key, value)| rules.set(key, value))
                .map_err(|error| error.context(format_args!("--set {change:.60}")))?;
        }
        Ok(rules)
    }

    /// The rules for a layout, which start from its own if it is a record. Warnings are printed.
    pub fn for_layout(&self, layout: &Layout) -> Result<Rules> {
        let rules = self.over(layout.rules())?;
        layout.warnings(&rules).into_iter().for_each(warn);
        Ok(rules)
    }

    /// A record from a file. If the settings change its rules, its moves must still be legal.
    pub fn record(&self, path: &Path) -> Result<Record> {
        if !path.exists() && Layout::builtin(&path.to_string_lossy()).is_ok() {
            let name = path.display();
            let cure = format!("make one with `kings deal {name} > game.json`");
            return Err(bad_argument(format_args!("{name} is a layout, not a record; {cure}")));
        }
        let record = Record::load(path)?;
        if self.files.is_empty() && self.changes.is_empty() {
            return Ok(record);
        }
        let layout = Layout::from(&record).with_name(path.to_string_lossy());
        let dealer = Dealer::new(&layout, &self.for_layout(&layout)?, &layout.own_order(), 1)?;
        let mut changed = Record::new(dealer.deal(0)?);
        changed.notes_mut().clone_from(record.notes());
        record.ending().into_iter().for_each(|ending| changed.set_ending(ending));
        Ok(changed)
    }
}

/// One game of a run.
#[derive(clap::Args)]
pub struct Dealing {
    #[arg(help = LAYOUT)]
    pub layout: PathBuf,

    /// The turn order: fixed, lot, farthest or a list such as 3,1,2,4 [default: the layout's own]
    #[arg(long)]
    pub order: Option<Order>,

    /// The seed of all chance
    #[arg(long, default_value = "1", value_parser = count::<u64>)]
    pub seed: u64,

    /// Which game of the run with this seed, from 0
    #[arg(long, value_name = "I", default_value = "0", value_parser = count::<u64>)]
    pub game: u64,

    /// Which placement of a fairness run, from 0: for random placement, settlement and empires
    #[arg(long, value_name = "K", value_parser = count::<u64>)]
    pub placement: Option<u64>,
}

impl Dealing {
    /// The game, before the players take over.
    pub fn record(&self, settings: &Settings) -> Result<Record> {
        let layout = Layout::load(&self.layout)?;
        let order = self.order.clone().unwrap_or_else(|| layout.own_order());
        let mut dealer = Dealer::new(&layout, &settings.for_layout(&layout)?, &order, self.seed)?;
        if let Some(placement) = self.placement {
            if !dealer.has_placements() {
                let cause = "--placement needs settlement, empires or --set placement=random";
                return Err(bad_argument(cause).context(layout.name()));
            }
            dealer = dealer.placement(placement)?;
        }
        let mut record = Record::new(dealer.deal(self.game)?);
        let notes = record.notes_mut();
        notes.layout = Some(layout.name().to_owned());
        (notes.seed, notes.placement, notes.game) =
            (Some(self.seed), self.placement, Some(self.game));
        Ok(record)
    }
}
