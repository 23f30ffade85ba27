//! The report on an arena: who is ahead, the ratings, each pair head to head, and three CSV tables.

use super::command::Flags;
use super::run_status::{RunStatus, forfeited};
use super::{glossary, withheld};
use crate::experiment::{AgentResult, ArenaDetails, ArenaResult, Forfeits, Withheld};
use crate::report::percent::{percent, percentage_points};
use crate::report::svg::palette::{self, BLUE, MUTED, VERMILION};
use crate::report::svg::plot::{self, Entry, Intervals, Row};
use crate::report::words::{self, changed_settings, counted, distinct, fixed, listed, or_blank};
use crate::report::{
    CsvWriter, Figure, Finding, Findings, Percent, Report, Section, Summarise, Summary, Table,
    Unit, escape,
};
use crate::stats::{Interval, Standing};

const INTERVALS: &str = "Intervals have 95% confidence, and count the games on one deal as one \
    observation. Those of the leads hold for all pairs at once.";
const MORE_LEAGUE_GAMES: &str = "To rank the rest, run the same command with more --games. A \
    league's intervals stay valid however often games are added.";
/// The most pairs whose leads are plotted one by one. More get a matrix.
const MAX_PLOTTED_PAIRS: usize = 15;

/// An agent against a rival that it met.
#[derive(Clone, Copy)]
struct Pair<'a> {
    agent: &'a str,
    rival: &'a str,
    /// The places of the two by rating, from 0.
    ranks: [usize; 2],
    games: u64,
    lead: Interval,
    standing: Standing,
    withheld: Option<Withheld>,
}

/// The agents with their indices, highest rating first.
fn ranked(result: &ArenaResult) -> Vec<(usize, &AgentResult)> {
    let mut ranked: Vec<_> = result.agents.iter().enumerate().collect();
    ranked.sort_by(|a, b| b.1.rating.total_cmp(&a.1.rating));
    ranked
}

/// Every pair from both sides, by rating.
fn pairs(result: &ArenaResult) -> Vec<Pair<'_>> {
    let (ranked, mut pairs) = (ranked(result), Vec::new());
    for met in &result.head_to_head {
        let rank = |agent| ranked.iter().position(|&(index, _)| index == agent);
        let Some((own, other)) = rank(met.agent).zip(rank(met.rival)) else { continue };
        let games = result.tallies.meetings.games_between(met.agent, met.rival);
        let Interval { value, low, high } = met.lead;
        // Subtracting gives no negative zero.
        let reversed = Interval { value: 0.0 - value, low: 0.0 - high, high: 0.0 - low };
        let opposite = match met.standing {
            Standing::Ahead => Standing::Behind,
            Standing::Behind => Standing::Ahead,
            even => even,
        };
        for (ranks, lead, standing) in
            [([own, other], met.lead, met.standing), ([other, own], reversed, opposite)]
        {
            let [agent, rival] = ranks.map(|rank| ranked[rank].1.name.as_str());
            pairs.push(Pair { agent, rival, ranks, games, lead, standing, withheld: met.withheld });
        }
    }
    pairs.sort_by_key(|pair| pair.ranks);
    pairs
}

impl Summarise for ArenaResult {
    fn summary(&self) -> Summary {
        let ArenaResult { partial, shard, until_decided, seed, ref layout, ref order, .. } = *self;
        let (status, pairs) = (RunStatus { partial, shard, until_decided }, &pairs(self));
        let findings = |says_withheld| {
            ranked(self).into_iter().map(move |(_, agent)| finding(pairs, agent, says_withheld))
        };
        // The answers follow the warning, which has named the pairs without a verdict.
        let answers = findings(false).filter(|finding| !finding.text.is_empty());
        let once = pairs.iter().filter(|pair| pair.ranks.is_sorted());
        let subjects = once.map(|it| (format!("{} against {}", it.agent, it.rival), it.withheld));
        let whole = pairs.is_empty().then(|| ("this arena".into(), self.withheld));
        let (games, deals) = (counted(self.games, "game"), counted(self.deals, "deal"));
        let (lineup, rules) = (lineup(self), words::rules(&self.rules));
        let rating = format!(
            "A rating 400 higher means ten times the odds, and {} is 0. Level means surely within {}.",
            self.details.anchor.as_ref().map_or("the mean".into(), |it| format!("that of {it}")),
            percentage_points(self.tolerance)
        );
        let mut definitions = vec![glossary::PAR.to_owned(), rating];
        definitions.extend((order == "lot").then(|| glossary::BY_LOT.into()));
        definitions.extend(glossary::agents(self.agents.iter().map(|agent| &agent.spec)));
        let is_open =
            pairs.iter().any(|it| it.standing == Standing::Undecided && it.withheld.is_none());
        let advice =
            self.details.games_per_lineup.map_or(glossary::MORE_GAMES, |_| MORE_LEAGUE_GAMES);
        let repeats = self.distinct_games.map(|count| withheld::distinct_games(count, self.games));
        let notes = [Some(INTERVALS.into()), repeats, is_open.then(|| advice.into())];
        Summary {
            title: format!("Arena on {layout}"),
            warnings: status.warnings(subjects.chain(whole).collect()),
            headline: headline(self, pairs),
            answers: answers.map(|finding| finding.to_string()).collect(),
            findings: findings(true).collect(),
            description: format!(
                "Arena on {layout}, under {rules}: {games} on {deals}, played {}, seed {seed}. \
                 Shares and ratings depend on the lineup: {lineup}.",
                words::order_phrase(order)
            ),
            definitions,
            notes: status.notes(&notes, &self.details.notes),
            scope: Some(format!("All of this holds on this layout only, {}.", glossary::SCOPE)),
            commands: Vec::from_iter(command(self, status)),
            ..Summary::default()
        }
    }

    fn sections(&self) -> Vec<Section> {
        if self.games == 0 { Vec::new() } else { vec![ratings(self), head_to_head(self)] }
    }
}

/// The name for each side, if all games have one lineup that `--lineup` can give. A result of
/// version 0.1.0 names none for two agents on four sides: there the first played alone.
fn only_lineup(result: &ArenaResult) -> Option<Vec<String>> {
    let ArenaDetails { block, games_per_lineup, .. } = result.details;
    let is_alone = (result.agents.len(), block, games_per_lineup) == (2, 4, None);
    let alone = || [0, 1, 1, 1].map(|at| result.agents[at].name.clone()).to_vec();
    result.lineup.clone().or(is_alone.then(alone))
}

/// Who played against whom, on which shares and ratings depend.
fn lineup(result: &ArenaResult) -> String {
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
        let is_unnamed = is_kind || result.unnamed.contains(name);
        if is_unnamed { spec.clone() } else { format!("{name}={spec}") }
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

pub(super) fn share(agent: &AgentResult) -> Interval {
    Interval { value: agent.share, low: agent.low, high: agent.high }
}

fn rating(agent: &AgentResult) -> Interval {
    Interval { value: agent.rating, low: agent.rating_low, high: agent.rating_high }
}

fn ratings(result: &ArenaResult) -> Section {
    let (ranked, lineup) = (ranked(result), lineup(result));
    let caption = format!("With 95% intervals, from {}: {lineup}.", counted(result.games, "game"));
    let figure = |name, title, about: &str, unit, line, of: fn(&AgentResult) -> _| {
        let row = |&(at, it): &(_, &AgentResult)| Row::new(&it.name, of(it), palette::series(at));
        let rows = &Vec::from_iter(ranked.iter().map(row));
        Figure::plot(
            name,
            &caption,
            Intervals { title, about, unit, rows, band: None, line }.draw(),
        )
    };
    let (par, about_shares) = match distinct(result.agents.iter().map(|agent| agent.par))[..] {
        [par] => (Some(par), format!("Line: par, {}", percent(par))),
        _ => (None, "Par differs by agent: see the table".into()),
    };
    let zero = if result.details.anchor.is_some() { "the anchor" } else { "the mean" };
    let about_ratings = format!("Line: {zero}. A bar that reaches the edge has no bound");
    let figures = [
        figure("ratings", "Ratings", &about_ratings, Unit::Plain, Some(0.0), rating),
        figure("shares", "Share of the wins for a side", &about_shares, Unit::Percent, par, share),
    ];

    let percent = Percent::for_intervals(result.agents.iter().map(share));
    let whole = |rating: f64| rating.is_finite().then(|| fixed(rating, 0));
    let bounds =
        |it: &AgentResult| match (whole(it.rating_low.floor()), whole(it.rating_high.ceil())) {
            _ if result.details.anchor.as_ref() == Some(&it.name) => "anchor".into(),
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("at least {low}"),
            (None, Some(high)) => format!("at most {high}"),
            (None, None) => "none".into(),
        };
    // A column that is blank throughout is left out.
    let has_specs = result.agents.iter().any(|agent| agent.spec != agent.name);
    let has_forfeits = result.agents.iter().any(|agent| agent.forfeits.total() > 0);
    let caption = "Ratings, and the mean share of a side in percent, with 95% bounds";
    let table = Table::of(caption, ranked.iter().copied())
        .text("agent", |(_, agent)| &agent.name)
        .text("spec", |(_, agent)| if has_specs { &agent.spec } else { "" })
        .number("rating", |(_, agent)| or_blank(whole(agent.rating)))
        .number("bounds", |(_, agent)| bounds(agent))
        .number("share", |(_, agent)| percent.value(agent.share))
        .number("bounds", |(_, agent)| percent.bounds(share(agent)))
        .number("par", |(_, agent)| percent.value(agent.par))
        .number("games", |(index, _)| result.tallies.meetings.games_between(index, index))
        .number("forfeits", |(_, agent)| or_blank(has_forfeits.then(|| agent.forfeits.total())));
    Section::new("Ratings").with(figures).with([table.build()])
}

fn head_to_head(result: &ArenaResult) -> Section {
    let once = Vec::from_iter(pairs(result).into_iter().filter(|pair| pair.ranks.is_sorted()));
    let percent = Percent::for_intervals(once.iter().map(|pair| pair.lead));
    let caption = "Head to head: the agent's share less the rival's, in percentage points";
    let table = Table::of(caption, &once)
        .text("agent", |pair| pair.agent)
        .text("rival", |pair| pair.rival)
        .number("lead", |pair| percent.value(pair.lead.value))
        .number("bounds", |pair| percent.bounds(pair.lead))
        .text("standing", |pair| withheld::or_verdict(pair.withheld, pair.standing));
    let is_short = once.len() <= MAX_PLOTTED_PAIRS;
    let figure = if is_short { leads(&once, result.tolerance) } else { matrix(result) };
    Section::new("Head to head").with([figure]).with([table.build()])
}

fn leads(pairs: &[Pair], tolerance: f64) -> Figure {
    let row = |pair: &Pair| {
        let colour = match pair.standing {
            Standing::Ahead => BLUE,
            Standing::Behind => VERMILION,
            Standing::Level | Standing::Undecided => MUTED,
        };
        Row::new(&format!("{} against {}", pair.agent, pair.rival), pair.lead, colour)
    };
    let (title, rows) = ("Leads, in percentage points", &Vec::from_iter(pairs.iter().map(row)));
    let about = &format!("Band: level, within {}", percentage_points(tolerance));
    let band = Some(-tolerance..tolerance);
    let plot = Intervals { title, about, unit: Unit::Points, rows, band, line: Some(0.0) };
    Figure::plot("leads", "The first agent's share less the second's.", plot.draw())
}

fn matrix(result: &ArenaResult) -> Figure {
    let entry = |Pair { ranks: [row, column], lead, standing, .. }| {
        let is_sure = matches!(standing, Standing::Ahead | Standing::Behind);
        Entry { row, column, lead: lead.value, is_sure }
    };
    let names = Vec::from_iter(ranked(result).iter().map(|(_, agent)| agent.name.clone()));
    let entries = Vec::from_iter(pairs(result).into_iter().map(entry));
    let caption = "Blue is surely ahead, orange surely behind, and grey neither.";
    let about = "The row's lead over the column, in percentage points";
    let draw = move || Ok(plot::matrix("Each against each", about, &names, &entries));
    Figure::lazy("head to head", caption, draw)
}

impl Findings for ArenaResult {}

/// CSV has a row for each agent.
impl Report for ArenaResult {
    fn json(&self) -> String {
        escape::json_text(&self.to_json())
    }

    fn csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "layout,order,rules,seed,games,name,spec,share,low,high,par,\
             rating,rating_low,rating_high,timeout,crash,illegal,partial,shard,reproducible,\
             withheld,lineup,distinct_games,anchor",
        );
        let (rules, shard) = (changed_settings(&self.rules), self.shard);
        let (pairs, lineup, details) = (pairs(self), lineup(self), &self.details);
        for agent in &self.agents {
            // An agent has a reason only if it is ranked against no rival.
            let own = pairs.iter().filter(|pair| pair.agent == agent.name);
            let reasons: Option<Vec<_>> = own.map(|pair| pair.withheld).collect();
            let withheld = reasons.and_then(|all| all.first().copied().or(self.withheld));
            let Forfeits { timeout, crash, illegal } = &agent.forfeits;
            let [low, high] = [agent.rating_low, agent.rating_high]
                .map(|bound| bound.is_finite().then_some(bound));
            csv.fields(&[&self.layout, &self.order, &rules, &self.seed, &self.games])
                .fields(&[&agent.name, &agent.spec, &agent.share, &agent.low, &agent.high])
                .fields(&[&agent.par, &agent.rating, &low, &high])
                .fields(&[timeout, crash, illegal, &self.partial, &shard, &details.reproducible])
                .row(&[&withheld, &lineup, &self.distinct_games, &details.anchor]);
        }
        csv.finish()
    }
}

impl ArenaResult {
    /// CSV with a row for each agent against each rival that it met, so that a pair has two. They
    /// are sorted by rating, and `games` are those of the deals that both played.
    pub fn head_to_head_csv(&self) -> String {
        let mut csv = CsvWriter::new(
            "layout,order,rules,seed,agent,rival,games,lead,low,high,standing,withheld,partial,shard",
        );
        let (rules, shard) = (changed_settings(&self.rules), self.shard);
        for pair in pairs(self) {
            csv.fields(&[&self.layout, &self.order, &rules, &self.seed])
                .fields(&[&pair.agent, &pair.rival, &pair.games])
                .interval(pair.lead)
                .row(&[&pair.standing, &pair.withheld, &self.partial, &shard]);
        }
        csv.finish()
    }

    /// CSV with each agent's wall time and CPU time per move, in seconds. Unlike every other output
    /// it differs from run to run. A time that is not known is blank, as in a result that was read.
    pub fn times_csv(&self) -> String {
        CsvWriter::of("name,spec,seconds_per_move,cpu_seconds_per_move", &self.agents, |csv, it| {
            let [wall, cpu] =
                [it.time_per_move, it.cpu_time_per_move].map(|t| Some(t?.as_secs_f64()));
            csv.row(&[&it.name, &it.spec, &wall, &cpu]);
        })
    }
}
