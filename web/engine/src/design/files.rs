//! The program's files, to and from a design.

use digit_kings::Rules;
use digit_kings::report::svg;
use digit_kings::setup::Layout;
use serde_json::{Value, json};

use super::grid::Grid;
use super::stored::Design;
use crate::Result;

pub fn read_layout(text: &str) -> Result<Value> {
    let (layout, rules) = (Layout::parse(text)?, Rules::default());
    let (Some(board), Some(capitals)) = (layout.board(), layout.capitals(&rules)) else {
        let order = layout.own_order();
        return Ok(json!({"generated": layout.name(), "grid": null, "order": order, "notes": []}));
    };
    let grid = Grid::new(board, &capitals)?;
    let mut notes = without_name(layout.warnings(&rules), layout.name());
    if !layout.is_grid() {
        notes.push("only the shape and the kings were taken: a design deals its own cards".into());
    }
    Ok(json!({"generated": null, "grid": grid, "order": "fixed", "notes": notes}))
}

pub fn read_rules(text: &str) -> Result<Value> {
    let mut rules = Rules::default();
    rules.apply_toml(text)?;
    if rules.changes().contains(&("strength", "table".into())) {
        return Err("the app has no strength tables; the program has".into());
    }
    Ok(changed_settings(&rules))
}

pub fn write(design: &Design) -> Result<Value> {
    let (layout, stem) = (design.layout()?, design.file_stem());
    let (rules, draws) = design.rules()?;
    let grid = layout.is_grid().then(|| layout.to_string());
    let picture = layout.is_grid().then(|| svg::layout(&layout.clone().with_name(&stem), &rules));
    let mut notes = without_name(layout.warnings(&rules), layout.name());
    if draws {
        let note = "one deck does not fit this board, so the cards are drawn from as many decks as \
                    it needs (values = drawn)";
        notes.push(note.into());
    }
    Ok(json!({
        "layoutFile": grid.as_ref().map(|text| json!({"name": layout.name(), "text": text})),
        "picture": picture.transpose()?.map(|text| json!({"name": format!("{stem}.svg"), "text": text})),
        "rulesFile": {"name": format!("{stem}.toml"), "text": rules.file_contents("rules.toml")?},
        "setup": {
            "name": if layout.is_grid() { &stem } else { layout.name() },
            "grid": grid,
            "settings": changed_settings(&rules),
            "order": design.order,
        },
        "notes": notes,
    }))
}

fn changed_settings(rules: &Rules) -> Value {
    rules.changes().into_iter().collect()
}

/// The program begins each warning with the layout's name, since it may have several.
fn without_name(warnings: Vec<String>, name: &str) -> Vec<String> {
    let prefix = format!("{name}: ");
    warnings.iter().map(|text| text.strip_prefix(&prefix).unwrap_or(text).to_owned()).collect()
}
