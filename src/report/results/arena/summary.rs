//! Who is ahead in an arena, in sentences.

use super::{Pair, pairs, ranked};
use crate::experiment::{AgentResult, ArenaDetails, ArenaResult};
use crate::report::document::{Finding, Summary};
use crate::report::percent::percentage_points;
use crate::report::results::command::Flags;
use crate::report::results::run_status::{RunStatus, forfeited};
use crate::report::results::{glossary, withheld};
use crate::report::words::{self, counted, distinct, listed};
use crate::stats::Standing;

const INTERVALS: &str =
    "Intervals are 95% and clustered by deal; those of the leads hold for all pairs at once.";
const MORE_LEAGUE_GAMES: &str = "To rank the rest, run the same command with more --games. A \
    league's intervals hold at every number of games at once, so that keeps the stated error.";

pub(super) fn summary(result: &ArenaResult) -> Summary {
    let ArenaResult { partial, shard, until_decided, seed, ref layout, ref order, .. } = *result;
    let (status, pairs) = (RunStatus { partial, shard, until_decided }, &pairs(result));
    let findings = |says_withheld| {
        ranked(result).into_iter().map(move |(_, agent)| finding(pairs, agent, says_withheld))
    };
    // The answers follow the warning, which has named the pairs without a verdict.
    let answers = findings(false).filter(|finding| !finding.text.is_empty());
    let once = pairs.iter().filter(|pair| pair.ranks.is_sorted());
    let subjects = once.map(|it| (format!("{} against {}", it.agent, it.rival), it.withheld));
    let whole = pairs.is_empty().then(|| ("this arena".into(), result.withheld));
    let (games, deals) = (counted(result.games, "game"), counted(result.deals, "deal"));
    let (lineup, rules) = (lineup(result), words::rules(&result.rules));
    let rating = format!(
        "A rating 400 higher means ten times the odds, and {} is 0. Level means surely within {}.",
        result.details.anchor.as_ref().map_or("the mean".into(), |it| format!("that of {it}")),
        percentage_points(result.tolerance)
    );
    let mut definitions = vec![glossary::PAR.to_owned(), rating];
    definitions.extend((order == "lot").then(|| glossary::BY_LOT.into()));
    definitions.extend(glossary::agents(result.agents.iter().map(|agent| &agent.spec)));
    let is_open =
        pairs.iter().any(|it| it.standing == Standing::Undecided && it.withheld.is_none());
    let advice =
        result.details.games_per_lineup.map_or(glossary::MORE_GAMES, |_| MORE_LEAGUE_GAMES);
    let repeats = result.distinct_games.map(|count| withheld::distinct_games(count, result.games));
    let notes = [Some(INTERVALS.into()), repeats, is_open.then(|| advice.into())];
    Summary {
        title: format!("Arena on {layout}"),
        incomplete: status.incomplete(),
        withheld: withheld::warnings(subjects.chain(whole)),
        headline: headline(result, pairs),
        answers: answers.map(|finding| finding.to_string()).collect(),
        findings: findings(true).collect(),
        description: format!(
            "Arena on {layout}, under {rules}: {games} on {deals}, order {order}, seed {seed}. \
             Lineup: {lineup}. Shares and ratings depend on it."
        ),
        definitions,
        notes: status.notes(notes, &result.details.notes),
        scope: Some(format!("All of this holds on this layout only, {}.", glossary::SCOPE)),
        commands: Vec::from_iter(command(result, status)),
        ..Summary::default()
    }
}

/// The name for each side, if all games have one lineup that `--lineup` can give. Where a result
/// names none for two agents on four sides, the first played alone.
fn only_lineup(result: &ArenaResult) -> Option<Vec<String>> {
    let ArenaDetails { block, games_per_lineup, .. } = result.details;
    let is_alone = (result.agents.len(), block, games_per_lineup) == (2, 4, None);
    let alone = || [0, 1, 1, 1].map(|at| result.agents[at].name.clone()).to_vec();
    result.lineup.clone().or(is_alone.then(alone))
}

/// Who played against whom, on which shares and ratings depend.
pub(super) fn lineup(result: &ArenaResult) -> String {
    let ArenaDetails { block, cycle, games_per_lineup, ref lineups, .. } = result.details;
    let is_of_pairs =
        games_per_lineup.and(lineups.first()).is_some_and(|it| distinct(it).len() == 2);
    match (only_lineup(result), result.agents.len()) {
        (Some(names), _) => listed(distinct(&names).into_iter().map(|name| {
            match names.iter().filter(|&other| other == name).count() {
                1 => format!("{name} plays alone"),
                sides => format!("{name} plays {sides} sides"),
            }
        })),
        _ if is_mixed(result) => format!("{} meet", counted(lineups.len() as u64, "lineup")),
        (_, 3..) if is_of_pairs => "every two agents meet in turn, with equal sides".into(),
        (_, 3) if block == 4 => "all three play, and each in turn takes the fourth side too".into(),
        _ if cycle > block => format!("every choice of {block} agents meets, with one side each"),
        _ => "the agents share the sides evenly".into(),
    }
}

/// Whether it is a league's folder with the games of several runs, which no one run would play.
fn is_mixed(result: &ArenaResult) -> bool {
    let ArenaDetails { games_per_lineup, lineups, .. } = &result.details;
    let Some((each, first)) = games_per_lineup.zip(lineups.first()) else { return false };
    let (agents, size, count) = (result.agents.len(), distinct(first).len(), lineups.len());
    let subsets = (0..size)
        .fold(1, |ways: usize, at| ways.saturating_mul(agents.saturating_sub(at)) / (at + 1));
    // One agent fewer than sides doubles in turn.
    let expected = if result.lineup.is_none() && first.len() == size + 1 { size } else { subsets };
    count != expected
        || lineups.iter().any(|lineup| distinct(lineup).len() != size)
        || !result.partial && result.games != each.saturating_mul(count as u64)
}

fn headline(result: &ArenaResult, pairs: &[Pair]) -> String {
    let count = result.agents.len();
    let wins = Vec::from_iter(pairs.iter().filter(|pair| pair.standing == Standing::Ahead));
    match wins.chunk_by(|a, b| a.agent == b.agent).find(|wins| wins.len() + 1 == count) {
        _ if result.games == 0 => "No game has been played".into(),
        _ if pairs.iter().all(|it| it.withheld.is_some()) => format!("Arena on {}", result.layout),
        Some([only]) => format!("{} is ahead of {}", only.agent, only.rival),
        Some(wins) => format!("{} is ahead of every other agent", wins[0].agent),
        None if result.decided && wins.is_empty() => "The agents are level".into(),
        None => "No agent is surely ahead of all the others".into(),
    }
}

fn finding(pairs: &[Pair], agent: &AgentResult, says_withheld: bool) -> Finding {
    let own = Vec::from_iter(pairs.iter().filter(|pair| pair.agent == agent.name));
    let standings = [
        (Some(Standing::Ahead), "Ahead of"),
        (Some(Standing::Level), "Level with"),
        (Some(Standing::Behind), "Behind"),
        (Some(Standing::Undecided), "It takes more games to rank it against"),
        (None, "No verdict against"),
    ];
    let mut sentences = Vec::from_iter(own.is_empty().then(|| "It has met no rival yet.".into()));
    for (standing, words) in standings.into_iter().filter(|it| says_withheld || it.0.is_some()) {
        let alike =
            own.iter().filter(|it| it.withheld.is_none().then_some(it.standing) == standing);
        let rivals = Vec::from_iter(alike.map(|pair| pair.rival));
        sentences.extend((!rivals.is_empty()).then(|| format!("{words} {}.", listed(rivals))));
    }
    sentences.extend(forfeited(&agent.forfeits).map(|games| format!("It forfeited {games}.")));
    Finding { subject: agent.name.clone(), verdict: None, text: sentences.join(" ") }
}

fn command(result: &ArenaResult, status: RunStatus) -> Option<String> {
    let ArenaDetails { games_per_lineup, games_asked, from_record, ref anchor, .. } =
        result.details;
    let argument = |AgentResult { name, spec, .. }: &AgentResult| {
        let is_kind = games_per_lineup.is_none() && spec.split(':').next() == Some(name);
        if is_kind || result.unnamed.contains(name) {
            spec.clone()
        } else {
            format!("{name}={spec}")
        }
    };
    let mut flags = Flags::default();
    flags.agents(result.agents.iter().map(argument)).add_each("anchor", anchor);
    flags.add_each("lineup", only_lineup(result).map(|names| names.join(",")));
    flags.rules(from_record, &result.rules).add("order", &result.order);
    flags.add_each("league", games_per_lineup.map(|_| "league"));
    flags.add("games", games_per_lineup.unwrap_or(games_asked));
    flags.run(result.seed, result.tolerance, status);
    // No command stops where someone stopped a run.
    flags.command("arena", &[&result.layout]).filter(|_| !result.partial && !is_mixed(result))
}
