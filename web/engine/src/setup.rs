//! Layouts and settings, which every screen needs.

use std::collections::BTreeMap;

use digit_kings::report::Lesson;
use digit_kings::rules::SETTINGS;
use digit_kings::strength::{Measure, Table};
use digit_kings::{Layout, Order, Rules, text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{FieldError, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The built-in layouts, the settings and the record of the guided first game.
    Catalogue {},
    /// A file's text, in whatever encoding the program would accept.
    Decode { bytes: Vec<u8> },
}

pub fn answer(request: Request) -> Result<Value> {
    match request {
        Request::Catalogue {} => catalogue(),
        Request::Decode { bytes } => Ok(json!(text::decode(&bytes)?)),
    }
}

/// The settings that are changed, by key, as `--set` takes them.
pub type Settings = BTreeMap<String, String>;

pub fn rules_of(settings: &Settings) -> Result<Rules> {
    let mut rules = Rules::default();
    for (key, value) in settings {
        rules.set(key, value).map_err(|error| FieldError::new(key, error))?;
    }
    Ok(rules)
}

/// Where and by which rules a game is played.
#[derive(Deserialize)]
pub struct Setup {
    /// A built-in layout's name, or the label of `grid`.
    name: String,
    /// The text of a layout or map file.
    grid: Option<String>,
    settings: Settings,
    /// The turn order, as `--order` takes it.
    order: Option<Order>,
    /// The text of a table of strengths, which replaces the formula.
    table: Option<String>,
}

impl Setup {
    pub fn layout(&self) -> Result<Layout> {
        Ok(match &self.grid {
            Some(grid) => Layout::parse(grid)?.with_name(&self.name),
            None => Layout::builtin(&self.name)?,
        })
    }

    pub fn order(&self, layout: &Layout) -> Order {
        self.order.clone().unwrap_or_else(|| layout.own_order())
    }

    pub fn rules(&self) -> Result<Rules> {
        let mut rules = rules_of(&self.settings)?;
        if let Some(table) = &self.table {
            let table = Table::parse(table).map_err(|error| error.context("the strength table"))?;
            rules.strength = Measure::Table(table);
        }
        Ok(rules)
    }
}

fn catalogue() -> Result<Value> {
    let layouts = Layout::builtin_names().map(|name| {
        let layout = Layout::builtin(name)?;
        let (kind, grid) = match () {
            () if layout.is_settlement() => ("settlement", None),
            () if layout.is_empires() => ("empires", None),
            () => ("grid", Some(layout.to_string())),
        };
        Ok(json!({ "name": name, "kind": kind, "grid": grid }))
    });
    let settings = SETTINGS.iter().zip(Rules::default().settings()).map(|(row, (key, default))| {
        json!({
            "key": key,
            "help": row.help,
            "default": default,
            "choices": row.choices(),
            "examples": row.examples,
        })
    });
    Ok(json!({
        "layouts": layouts.collect::<Result<Vec<_>>>()?,
        "settings": settings.collect::<Vec<_>>(),
        "lesson": Lesson::START,
    }))
}
