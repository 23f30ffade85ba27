//! A study's CSV: long for the whole study, and wide for each grid.

use std::collections::BTreeSet;

use super::labels::placements;
use crate::experiment::{GridResult, StudyFigure, StudyResult, StudyRow};
use crate::report::CsvWriter;
use crate::rules::{self, Rules};

/// The columns that identify a study's row, with one for each setting that any row changes.
struct KeyColumns(Vec<&'static str>);

impl KeyColumns {
    fn of<'a>(rows: impl Iterator<Item = &'a StudyRow>) -> Self {
        let changed = BTreeSet::from_iter(rows.flat_map(|row| &row.settings).map(|it| &*it.0));
        Self(rules::keys().into_iter().filter(|key| changed.contains(key)).collect())
    }

    fn header(&self) -> String {
        let settings: String = self.0.iter().map(|key| format!("{key},")).collect();
        format!("layout,{settings}agent,rival,order,placements,games")
    }

    fn write(&self, csv: &mut CsvWriter, row: &StudyRow) {
        let own = |key| row.settings.iter().find(|own| own.0 == key).map(|own| own.1.clone());
        // The default round limit follows the conquest. A word that cannot be read changes nothing.
        let mut defaults = Rules::default();
        _ = own("conquest").map(|conquest| defaults.set("conquest", &conquest));
        csv.fields(&[&row.layout]);
        for (key, default) in defaults.settings().into_iter().filter(|it| self.0.contains(&it.0)) {
            csv.fields(&[&own(key).unwrap_or(default)]);
        }
        csv.fields(&[&row.agent, &row.rival, &row.order, &placements(row), &row.games]);
    }
}

/// A line for each figure of each row.
pub(super) fn long(study: &StudyResult) -> String {
    let keys = KeyColumns::of(study.rows());
    let mut csv = CsvWriter::new(&format!(
        "grid,measure,{},figure,value,low,high,joint_low,joint_high,verdict,seed,partial,\
         shard,reproducible,withheld",
        keys.header()
    ));
    for (grid, row) in study.grids.iter().flat_map(|it| it.rows.iter().map(move |row| (it, row))) {
        for figure in &row.figures {
            keys.write(csv.fields(&[&grid.name, &grid.measure.to_string()]), row);
            csv.fields(&[&figure.name, &figure.value]);
            for bounds in [figure.bounds, figure.joint] {
                csv.fields(&[&bounds.map(|at| at.low), &bounds.map(|at| at.high)]);
            }
            csv.fields(&[&figure.verdict, &study.seed, &row.partial, &study.shard]);
            csv.row(&[&study.reproducible, &row.withheld]);
        }
    }
    csv.finish()
}

/// A line for each row, with joint bounds and five decimals: small enough to read and to keep.
pub(super) fn wide(grid: &GridResult) -> String {
    let (keys, mut columns) = (KeyColumns::of(grid.rows.iter()), Vec::<&StudyFigure>::new());
    for figure in grid.rows.iter().flat_map(|row| &row.figures) {
        if columns.iter().all(|column| column.name != figure.name) {
            columns.push(figure);
        }
    }
    let mut header = keys.header();
    for column in &columns {
        // A result from a file may call its figures anything.
        let name = column.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        header += &format!(",{name}");
        header.extend(column.joint.map(|_| format!(",{name}_low,{name}_high")));
        header.extend(column.verdict.as_ref().map(|_| format!(",{name}_verdict")));
    }
    let has_withheld = grid.rows.iter().any(|row| row.withheld.is_some());
    header.extend(has_withheld.then_some(",withheld"));
    let mut csv = CsvWriter::new(&header);
    let short = |value: f64, round: fn(f64) -> f64| round(value * 1e5) / 1e5;
    for row in &grid.rows {
        keys.write(&mut csv, row);
        for column in &columns {
            let figure = row.figure(&column.name);
            let joint = figure.and_then(|figure| figure.joint);
            csv.fields(&[&figure.map(|figure| short(figure.value, f64::round))]);
            if column.joint.is_some() {
                let low = joint.map(|joint| short(joint.low, f64::floor));
                csv.fields(&[&low, &joint.map(|joint| short(joint.high, f64::ceil))]);
            }
            if column.verdict.is_some() {
                csv.fields(&[&figure.and_then(|figure| figure.verdict.as_deref())]);
            }
        }
        if has_withheld {
            csv.fields(&[&row.withheld]);
        }
        csv.row(&[]);
    }
    csv.finish()
}
