//! Who is ahead in an arena, in sentences.

use super::ranking::{ranked, reversed};
use crate::experiment::{AgentResult, ArenaResult, HeadToHead, Withheld};
use crate::report::document::{Finding, Summary};
use crate::report::percent::percentage_points;
use crate::report::results::command::Flags;
use crate::report::results::run_status::{RunStatus, forfeited};
use crate::report::results::{glossary, withheld};
use crate::report::words::{self, counted, distinct, listed};
use crate::stats::Standing;

const MORE_LEAGUE_GAMES: &str = "To rank the rest, run the same command with more --games. A \
    league's intervals hold at every number of games at once, so that keeps the stated error.";

pub(super) fn summary(result: &ArenaResult) -> Summary {
    let ArenaResult { partial, shard, until_decided, ref layout, .. } = *result;
    // The result's own notes say if it is not reproducible.
    let status = RunStatus { partial, shard, until_decided, reproducible: true };
    let findings = |says_withheld| {
        ranked(result).into_iter().map(move |(index, _)| finding(result, index, says_withheld))
    };
    // The answers follow the warning, which has named the pairs without a verdict.
    let answers = findings(false).filter(|finding| !finding.text.is_empty());
    let (games, deals) = (counted(result.games, "game"), counted(result.deals, "deal"));
    let lineup = format!("Lineup: {}. Shares and ratings depend on it.", lineup(result));
    let (rules, order, seed) = (words::rules(&result.rules), &result.order, result.seed);
    let rating = format!(
        "A rating 400 higher means ten times the odds, and {} is 0. Level means surely within {}.",
        result.anchor.as_ref().map_or("the mean".into(), |anchor| format!("that of {anchor}")),
        percentage_points(result.tolerance)
    );
    let terms = [glossary::PAR.to_owned(), rating]
        .into_iter()
        .chain((order == "lot").then(|| glossary::BY_LOT.into()));
    let intervals =
        "Intervals are 95% and clustered by deal; those of the leads hold for all pairs at once.";
    let is_undecided =
        |pair: &HeadToHead| pair.standing == Standing::Undecided && pair.withheld.is_none();
    let advice = match result.games_per_lineup {
        Some(_) => MORE_LEAGUE_GAMES,
        None => glossary::MORE_GAMES,
    };
    let advice = result.head_to_head.iter().any(is_undecided).then(|| advice.into());
    let repeats =
        result.distinct_games.map(|distinct| withheld::distinct_games(distinct, result.games));
    let notes = result.notes.iter().map(|note| format!("Note: {note}."));
    Summary {
        title: format!("Arena on {layout}"),
        incomplete: status.incomplete(),
        withheld: warnings(result),
        headline: headline(result),
        answers: answers.map(|finding| finding.to_string()).collect(),
        findings: findings(true).collect(),
        description: format!(
            "Arena on {layout}, under {rules}: {games} on {deals}, order {order}, seed {seed}. {lineup}"
        ),
        definitions: terms
            .chain(glossary::agents(result.agents.iter().map(|agent| &agent.spec)))
            .collect(),
        notes: [intervals.to_owned()]
            .into_iter()
            .chain(repeats)
            .chain(advice)
            .chain(status.notes())
            .chain(notes)
            .collect(),
        scope: Some(format!("All of this holds on this layout only, {}.", glossary::SCOPE)),
        commands: Vec::from_iter(command(result, status)),
    }
}

fn warnings(result: &ArenaResult) -> Vec<String> {
    let pair = |pair: &HeadToHead| {
        (
            format!("{} against {}", name(result, pair.agent), name(result, pair.rival)),
            pair.withheld,
        )
    };
    match result.head_to_head[..] {
        [] => withheld::warnings([("this arena".to_owned(), result.withheld)]),
        _ => withheld::warnings(result.head_to_head.iter().map(pair)),
    }
}

fn pairs_of(result: &ArenaResult, agent: usize) -> impl Iterator<Item = &HeadToHead> {
    result.head_to_head.iter().filter(move |pair| [pair.agent, pair.rival].contains(&agent))
}

/// Why an agent is ranked against no rival, if that is so.
pub(super) fn withheld_from(result: &ArenaResult, agent: usize) -> Option<Withheld> {
    let reasons: Option<Vec<_>> = pairs_of(result, agent).map(|pair| pair.withheld).collect();
    reasons?.first().copied().or(result.withheld)
}

/// Who played against whom, on which shares and ratings depend.
pub(super) fn lineup(result: &ArenaResult) -> String {
    let ArenaResult { block, cycle, .. } = *result;
    const EVENLY: &str = "the agents share the sides evenly";
    let is_of_pairs = result.lineups.first().is_some_and(|names| distinct(names).len() == 2);
    // These are the cases of the default schedules, of a league and of an arena.
    match (&result.lineup, &result.agents[..]) {
        (Some(names), _) => {
            let sides = |name| names.iter().filter(|&other| other == name).count() as u64;
            let part = |name| match sides(name) {
                1 => format!("{name} plays alone"),
                sides => format!("{name} plays {sides} sides"),
            };
            listed(distinct(names).into_iter().map(part))
        }
        (None, _) if is_mixed(result) => {
            format!("{} meet", counted(result.lineups.len() as u64, "lineup"))
        }
        (None, agents) if result.games_per_lineup.is_some() && agents.len() > 2 && is_of_pairs => {
            "every two agents meet in turn, and share the sides evenly".into()
        }
        (None, [_, _]) if result.games_per_lineup.is_some() => EVENLY.into(),
        (None, [alone, rest]) if block == 4 => {
            format!("{} plays alone against three of {}", alone.name, rest.name)
        }
        (None, [_, _, _]) if block == 4 => {
            "all three agents play, and each in turn takes the fourth side too".into()
        }
        (None, _) if cycle > block => {
            format!("every choice of {block} agents meets in turn, with one side each")
        }
        (None, _) => EVENLY.into(),
    }
}

/// Whether it is a league's folder with the games of several runs, which no one run would play.
fn is_mixed(result: &ArenaResult) -> bool {
    let Some((each, first)) = result.games_per_lineup.zip(result.lineups.first()) else {
        return false;
    };
    let (agents, size, count) = (result.agents.len(), distinct(first).len(), result.lineups.len());
    let subsets = (0..size)
        .fold(1, |ways: usize, at| ways.saturating_mul(agents.saturating_sub(at)) / (at + 1));
    // One agent fewer than sides doubles in turn.
    let expected = if result.lineup.is_none() && first.len() == size + 1 { size } else { subsets };
    count != expected
        || result.lineups.iter().any(|lineup| distinct(lineup).len() != size)
        || !result.partial && result.games != each.saturating_mul(count as u64)
}

pub(super) fn name(result: &ArenaResult, agent: usize) -> &str {
    result.agents.get(agent).map_or("", |agent| &agent.name)
}

/// The agent as `--agent` takes it.
fn argument(result: &ArenaResult, agent: &AgentResult) -> String {
    let is_kind =
        result.games_per_lineup.is_none() && agent.spec.split(':').next() == Some(&agent.name);
    let is_unnamed = is_kind || result.unnamed.contains(&agent.name);
    if is_unnamed { agent.spec.clone() } else { format!("{}={}", agent.name, agent.spec) }
}

/// The names of the rivals against which an agent has this standing.
fn rivals(result: &ArenaResult, agent: usize, standing: Standing) -> Vec<&str> {
    let pairs = pairs_of(result, agent).filter(|pair| pair.withheld.is_none());
    let pairs = pairs.map(|pair| if pair.agent == agent { pair.clone() } else { reversed(pair) });
    pairs.filter(|pair| pair.standing == standing).map(|pair| name(result, pair.rival)).collect()
}

fn headline(result: &ArenaResult) -> String {
    let count = result.agents.len();
    let beaten = |agent| rivals(result, agent, Standing::Ahead);
    match (0..count).find(|&agent| beaten(agent).len() + 1 == count) {
        _ if result.games == 0 => "No game has been played".to_owned(),
        _ if result.head_to_head.iter().all(|pair| pair.withheld.is_some()) => {
            format!("Arena on {}", result.layout)
        }
        Some(best) if count == 2 => {
            format!("{} is ahead of {}", name(result, best), listed(beaten(best)))
        }
        Some(best) => format!("{} is ahead of every other agent", name(result, best)),
        None if result.decided && (0..count).all(|agent| beaten(agent).is_empty()) => {
            "The agents are level".to_owned()
        }
        None if count == 2 => "Neither agent is surely ahead".to_owned(),
        None => "No agent is surely ahead of all the others".to_owned(),
    }
}

fn finding(result: &ArenaResult, index: usize, says_withheld: bool) -> Finding {
    let agent = &result.agents[index];
    let standings = [
        (Standing::Ahead, "Ahead of"),
        (Standing::Level, "Level with"),
        (Standing::Behind, "Behind"),
        (Standing::Undecided, "It takes more games to rank it against"),
    ];
    let sentence = |(standing, words)| {
        let rivals = rivals(result, index, standing);
        (!rivals.is_empty()).then(|| format!("{words} {}.", listed(rivals)))
    };
    let mut sentences: Vec<String> = standings.into_iter().filter_map(sentence).collect();
    let unranked = pairs_of(result, index).filter(|pair| pair.withheld.is_some());
    let unranked: Vec<_> =
        unranked.map(|pair| name(result, pair.agent + pair.rival - index)).collect();
    if unranked.is_empty() {
        sentences.extend(sentences.is_empty().then(|| "It has met no rival yet.".to_owned()));
    } else if says_withheld {
        sentences.push(format!("No verdict against {}.", listed(unranked)));
    }
    sentences.extend(forfeited(&agent.forfeits).map(|games| format!("It forfeited {games}.")));
    Finding { subject: agent.name.clone(), verdict: None, text: sentences.join(" ") }
}

fn command(result: &ArenaResult, status: RunStatus) -> Option<String> {
    let mut flags = Flags::default();
    flags.agents(result.agents.iter().map(|agent| argument(result, agent)));
    let is_alone = (result.agents.len(), result.block, result.games_per_lineup) == (2, 4, None);
    let alone = is_alone.then(|| [0, 1, 1, 1].map(|agent| name(result, agent)).join(","));
    flags.add_each("lineup", result.lineup.as_ref().map(|names| names.join(",")).or(alone));
    flags.add_each("anchor", &result.anchor);
    flags.rules(result.from_record, &result.rules).add("order", &result.order);
    flags.add_each("league", result.games_per_lineup.map(|_| "league"));
    flags.run(
        result.games_per_lineup.unwrap_or(result.games_asked),
        result.seed,
        result.tolerance,
        status,
    );
    // No command stops where someone stopped a run.
    flags.command("arena", &[&result.layout]).filter(|_| !result.partial && !is_mixed(result))
}
