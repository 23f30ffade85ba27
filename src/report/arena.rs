//! An arena, for people and for programs.

use super::command::{Flags, changes, layout_word};
use super::figures::{self, counted, listed};
use super::findings::{Extent, forfeited, page_of};
use super::percent::{Percent, points};
use super::sheet::Sheet;
use super::table::{Table, titled};
use super::{Finding, Findings, Report, Screen, safe};
use crate::experiment::{AgentResult, ArenaResult, Forfeits, HeadToHead};
use crate::stats::{Interval, Standing};

fn extent(result: &ArenaResult) -> Extent {
    let ArenaResult { partial, shard, until_decided, reproducible, .. } = *result;
    Extent { partial, shard, until_decided, reproducible }
}

fn share(agent: &AgentResult) -> Interval {
    Interval { value: agent.share, low: agent.low, high: agent.high }
}

/// The agent as `--agent` takes it.
fn argument(agent: &AgentResult) -> String {
    match agent.spec.split(':').next() {
        Some(kind) if kind == agent.name => agent.spec.clone(),
        _ => format!("{}={}", agent.name, agent.spec),
    }
}

impl ArenaResult {
    fn name_of(&self, agent: usize) -> &str {
        self.agents.get(agent).map_or("", |agent| &agent.name)
    }

    /// The rivals against which an agent stands so.
    fn rivals(&self, agent: usize, standing: Standing) -> Vec<&str> {
        let mirrored = match standing {
            Standing::Ahead => Standing::Behind,
            Standing::Behind => Standing::Ahead,
            even => even,
        };
        let rival = |pair: &HeadToHead| match pair.standing {
            found if (pair.agent, found) == (agent, standing) => Some(pair.rival),
            found if (pair.rival, found) == (agent, mirrored) => Some(pair.agent),
            _ => None,
        };
        self.head_to_head.iter().filter_map(rival).map(|rival| self.name_of(rival)).collect()
    }

    fn agents_table(&self, percent: Percent) -> String {
        let mut table =
            Table::new(["agent", ">share", ">bounds", ">par", ">rating", ">bounds", ">forfeits"]);
        for agent in &self.agents {
            let whole = |rating: f64| format!("{:.0}", rating + 0.0);
            table.row([
                argument(agent),
                percent.value(agent.share),
                percent.bounds(share(agent)),
                percent.value(agent.par),
                whole(agent.rating.round()),
                format!(
                    "{} to {}",
                    whole(agent.rating_low.floor()),
                    whole(agent.rating_high.ceil())
                ),
                agent.forfeits.total().to_string(),
            ]);
        }
        titled("The mean share of a side that each agent plays, in percent", table)
    }

    fn pairs_table(&self, percent: Percent) -> String {
        let mut table = Table::new(["agent", "rival", ">lead", ">bounds", "standing"]);
        for pair in &self.head_to_head {
            let names = [pair.agent, pair.rival].map(|agent| self.name_of(agent).to_owned());
            let lead = [percent.value(pair.lead.value), percent.bounds(pair.lead)];
            table.row(names.into_iter().chain(lead).chain([pair.standing.to_string()]));
        }
        titled("Head to head: the agent's share less the rival's, in points", table)
    }
}

impl Findings for ArenaResult {
    fn heading(&self) -> String {
        let (games, deals) = (counted(self.games, "game"), counted(self.deals, "deal"));
        let (layout, rules) = (&self.layout, figures::rules(&self.rules));
        let lineup = self.lineup.as_ref().map(|names| format!(", lineup {}", names.join(",")));
        let run = format!("order {}{}, seed {}", self.order, lineup.unwrap_or_default(), self.seed);
        extent(self).mark(&format!("Arena on {layout}, under {rules}: {games} on {deals}, {run}."))
    }

    fn findings(&self) -> Vec<Finding> {
        let standings = [
            (Standing::Ahead, "Ahead of"),
            (Standing::Level, "Level with"),
            (Standing::Behind, "Behind"),
            (Standing::Undecided, "It takes more games to rank it against"),
        ];
        let finding = |(place, agent): (usize, &AgentResult)| {
            let sentence = |(standing, words)| {
                let rivals = self.rivals(place, standing);
                (!rivals.is_empty()).then(|| format!("{words} {}.", listed(rivals)))
            };
            let mut sentences: Vec<String> = standings.into_iter().filter_map(sentence).collect();
            sentences.extend(sentences.is_empty().then(|| "It has met no rival yet.".to_owned()));
            sentences
                .extend(forfeited(&agent.forfeits).map(|games| format!("It forfeited {games}.")));
            Finding { subject: agent.name.clone(), verdict: None, text: sentences.join(" ") }
        };
        self.agents.iter().enumerate().map(finding).collect()
    }

    fn caveats(&self) -> Vec<String> {
        let reading = format!(
            "Par is the share of equal agents. A rating 400 higher means ten times the odds. Level \
             means surely within {}. Intervals are 95% and clustered by deal; those of the leads \
             hold for all pairs at once.",
            points(self.tolerance)
        );
        let scope = "All of this holds on this layout only, under rules that are reconstructed from \
                     Alex Hart's article.";
        [reading].into_iter().chain(extent(self).caveats()).chain([scope.to_owned()]).collect()
    }

    fn commands(&self) -> Vec<String> {
        let mut flags = Flags::default();
        self.agents.iter().for_each(|agent| _ = flags.add("agent", argument(agent)));
        if let Some(lineup) = &self.lineup {
            flags.add("lineup", lineup.join(","));
        }
        flags.rules(self.from_record, &self.rules).add("order", &self.order);
        flags.run(self.games_asked, self.seed, self.tolerance, extent(self));
        vec![format!("kings arena {} {flags}", layout_word(&self.layout))]
    }
}

/// CSV has a row for each agent.
impl Report for ArenaResult {
    fn table(&self, _: Screen) -> String {
        let percent = Percent::suiting(self.agents.iter().map(share));
        let tables =
            (self.games > 0).then(|| vec![self.agents_table(percent), self.pairs_table(percent)]);
        page_of(self, tables.unwrap_or_default())
    }

    fn json(&self) -> String {
        safe::escaped(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut sheet = Sheet::new(
            "layout,order,rules,seed,games,name,spec,share,low,high,par,\
             rating,rating_low,rating_high,timeout,crash,illegal,partial,shard,reproducible",
        );
        for agent in &self.agents {
            let Forfeits { timeout, crash, illegal } = &agent.forfeits;
            sheet
                .fields(&[
                    &self.layout,
                    &self.order,
                    &changes(&self.rules),
                    &self.seed,
                    &self.games,
                ])
                .fields(&[&agent.name, &agent.spec])
                .interval(share(agent))
                .fields(&[&agent.par, &agent.rating, &agent.rating_low, &agent.rating_high])
                .row(&[
                    timeout,
                    crash,
                    illegal,
                    &self.partial,
                    &self.shard.map(|shard| shard.part()),
                    &self.reproducible,
                ]);
        }
        sheet.finish()
    }
}
