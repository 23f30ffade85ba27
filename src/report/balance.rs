//! A search for a fairer layout, for people and for programs.

use super::board::outline;
use super::command::{Flags, layout_word};
use super::fairness::{gap_caveat, judged, of_side};
use super::figures::{self, counted};
use super::findings::page_of;
use super::percent::{Percent, points};
use super::sheet::Sheet;
use super::table::{Table, titled};
use super::{Finding, Findings, Report, Screen, safe};
use crate::experiment::{BalanceResult, FairnessResult};
use crate::stats::Interval;

/// The original and the answer, with their names.
pub(super) fn both(result: &BalanceResult) -> [(&'static str, &FairnessResult); 2] {
    [("before", &result.before), ("after", &result.after)]
}

fn percent(result: &BalanceResult) -> Percent {
    Percent::suiting([result.after.gap]).among(result.after.sides.len())
}

impl Findings for BalanceResult {
    fn heading(&self) -> String {
        let FairnessResult { layout, agent, rules, .. } = &self.before;
        let (tried, games) =
            (counted(self.candidates as u64, "layout"), counted(self.games, "game"));
        format!(
            "Balance of {layout} for {agent} under {}, seed {}: {tried} tried in {games}, and the \
             best confirmed on {} more.",
            figures::rules(rules),
            self.seed,
            figures::grouped(self.after.games)
        )
    }

    fn findings(&self) -> Vec<Finding> {
        let (before, after, percent) = (self.before.gap, self.after.gap, percent(self));
        let gap = |gap: Interval| {
            format!("{} points ({})", percent.value(gap.value), percent.bounds(gap))
        };
        let comparison = if !self.changed {
            "No better layout was found.".to_owned()
        } else if after.high < before.low {
            format!("That is surely less than the original's {}.", gap(before))
        } else {
            format!("That is not surely less than the original's {}.", gap(before))
        };
        let verdict = self.after.verdict;
        let text =
            format!("{} in fixed order: the gap is {}. {comparison}", judged(verdict), gap(after));
        vec![Finding { subject: self.layout.name().into(), verdict: Some(verdict), text }]
    }

    fn caveats(&self) -> Vec<String> {
        let seats = "Seats are numbered in turn order. All figures are from games that the search \
                     never saw.";
        let scope = "The result holds for this agent, under rules that are a reconstruction: for \
                     another agent the layout may be less fair than the original.";
        vec![gap_caveat(&points(self.after.tolerance)), seats.into(), scope.into()]
    }

    fn commands(&self) -> Vec<String> {
        let FairnessResult { layout, agent, rules, games, tolerance, .. } = &self.before;
        let mut flags = Flags::default();
        flags.add("agent", agent).rules(false, rules).add("apart", self.apart);
        flags.add("games", self.games_asked).add("confirm", games);
        flags.add("seed", self.seed).add("tolerance", tolerance);
        let seats = if self.moves_seats { "" } else { " --keep-seats" };
        let holes = if self.moves_holes { " --holes" } else { "" };
        vec![format!("kings balance {} {flags}{seats}{holes}", layout_word(layout))]
    }
}

/// CSV has a row for each side, before and after.
impl Report for BalanceResult {
    fn table(&self, screen: Screen) -> String {
        let percent = percent(self);
        let (mut shares, mut boards) = (Table::new(["", ">before", ">after"]), Vec::new());
        let mut line = |name: &str, field: &dyn Fn(&FairnessResult) -> String| {
            shares.row([name.to_owned(), field(&self.before), field(&self.after)]);
        };
        for (place, side) in self.after.sides.iter().enumerate() {
            line(&figures::numbered("seat", &side.seats), &|result| {
                result
                    .sides
                    .get(place)
                    .map(of_side)
                    .map(|at| percent.margin(at))
                    .unwrap_or_default()
            });
        }
        line("gap", &|result| percent.value(result.gap.value));
        line("its bounds", &|result| percent.bounds(result.gap));
        line("ties", &|result| percent.value(result.tie_rate));
        line("moves a game", &|result| format!("{:.1}", result.mean_moves));
        for (name, result) in both(self) {
            let board = result.board(None).map(|board| outline(&board, &result.capitals, screen));
            boards.extend(board.map(|board| format!("{}\n{board}", figures::capitalised(name))));
        }
        boards.push(titled("Share of the wins in percent", shares));
        page_of(self, boards)
    }

    fn json(&self) -> String {
        safe::escaped(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new(
            "layout,stage,agent,seed,games,side,capital,share,low,high,gap,gap_low,gap_high,\
             tolerance,verdict,mean_moves,tie_rate",
        );
        for (stage, result) in both(self) {
            for (number, side) in (1u64..).zip(&result.sides) {
                let capital = side.seats.first().and_then(|seat| result.capitals.get(seat.index()));
                sheet
                    .fields(&[&result.layout, &stage, &result.agent, &result.seed, &result.games])
                    .fields(&[&number, &capital.copied(), &side.share, &side.low, &side.high])
                    .interval(result.gap)
                    .fields(&[&result.tolerance, &result.verdict.to_string()])
                    .row(&[&result.mean_moves, &result.tie_rate]);
            }
        }
        sheet.finish()
    }
}
