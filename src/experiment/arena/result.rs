//! How strong the agents of an arena are.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;

use super::ArenaTallies;
use crate::error::{Result, bail};
use crate::experiment::Forfeits;
use crate::experiment::identity::Identity;
use crate::experiment::runner::JobResult;
use crate::experiment::shard::Shard;
use crate::experiment::stored::{self, ResultFile, check_games};
use crate::experiment::verdict::{Evidence, Judgement, Withheld, forfeit_margin};
use crate::rules::Rules;
use crate::stats::{Confidence, Interval, Standing, rounded};

/// The result of an [`Arena`](super::Arena). All intervals are 95%, clustered by deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArenaResult {
    pub(super) format: u64,
    pub(super) kind: String,
    /// The version of this crate that played the games.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// The layout's name.
    pub layout: String,
    /// Whether the layout is a record, which has rules of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_record: bool,
    /// The turn order, as `--order` takes it.
    pub order: String,
    /// Every setting.
    pub rules: Rules,
    /// The games played, in whole blocks.
    pub games: u64,
    /// The deals that they were played on.
    pub deals: u64,
    /// The agents, in the order given. A league sorts them by name, or by spec if they have none.
    pub agents: Vec<AgentResult>,
    /// Each two agents that met, the earlier first.
    pub head_to_head: Vec<HeadToHead>,
    /// The largest lead that counts as level.
    pub tolerance: f64,
    /// Whether every two agents are either apart or level.
    pub decided: bool,
    /// Why there is no game, or why some pair of agents has no standing, if that is so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// The mean length of a game, passes included.
    pub mean_moves: f64,
    /// The fraction of the games that no side won alone.
    pub tie_rate: f64,
    /// The agent's name for each side, if a lineup was given.
    pub lineup: Option<Vec<String>>,
    /// Every lineup that is played, given or not. Empty where the agents share the sides evenly.
    #[serde(default)]
    pub lineups: Vec<Vec<String>>,
    /// The games that share a deal.
    pub block: u64,
    /// The fewest games in which every lineup has had its block.
    pub cycle: u64,
    /// The games that the whole run was to play, rounded up to whole cycles.
    pub games_asked: u64,
    /// In a [league](super::Arena::league), the games that each lineup was to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub games_per_lineup: Option<u64>,
    /// In a league, the agents that were given no name. Their games depend on that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unnamed: Vec<String>,
    /// Whether the run was free to stop early, so that its bounds are anytime-valid.
    pub until_decided: bool,
    /// Whether the same arguments give the same result.
    pub reproducible: bool,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    /// The part of a run that this is.
    pub shard: Option<Shard>,
    /// What a reader should know about the settings.
    pub notes: Vec<String>,
    pub(super) first_deal: String,
    /// The counts behind the figures.
    pub tallies: ArenaTallies,
    /// Whether more games would be of no use.
    #[serde(skip)]
    pub(super) is_final: bool,
}

/// One agent's row in an [`ArenaResult`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentResult {
    /// Its name, which no other row has.
    pub name: String,
    /// Its kind and options.
    pub spec: String,
    /// The mean share of a side that it plays.
    pub share: f64,
    /// The share's lower bound.
    pub low: f64,
    /// The share's upper bound.
    pub high: f64,
    /// The share that it would have if all agents were equal.
    pub par: f64,
    /// 400 times the base-10 logarithm of its Luce strength. The agents' mean is zero.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
}

impl ArenaResult {
    /// The JSON that `kings arena --format json` prints.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// Computes every figure from the tallies.
    pub(super) fn compute_figures(&mut self) {
        let ArenaTallies { meetings, events } = &self.tallies;
        let confidence = Confidence::default().anytime(self.until_decided);
        (self.games, self.deals) = (meetings.games(), meetings.deals());
        self.mean_moves = rounded(events.moves.float() / self.games.max(1) as f64);
        self.tie_rate = rounded(events.ties as f64 / self.games.max(1) as f64);
        let ratings = meetings.ratings(confidence);
        for (agent, (row, rating)) in self.agents.iter_mut().zip(ratings).enumerate() {
            let share = meetings.share(agent, confidence);
            (row.share, row.low, row.high) = (share.value, share.low, share.high);
            (row.rating, row.rating_low, row.rating_high) = (rating.value, rating.low, rating.high);
            (row.par, row.forfeits) = (meetings.par(agent), events.forfeits[agent]);
        }
        let count = self.agents.len();
        let pairs =
            (0..count).flat_map(|agent| (agent + 1..count).map(move |rival| (agent, rival)));
        let (mut head_to_head, mut decided, mut is_final) = (Vec::new(), true, true);
        for (agent, rival) in pairs {
            let lead = meetings.lead(agent, rival, confidence);
            let judged = self.judge_lead(agent, rival, lead.unwrap_or(Interval::UNKNOWN));
            let (standing, withheld) = (judged.conclusion, judged.withheld);
            head_to_head.extend(lead.map(|lead| HeadToHead {
                agent,
                rival,
                lead,
                standing,
                withheld,
            }));
            decided &= standing != Standing::Undecided;
            is_final &= judged.is_final;
        }
        self.withheld = match head_to_head.is_empty() {
            true => self.judge_lead(0, 1, Interval::UNKNOWN).withheld,
            false => head_to_head.iter().find_map(|pair| pair.withheld),
        };
        (self.head_to_head, self.decided, self.is_final) = (head_to_head, decided, is_final);
    }

    /// The standing that the bounds of an agent's lead over a rival support.
    pub(in crate::experiment) fn judge_lead(
        &self,
        agent: usize,
        rival: usize,
        lead: Interval,
    ) -> Judgement<Standing> {
        let ArenaTallies { meetings, events } = &self.tallies;
        let games = meetings.games_between(agent, rival);
        let [own, rivals] = [agent, rival].map(|agent| events.forfeits[agent].total());
        let all = events.forfeits.iter().map(Forfeits::total).fold(0, u64::saturating_add);
        // A third agent's forfeit counts only if it ended a game in which these two met.
        let others = all.saturating_sub(own).saturating_sub(rivals);
        let others = if self.block > 2 {
            others.min(all.saturating_sub(events.isolated_forfeits))
        } else {
            0
        };
        let evidence = Evidence {
            repeats: 0.0,
            games,
            // A rival's forfeits can only have raised the lead, and its own only lowered it.
            forfeit_margins: [rivals, own]
                .map(|count| forfeit_margin(count.saturating_add(others), games)),
            // Tallies do not show that nobody can move, so that stays as the job found it.
            no_moves: self.withheld == Some(Withheld::NoMoves),
            all_ties: events.ties == meetings.games() && lead.value == 0.0,
            bias: 0.0,
        };
        evidence.judge(lead, self.tolerance)
    }
}

impl JobResult for ArenaResult {
    fn identity(&self) -> Identity {
        let agents =
            self.agents.iter().map(|agent| json!({"name": agent.name, "agent": agent.spec}));
        Identity::of(self, json!({"kind": self.kind, "agents": agents.collect::<Vec<_>>()}))
    }

    fn is_decided(&self) -> bool {
        self.is_final
    }
}

impl ResultFile for ArenaResult {
    fn identities(&self) -> Vec<Identity> {
        vec![self.identity()]
    }

    fn status(&self) -> (&str, Option<Shard>, bool) {
        (&self.version, self.shard, self.partial)
    }

    fn withheld_count(&self) -> usize {
        self.withheld.iter().count()
    }

    fn check(&self) -> Result<()> {
        let (ArenaTallies { meetings, events }, count) = (&self.tallies, self.agents.len());
        let names_unknown_agent =
            self.head_to_head.iter().any(|pair| pair.agent.max(pair.rival) >= count);
        if names_unknown_agent || meetings.agents() != count || events.forfeits.len() != count {
            bail!(Syntax, "this result is damaged: its tallies are not those of {count} agents");
        }
        let expected = Shard::games(self.shard, self.games_asked, self.cycle);
        check_games(meetings.games(), expected, self.partial || self.until_decided)
    }

    fn merge(&mut self, others: &[&Self]) -> Result<()> {
        self.shard = None;
        for agent in &mut self.agents {
            (agent.time_per_move, agent.cpu_time_per_move) = (None, None);
        }
        others.iter().try_for_each(|other| self.tallies.merge(&other.tallies))?;
        self.compute_figures();
        Ok(())
    }
}
