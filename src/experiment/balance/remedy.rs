//! The remedies that a rule book can state in a sentence, and how fair each proved.

use serde::{Deserialize, Serialize};

use crate::error::{Result, bail};
use crate::experiment::FairnessResult;
use crate::experiment::envelope::{self, Envelope};
use crate::rules::Rules;
use crate::setup::Order;
use crate::stats::{Interval, Verdict};
use crate::text;

/// The result of [`Balance::run_simple`](super::Balance::run_simple).
///
/// What was measured holds for its agents, under rules that are a reconstruction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remedies {
    #[serde(flatten)]
    pub(super) envelope: Envelope,
    pub(crate) version: String,
    pub(crate) games_asked: u64,
    /// The sentence to print in the rule book, which is that of the first remedy.
    pub advice: String,
    /// The fair ones from the simplest, and then the others from the smallest gap. The first is fair.
    pub remedies: Vec<Remedy>,
}

/// One change to a game, and its verdict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Remedy {
    pub(crate) name: RemedyKind,
    /// The rule, as a rule book would state it.
    pub sentence: String,
    /// The turn order under it.
    pub order: Order,
    /// The settings under it.
    pub rules: Rules,
    /// The gap between the players before anything is drawn, for the agent with the worst verdict.
    pub gap: Interval,
    /// It is fair if that is proved, or if every agent's verdict is.
    pub verdict: Verdict,
    /// Each agent's result on games that had no part in choosing it. A proof needs none.
    pub(crate) checks: Vec<FairnessResult>,
}

text::word_enums! {
    /// From the simplest. The last two leave the seats unequal and only share them out, so they come
    /// after those that mend the seats.
    #[derive(PartialOrd, Ord)]
    pub(crate) enum RemedyKind {
        NoChange = "no change",
        FixedOrder = "best fixed order",
        OrderByLot = "order by lot",
        Rotate = "rotate",
        Snake = "snake",
        HeadStart = "head start",
        SeatsByLot = "seats by lot",
        Match = "match",
    }
}

impl Remedy {
    /// A remedy with no check yet, for a game of so many seats and sides.
    pub(super) fn new(name: RemedyKind, order: Order, rules: Rules, size: [usize; 2]) -> Self {
        let [seats, sides] = size;
        let list = |numbers: &mut dyn Iterator<Item = usize>| {
            Vec::from_iter(numbers.map(|number| number.to_string())).join(", ")
        };
        let forwards = list(&mut (1..=seats));
        let sentence = match name {
            RemedyKind::NoChange => format!("The seats move in the order {forwards}."),
            RemedyKind::FixedOrder => {
                format!("The seats move in the order {}.", order.to_string().replace(',', ", "))
            }
            RemedyKind::OrderByLot => "Before each game, draw the turn order by lot.".into(),
            RemedyKind::Rotate => format!(
                "Each round begins with the next seat: first {forwards}, then {}, and so on.",
                list(&mut (2..=seats).chain([1]))
            ),
            RemedyKind::Snake => format!(
                "Each round reverses the turn order: first {forwards}, then {}, and so on.",
                list(&mut (1..=seats).rev())
            ),
            RemedyKind::HeadStart => format!(
                "The capitals of seats {forwards} are worth {} points.",
                list(&mut rules.capitals.iter().flatten().map(|&value| value.into()))
            ),
            RemedyKind::SeatsByLot => {
                "Before each game, draw the seats by lot; seat 1 moves first.".into()
            }
            RemedyKind::Match => format!(
                "Play {sides} games, with everyone moving on one seat after each; the most wins \
                 take the match."
            ),
        };
        let gap = Interval { value: 0.0, low: 0.0, high: 0.0 };
        Self { name, sentence, order, rules, gap, verdict: Verdict::Fair, checks: Vec::new() }
    }

    /// Takes the gap and the verdict of the worst check. Of equal verdicts that is the largest gap.
    pub(super) fn judge(&mut self) {
        let badness = |it: &FairnessResult| (it.verdict.severity(), it.gap.value);
        let worst = self.checks.iter().reduce(|a, b| if badness(b) > badness(a) { b } else { a });
        if let Some(worst) = worst {
            (self.gap, self.verdict) = (worst.gap, worst.verdict);
        }
    }
}

impl Remedies {
    /// The JSON that `kings balance --simple --format json` prints.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// The game as it was given, for the first agent.
    pub(crate) fn original(&self) -> &FairnessResult {
        self.find_original().expect("a result is checked when it is read")
    }

    fn find_original(&self) -> Option<&FairnessResult> {
        self.remedies.iter().find(|it| it.name == RemedyKind::NoChange)?.checks.first()
    }

    /// Checks the tallies, and computes the figures, the ranking and the advice from them.
    pub(in crate::experiment) fn recompute(&mut self) -> Result<()> {
        if self.find_original().is_none() {
            bail!(Syntax, "this result is damaged: it has no games without a remedy");
        }
        for remedy in &mut self.remedies {
            for result in &mut remedy.checks {
                result.check()?;
                result.recompute(None);
            }
            remedy.judge();
        }
        let gap = |it: &Remedy| if it.verdict == Verdict::Fair { 0.0 } else { it.gap.value };
        self.remedies.sort_by(|a, b| {
            let by_verdict = a.verdict.severity().cmp(&b.verdict.severity());
            by_verdict.then(gap(a).total_cmp(&gap(b))).then(a.name.cmp(&b.name))
        });
        self.advice = self.remedies[0].sentence.clone();
        Ok(())
    }
}
