//! A study as CSV: long for all its figures, and wide for one grid.

use super::factors::placements;
use crate::experiment::{GridResult, StudyResult, StudyRow};
use crate::report::csv_writer::CsvWriter;
use crate::rules::Rules;

/// The columns that identify a study's row, with one for each setting that any row changes.
struct KeyColumns(Vec<(&'static str, String)>);

impl KeyColumns {
    fn of<'a>(rows: impl Iterator<Item = &'a StudyRow> + Clone) -> Self {
        let mut settings = Rules::default().settings();
        let changed = rows.flat_map(|row| &row.settings);
        settings.retain(|(key, _)| changed.clone().any(|(changed, _)| changed == key));
        Self(settings)
    }

    fn header(&self) -> String {
        let settings: String = self.0.iter().map(|(key, _)| format!("{key},")).collect();
        format!("layout,{settings}agent,rival,order,placements,games")
    }

    fn write(&self, csv: &mut CsvWriter, row: &StudyRow) {
        csv.fields(&[&row.layout]);
        let own = |key| row.settings.iter().find(|own| own.0 == key).map(|own| own.1.clone());
        // The default of the round limit depends on the kind of conquest.
        let mut rules = Rules::default();
        // A word that cannot be read leaves the default.
        _ = own("conquest").map(|conquest| rules.set("conquest", &conquest));
        for &(key, _) in &self.0 {
            csv.fields(&[&own(key).unwrap_or_else(|| rules.default_text(key))]);
        }
        csv.fields(&[&row.agent, &row.rival, &row.order, &placements(row), &row.games]);
    }
}

pub(super) fn long(study: &StudyResult) -> String {
    let keys = KeyColumns::of(study.grids.iter().flat_map(|grid| &grid.rows));
    let mut csv = CsvWriter::new(&format!(
        "grid,measure,{},figure,value,low,high,joint_low,joint_high,verdict,seed,partial,\
         shard,reproducible,withheld",
        keys.header()
    ));
    for grid in &study.grids {
        for (row, figure) in
            grid.rows.iter().flat_map(|row| row.figures.iter().map(move |f| (row, f)))
        {
            keys.write(csv.fields(&[&grid.name, &grid.measure.to_string()]), row);
            csv.fields(&[&figure.name, &figure.value]);
            for bounds in [figure.bounds, figure.joint] {
                csv.fields(&[&bounds.map(|at| at.low), &bounds.map(|at| at.high)]);
            }
            let shard = study.shard.map(|shard| shard.part());
            csv.row(&[
                &figure.verdict,
                &study.seed,
                &row.partial,
                &shard,
                &study.reproducible,
                &row.withheld,
            ]);
        }
    }
    csv.finish()
}

/// A line for each row, with joint bounds and five decimals: small enough to read and to keep.
pub(super) fn wide(grid: &GridResult) -> String {
    let (keys, mut columns) = (KeyColumns::of(grid.rows.iter()), Vec::<(&str, bool, bool)>::new());
    for figure in grid.rows.iter().flat_map(|row| &row.figures) {
        let (is_bounded, is_judged) = (figure.joint.is_some(), figure.verdict.is_some());
        if columns.iter().all(|(name, ..)| *name != figure.name) {
            columns.push((&figure.name, is_bounded, is_judged));
        }
    }
    let (mut header, has_withheld) =
        (keys.header(), grid.rows.iter().any(|row| row.withheld.is_some()));
    for &(name, is_bounded, is_judged) in &columns {
        // A result from a file may call its figures anything.
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let ends =
            [("", true), ("_low", is_bounded), ("_high", is_bounded), ("_verdict", is_judged)];
        header.extend(ends.iter().filter(|end| end.1).map(|(end, _)| format!(",{name}{end}")));
    }
    header.extend(has_withheld.then_some(",withheld"));
    let (mut csv, short) =
        (CsvWriter::new(&header), |x: f64, round: fn(f64) -> f64| round(x * 1e5) / 1e5);
    for row in &grid.rows {
        keys.write(&mut csv, row);
        for &(name, is_bounded, is_judged) in &columns {
            let figure = row.figure(name);
            let joint = figure.and_then(|figure| figure.joint);
            csv.fields(&[&figure.map(|figure| short(figure.value, f64::round))]);
            if is_bounded {
                let low = joint.map(|joint| short(joint.low, f64::floor));
                csv.fields(&[&low, &joint.map(|joint| short(joint.high, f64::ceil))]);
            }
            if is_judged {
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
