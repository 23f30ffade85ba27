//! How strong the agents of an arena are: a function of its configuration and its tallies.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use super::ArenaTallies;
use super::config::{ArenaConfig, ArenaDetails, Contestant, find_agent};
use crate::error::{Result, bail};
use crate::experiment::clock::Clock;
use crate::experiment::entrant::FileHashes;
use crate::experiment::envelope::{self, Envelope, Extent, check_held};
use crate::experiment::verdict::{Evidence, Judgement, forfeit_margin, repeats_are_evidence};
use crate::experiment::{Forfeits, Shard, Withheld};
use crate::rules::Rules;
use crate::stats::{Confidence, Interval, Standing, rounded};

/// The result of an [`Arena`](super::Arena). All intervals are 95%, clustered by deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArenaResult {
    #[serde(flatten)]
    envelope: Envelope,
    pub(crate) version: String,
    pub(crate) seed: u64,
    /// The layout's name.
    pub layout: String,
    pub(crate) order: String,
    pub(crate) rules: Rules,
    /// The games played, in whole blocks.
    pub games: u64,
    pub(crate) deals: u64,
    /// How many of the games differ, if the deal is fixed and some repeat. The count stops at 1,000
    /// for each lineup.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_games: Option<u64>,
    /// The agents, in the order given. A league sorts them by name, or by spec if they have none.
    pub agents: Vec<AgentResult>,
    /// Each two agents that met, the earlier first.
    pub head_to_head: Vec<HeadToHead>,
    pub(crate) tolerance: f64,
    /// Whether every two agents are either apart or level.
    pub decided: bool,
    /// Why there is no game, or why some pair of agents has no standing, if that is so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    pub(crate) mean_moves: f64,
    pub(crate) tie_rate: f64,
    pub(crate) lineup: Option<Vec<String>>,
    /// The schedule, and what else is known about the run.
    #[serde(flatten)]
    pub details: ArenaDetails,
    /// The agents that were given no name. A league's games depend on that.
    #[serde(default)]
    pub(crate) unnamed: Vec<String>,
    pub(crate) until_decided: bool,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    pub(crate) shard: Option<Shard>,
    first_deal: String,
    /// The counts behind the figures.
    pub tallies: ArenaTallies,
    /// If the file of saved games held other games than this run's, the name that it has now:
    /// `games.1.jsonl` for `games.jsonl`, or the next number that is free. The JSON leaves it out.
    #[serde(skip)]
    pub earlier_games: Option<PathBuf>,
}

/// One agent's row in an [`ArenaResult`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentResult {
    /// Its name, which no other row has.
    pub name: String,
    /// Its kind and options.
    pub spec: String,
    #[serde(default)]
    files: FileHashes,
    /// The mean share of a side that it plays.
    pub share: f64,
    /// The share's lower bound.
    pub low: f64,
    /// The share's upper bound.
    pub high: f64,
    /// The share that it would have if all agents were equal.
    pub par: f64,
    /// 400 times the base-10 logarithm of its Luce strength. The anchor's is zero, or else the mean.
    pub rating: f64,
    /// The rating's lower bound. It is infinite, and `null` in JSON, if there is none, as after
    /// only losses.
    #[serde(deserialize_with = "lower_bound")]
    pub rating_low: f64,
    /// The rating's upper bound. Likewise there is none after only wins.
    #[serde(deserialize_with = "upper_bound")]
    pub rating_high: f64,
    /// The games that it forfeited.
    pub forfeits: Forfeits,
    /// Its mean wall time for a move, in the games of this process or of the whole league. The JSON
    /// leaves it out.
    #[serde(skip)]
    pub time_per_move: Option<Duration>,
    /// Likewise, the CPU time of the thread that calls it, to which waiting and a busy machine add
    /// nothing. It is `None` for a bot, which works in another process, and on systems other than
    /// Linux, macOS and FreeBSD.
    #[serde(skip)]
    pub cpu_time_per_move: Option<Duration>,
}

fn lower_bound<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(reader)?.unwrap_or(f64::NEG_INFINITY))
}

fn upper_bound<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(reader)?.unwrap_or(f64::INFINITY))
}

/// Two agents, in the deals that both played.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeadToHead {
    /// The first one's index in [`ArenaResult::agents`], from 0.
    pub agent: usize,
    /// The second one's index.
    pub rival: usize,
    /// The first one's share less the second's. The bounds hold for all pairs at once.
    pub lead: Interval,
    /// How the first stands against the second.
    pub standing: Standing,
    /// Why the games can carry no standing, if that is so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
}

impl ArenaResult {
    /// The JSON that `kings arena --format json` prints.
    pub fn to_json(&self) -> String {
        envelope::to_json(self)
    }

    /// The same games, with the ratings as differences from this agent's.
    ///
    /// # Errors
    /// If no agent has that name.
    pub fn anchored(&self, name: &str) -> Result<Self> {
        let names = Vec::from_iter(self.agents.iter().map(|agent| agent.name.clone()));
        let mut anchored = self.clone();
        anchored.details.anchor = Some(names[find_agent("anchor", name, &names)?].clone());
        anchored.recompute(self.shard);
        Ok(anchored)
    }

    pub(in crate::experiment) fn config(&self) -> ArenaConfig {
        let contestant = |AgentResult { name, spec, files, .. }: &AgentResult| Contestant {
            name: name.clone(),
            spec: spec.clone(),
            files: files.clone(),
            unnamed: self.unnamed.contains(name),
        };
        let no_moves = self.withheld == Some(Withheld::NoMoves);
        ArenaConfig {
            layout: self.layout.clone(),
            seed: self.seed,
            order: self.order.clone(),
            rules: self.rules.clone(),
            first_deal: self.first_deal.clone(),
            agents: self.agents.iter().map(contestant).collect(),
            lineup: self.lineup.clone(),
            tolerance: self.tolerance,
            until_decided: self.until_decided,
            derived: ArenaDetails { no_moves, ..self.details.clone() },
        }
    }

    /// Checks that a result from a file is consistent, and holds the games that it claims.
    pub(in crate::experiment) fn check(&self) -> Result<()> {
        let count = self.agents.len();
        if !self.tallies.has_agents(count) {
            bail!(Syntax, "this result is damaged: its tallies are not those of {count} agents");
        }
        let expected = Shard::games(self.shard, self.details.games_asked, self.details.cycle);
        check_held(self.tallies.meetings.games(), expected, self.partial || self.until_decided)
    }

    /// Computes the figures from checked tallies, as those of this shard or else of a whole run.
    pub(in crate::experiment) fn recompute(&mut self, shard: Option<Shard>) {
        let extent = Extent { version: self.version.clone(), shard, partial: self.partial };
        *self = self.config().result(self.tallies.clone(), &[], extent);
    }
}

impl ArenaConfig {
    /// Computes every figure. `clocks` is by agent, or empty.
    pub fn result(&self, tallies: ArenaTallies, clocks: &[Clock], extent: Extent) -> ArenaResult {
        let (ArenaTallies { meetings, events }, details) = (&tallies, self.derived.clone());
        // A league is there to be extended, and a partial run ended wherever someone stopped it.
        let may_stop = self.until_decided || details.games_per_lineup.is_some() || extent.partial;
        let confidence = Confidence::default().anytime(may_stop);
        let pairs = self.judge_pairs(&tallies, confidence);
        let head_to_head: Vec<_> = pairs.iter().filter_map(|(met, _)| met.clone()).collect();
        let anchor = self.agents.iter().position(|it| Some(&it.name) == details.anchor.as_ref());
        let ratings = meetings.ratings(anchor, confidence);
        let is_repetitive = |at: usize| {
            let mut own = head_to_head.iter().filter(|pair| pair.agent == at || pair.rival == at);
            own.any(|pair| pair.withheld == Some(Withheld::FewDistinctGames))
        };
        let row = |((at, agent), mut rating): ((usize, &Contestant), Interval)| {
            let repeats = self.repeats(&tallies, at, at);
            let (share, clock) =
                (meetings.share(at, confidence).widened_fraction(repeats), clocks.get(at));
            if anchor != Some(at) && (is_repetitive(at) || anchor.is_some_and(is_repetitive)) {
                rating = rating.widened(f64::INFINITY, f64::INFINITY);
            }
            AgentResult {
                name: agent.name.clone(),
                spec: agent.spec.clone(),
                files: agent.files.clone(),
                share: share.value,
                low: share.low,
                high: share.high,
                par: meetings.par(at),
                rating: rating.value,
                rating_low: rating.low,
                rating_high: rating.high,
                forfeits: events.forfeits[at],
                time_per_move: clock.and_then(Clock::wall_per_move),
                cpu_time_per_move: clock.and_then(Clock::cpu_per_move).filter(|_| !agent.is_bot()),
            }
        };
        let withheld = match head_to_head.is_empty() {
            true => pairs.iter().find_map(|(_, judged)| judged.withheld),
            false => head_to_head.iter().find_map(|pair| pair.withheld),
        };
        let per_game = |sum: f64| rounded(sum / meetings.games().max(1) as f64);
        let unnamed = self.agents.iter().filter(|agent| agent.unnamed);
        ArenaResult {
            envelope: Envelope::new("arena"),
            version: extent.version,
            seed: self.seed,
            layout: self.layout.clone(),
            order: self.order.clone(),
            rules: self.rules.clone(),
            games: meetings.games(),
            distinct_games: events.distinct_games(),
            deals: meetings.deals(),
            agents: self.agents.iter().enumerate().zip(ratings).map(row).collect(),
            head_to_head,
            tolerance: self.tolerance,
            decided: pairs.iter().all(|(_, judged)| judged.conclusion != Standing::Undecided),
            withheld,
            mean_moves: per_game(events.moves.float()),
            tie_rate: per_game(events.ties as f64),
            lineup: self.lineup.clone(),
            details,
            unnamed: unnamed.map(|agent| agent.name.clone()).collect(),
            until_decided: self.until_decided,
            partial: extent.partial,
            shard: extent.shard,
            first_deal: self.first_deal.clone(),
            earlier_games: None,
            tallies,
        }
    }

    /// Whether a run that may stop early would stop at these tallies.
    pub fn is_decided(&self, tallies: &ArenaTallies) -> bool {
        let pairs = || self.judge_pairs(tallies, Confidence::default().anytime(true));
        self.until_decided && pairs().iter().all(|(_, judged)| judged.is_final)
    }

    /// The judgement on every two agents, with their row if they have met.
    fn judge_pairs(
        &self,
        tallies: &ArenaTallies,
        confidence: Confidence,
    ) -> Vec<(Option<HeadToHead>, Judgement<Standing>)> {
        let count = self.agents.len();
        let judge = |(agent, rival)| {
            let lead = tallies.meetings.lead(agent, rival, confidence);
            let judged = self.judge_lead(tallies, agent, rival, lead.unwrap_or(Interval::UNKNOWN));
            let (standing, withheld) = (judged.conclusion, judged.withheld);
            let margin = 2.0 * self.repeats(tallies, agent, rival);
            let widened =
                |it: Interval| it.widened(margin.min(it.low + 1.0), margin.min(1.0 - it.high));
            let row = |lead| HeadToHead { agent, rival, lead: widened(lead), standing, withheld };
            (lead.map(row), judged)
        };
        let pairs =
            (0..count).flat_map(|agent| (agent + 1..count).map(move |rival| (agent, rival)));
        pairs.map(judge).collect()
    }

    /// The fraction of the games between two agents that are copies of earlier ones, and no evidence.
    fn repeats(&self, tallies: &ArenaTallies, agent: usize, rival: usize) -> f64 {
        let is_evidence = |&at: &usize| repeats_are_evidence(&self.agents[at].spec);
        let (mut games, mut repeats) = (0.0, 0.0);
        for compared in &tallies.events.compared {
            if compared.lineup.contains(&agent) && compared.lineup.contains(&rival) {
                games += compared.games as f64;
                if !compared.lineup.iter().any(is_evidence) {
                    repeats +=
                        compared.distinct.repeat_rate(compared.games) * compared.games as f64;
                }
            }
        }
        repeats / f64::max(games, 1.0)
    }

    /// The standing that the bounds of an agent's lead over a rival support.
    pub(in crate::experiment) fn judge_lead(
        &self,
        tallies @ ArenaTallies { meetings, events }: &ArenaTallies,
        agent: usize,
        rival: usize,
        lead: Interval,
    ) -> Judgement<Standing> {
        let games = meetings.games_between(agent, rival);
        let [own, rivals] = [agent, rival].map(|agent| events.forfeits[agent].total());
        let all = events.forfeits.iter().map(Forfeits::total).fold(0, u64::saturating_add);
        // A third agent's forfeit counts only if it ended a game in which these two met.
        let others = all.saturating_sub(own).saturating_sub(rivals);
        let ended_games = all.saturating_sub(events.isolated_forfeits);
        let others = if self.derived.block > 2 { others.min(ended_games) } else { 0 };
        let evidence = Evidence {
            games,
            // A rival's forfeits can only have raised the lead, and its own only lowered it.
            forfeit_margins: [rivals, own]
                .map(|count| forfeit_margin(count.saturating_add(others), games)),
            repeats: self.repeats(tallies, agent, rival),
            no_moves: self.derived.no_moves,
            all_ties: events.ties == meetings.games() && lead.value == 0.0,
            ..Evidence::default()
        };
        evidence.judge(lead, self.tolerance, Standing::of)
    }
}
