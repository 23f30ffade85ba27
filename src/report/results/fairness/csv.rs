//! A fairness run as CSV.

use crate::experiment::{FairnessResult, FairnessRun, SideShare, TurnShare, Withheld};
use crate::report::csv_writer::CsvWriter;
use crate::report::results::command::changed_settings;
use crate::report::results::shares::{of_side, of_turn, side_label};
use crate::stats::{Interval, Verdict};

const HEADER: &str = "layout,order,agent,rules,seed,placement,games,by,side,share,low,high,\
                      gap,gap_low,gap_high,tolerance,verdict,mean_moves,tie_rate,forfeits,\
                      partial,shard,reproducible,withheld,distinct_games";

/// What a whole result and one of its placements have in common.
struct Figures<'a> {
    placement: String,
    games: u64,
    sides: (&'a [SideShare], Interval, Verdict),
    turns: (&'a [TurnShare], Interval, Verdict),
    mean_moves: f64,
    tie_rate: f64,
    forfeits: u64,
    withheld: Option<Withheld>,
}

macro_rules! figures {
    ($result:expr, $placement:expr, $forfeits:expr) => {
        Figures {
            placement: $placement.to_string(),
            games: $result.games,
            sides: (&$result.sides, $result.gap, $result.verdict),
            turns: (&$result.turns, $result.turn_gap, $result.turn_verdict),
            mean_moves: $result.mean_moves,
            tie_rate: $result.tie_rate,
            forfeits: $forfeits.total(),
            withheld: $result.withheld,
        }
    };
}

pub(super) fn rows(run: &FairnessRun) -> String {
    let mut csv = CsvWriter::new(HEADER);
    for result in &run.results {
        write(&mut csv, result, &figures!(result, "", result.forfeits));
        for (each, tallies) in result.by_placement.iter().zip(&result.tallies) {
            write(&mut csv, result, &figures!(each, each.placement, tallies.forfeits));
        }
    }
    for result in &run.marked {
        write(&mut csv, result, &figures!(result, "marked", result.forfeits));
    }
    csv.finish()
}

fn write(csv: &mut CsvWriter, result: &FairnessResult, figures: &Figures) {
    let (rules, shard) = (changed_settings(&result.rules), result.shard.map(|shard| shard.part()));
    let mut row = |by: &str, side: String, share: Interval, gap: Interval, verdict: Verdict| {
        csv.fields(&[&result.layout, &result.order, &result.agent, &rules, &result.seed])
            .fields(&[&figures.placement, &figures.games, &by, &side])
            .interval(share)
            .interval(gap)
            .fields(&[&result.tolerance])
            .fields(&[
                &verdict.to_string(),
                &figures.mean_moves,
                &figures.tie_rate,
                &figures.forfeits,
            ])
            .fields(&[&result.partial, &shard, &result.reproducible, &figures.withheld])
            .row(&[&result.distinct_games]);
    };
    let ((sides, gap, verdict), (turns, turn_gap, turn_verdict)) = (figures.sides, figures.turns);
    sides.iter().for_each(|side| row("seat", side_label(side), of_side(side), gap, verdict));
    for turn in turns {
        row("turn", turn.turn.to_string(), of_turn(turn), turn_gap, turn_verdict);
    }
}
