//! The measures `course`, `causes` and `character`: one agent plays every side, and more is counted
//! than who won.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::causes::{self, FAMILY, GROUPS};
use super::figures::FigureList;
use super::grid::{Case, Grid, StudyMeasure};
use crate::error::{Result, bail};
use crate::experiment::character::{Aspect, Character, Lead, Mismatch};
use crate::experiment::distinct::{DistinctGames, deals_repeat};
use crate::experiment::entrant::{Entrant, FileHashes};
use crate::experiment::envelope::Extent;
use crate::experiment::files::{StoredJob, typed};
use crate::experiment::forfeits::self_play_winners;
use crate::experiment::options::RunOptions;
use crate::experiment::referee::Referee;
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::experiment::scenario::{Scenario, deal_fingerprint};
use crate::experiment::verdict::{Evidence, Withheld, forfeit_margin, repeats_are_evidence};
use crate::experiment::{Forfeits, Shard};
use crate::game::Game;
use crate::play::Match;
use crate::rng::Keys;
use crate::rules::Rules;
use crate::setup::Deal;
use crate::stats::{Confidence, Interval, Moments, Verdict, default_tolerance};

/// The default games of a row on a board of cards.
const GAMES: u64 = 20_000;
/// Cells times games, for the default games on a larger board. A game takes about one move per cell.
const BUDGET: u64 = 1_280_000;

/// The numbers that `course` observes in each game, in their stored order.
const MEANS: [&str; 3] = ["moves", "rounds", "lead_changes"];
/// The yes-or-no observations, which are stored after those.
const RATES: [&str; 2] = ["tie_rate", "conquest_rate"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SelfPlayTally {
    /// An observation is a family of games for `causes`, and otherwise a game.
    pub moments: Moments,
    /// For each round, a histogram of the number of empires left.
    pub empires: BTreeMap<u64, BTreeMap<u64, u64>>,
    pub forfeits: Forfeits,
    #[serde(default)]
    pub distinct: DistinctGames,
    #[serde(default, skip_serializing_if = "Character::is_empty")]
    character: Character,
}

impl SelfPlayTally {
    pub fn merge(&mut self, more: &Self) {
        self.moments.merge(&more.moments);
        self.forfeits.add(&more.forfeits);
        self.distinct.merge(&more.distinct);
        self.character.merge(&more.character);
        for (&round, histogram) in &more.empires {
            for (&empires, &games) in histogram {
                let sum = self.empires.entry(round).or_default().entry(empires).or_default();
                *sum = sum.saturating_add(games);
            }
        }
    }
}

/// A row of one of these measures, as a result file holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SelfPlayResult {
    measure: StudyMeasure,
    layout: String,
    order: String,
    agent: String,
    /// In `causes`, who replayed the agent's deals.
    peer: Option<String>,
    /// The files of the agent and of its peer.
    #[serde(default)]
    files: FileHashes,
    seed: u64,
    rules: Rules,
    /// The rounds after which the empires are counted.
    rounds: Vec<u64>,
    first_deal: String,
    games_asked: u64,
    notes: Vec<String>,
    pub counts: SelfPlayTally,
}

/// The games that make one observation.
fn grain(measure: StudyMeasure) -> u64 {
    if measure == StudyMeasure::Causes { FAMILY as u64 } else { 1 }
}

impl SelfPlayResult {
    pub fn games(&self) -> u64 {
        self.counts.moments.count().saturating_mul(grain(self.measure))
    }

    /// These measures give no verdict, but their figures are doubted wherever a gap's would be.
    pub fn withheld(&self) -> Option<Withheld> {
        let games = self.games();
        let forfeit_margins = [forfeit_margin(self.counts.forfeits.total(), games); 2];
        let has_habits = !self.peer.iter().chain([&self.agent]).all(|it| repeats_are_evidence(it));
        let repeats = if has_habits { self.counts.distinct.repeat_rate(games) } else { 0.0 };
        let evidence = Evidence { games, forfeit_margins, repeats, ..Evidence::default() };
        evidence.judge(Interval::UNKNOWN, default_tolerance(4), Verdict::of).withheld
    }

    pub fn add_figures(&self, figures: &mut FigureList) {
        match self.measure {
            StudyMeasure::Causes => {
                causes::add_figures(&self.counts.moments, self.peer.is_some(), figures)
            }
            StudyMeasure::Character => {
                let at = |confidence| self.counts.character.figures(confidence);
                for aspect in at(Confidence::default()).keys() {
                    figures
                        .bounded(&aspect.to_string(), 1, |it| Some(at(it).get(aspect)?.estimate));
                }
            }
            _ => add_course_figures(&self.counts, figures),
        }
    }

    /// The [configuration](Job::config): all but the counts.
    pub fn config(&self) -> Value {
        json!({
            "kind": self.measure, "layout": self.layout, "seed": self.seed, "order": self.order,
            "agent": self.agent, "peer": self.peer, "files": self.files, "rules": self.rules,
            "rounds": self.rounds, "first_deal": self.first_deal,
            "derived": {"games_asked": self.games_asked, "notes": self.notes},
        })
    }

    /// The games that it should hold, as this shard.
    pub fn due(&self, shard: Option<Shard>) -> Range<u64> {
        Shard::games(shard, self.games_asked, grain(self.measure))
    }

    pub fn of_checkpoint(job: &StoredJob) -> Result<Self> {
        let measure: StudyMeasure = typed(&job.config["kind"])?;
        let (mut fields, notes) = (job.config.clone(), job.config["derived"]["notes"].as_array());
        fields["measure"] = json!(measure);
        fields["games_asked"] = job.games_asked(1, grain(measure)).into();
        fields["notes"] = notes.cloned().unwrap_or_default().into();
        fields["counts"] = job.tally["survey"].clone();
        typed(&fields)
    }
}

pub(super) struct SelfPlayJob {
    pub scenario: Scenario,
    /// The agent, and its peer if it has one.
    players: Vec<Entrant>,
    mismatch: Mismatch,
    /// Whether the deals repeat, so that the games may.
    counts_distinct: bool,
    /// Its result with no counts.
    blank: SelfPlayResult,
}

impl SelfPlayJob {
    pub fn new(
        grid: &Grid,
        case: &Case<'_>,
        players: Vec<Entrant>,
        options: &RunOptions,
    ) -> Result<Self> {
        if players.iter().any(|player| player.solver.is_some()) {
            bail!(
                Setting,
                "the measure {} needs played games, and perfect only solves deals; use the measure \
                 fairness, or the agent expert",
                grid.measure
            );
        }
        let mut scenario = Scenario::new(case.layout, case.rules, &case.order, options.seed)?;
        scenario.note_unless_reproducible(players.iter().all(|player| player.reproducible));
        let usual = (BUDGET / scenario.dealer.cells() as u64).clamp(2, GAMES);
        let (measure, (games, _)) = (grid.measure, options.resolve(usual, 0.0)?);
        let blank = SelfPlayResult {
            measure,
            layout: scenario.layout.clone(),
            order: scenario.order.clone(),
            agent: players[0].spec.clone(),
            peer: players.get(1).map(|peer| peer.spec.clone()),
            files: players.iter().flat_map(|player| player.files.clone()).collect(),
            seed: options.seed,
            rules: scenario.dealer.rules().clone(),
            rounds: if measure == StudyMeasure::Course { grid.rounds.clone() } else { Vec::new() },
            first_deal: deal_fingerprint(&scenario.dealer.deal(0)?),
            games_asked: games.next_multiple_of(grain(measure)),
            notes: scenario.notes.clone(),
            counts: SelfPlayTally::default(),
        };
        let (counts_distinct, mismatch) =
            (deals_repeat(&scenario.dealer), Mismatch::new(&players[0])?);
        Ok(Self { scenario, players, mismatch, counts_distinct, blank })
    }

    /// Has one of the players play game `number`, and counts any forfeit or repeat. Returns the game
    /// and the sides that won it.
    fn play_deal(
        &self,
        (number, deal): (u64, &Deal),
        player: usize,
        tally: &mut SelfPlayTally,
        referee: &mut Referee,
    ) -> Result<(Match, Vec<usize>)> {
        let played = referee.self_play(&self.players[player], deal)?;
        if self.counts_distinct {
            tally.distinct.count(number, played.position(), played.moves(), &[player]);
        }
        let winners = self_play_winners(&played, &mut tally.forfeits);
        Ok((played, winners))
    }

    /// Plays one family of games for `causes`, and counts it as one observation. A peer has the odd games.
    fn play_family(
        &self,
        family: u64,
        tally: &mut SelfPlayTally,
        referee: &mut Referee,
    ) -> Result<()> {
        let (dealer, players) = (self.scenario.dealer.placement(family)?, &self.players);
        let keys: Vec<Keys> = dealer.keys(family * FAMILY as u64).take(FAMILY).collect();
        let (mut game, mut winners) = (dealer.deal(0)?.game(), vec![Vec::new(); FAMILY]);
        // One player has all its games before the next, so that a bot's processes are reused.
        for (first, agent) in players.iter().enumerate() {
            for member in (first..FAMILY).step_by(players.len()) {
                let (own, first_of) = (keys[member], |group: usize| keys[member - member % group]);
                let (deal, order) = (first_of(GROUPS[0]).deal, first_of(GROUPS[1]).order);
                let shared = Keys { deal, order, ..own };
                winners[member] =
                    if let Some(policy) = agent.policy.filter(|_| !self.counts_distinct) {
                        dealer.redeal(&shared, &mut game)?;
                        game.playout_with_key(policy, own.play);
                        crate::stop::check()?;
                        game.winners()
                    } else {
                        let (number, deal) =
                            (family * FAMILY as u64 + member as u64, dealer.deal_with(&shared)?);
                        self.play_deal((number, &deal), first, tally, referee)?.1
                    };
            }
        }
        causes::count_family(&mut tally.moments, &winners, game.sides(), players.len() > 1);
        Ok(())
    }

    /// Plays deal `number` twice: between equals, and with one better player.
    fn play_character(
        &self,
        number: u64,
        tally: &mut SelfPlayTally,
        referee: &mut Referee,
    ) -> Result<()> {
        let deal = self.scenario.dealer.deal(number)?;
        let (played, winners) = self.play_deal((number, &deal), 0, tally, referee)?;
        let moves = &played.moves()[deal.history().len()..];
        tally.character.count(&deal.game(), moves, &winners, true)?;
        tally.moments.add(&[]);
        let count = |_, won: bool| tally.character.add(Aspect::Skill, &[won.into()]);
        self.mismatch.play(0..1, referee, |_| Ok(deal.clone()), count).map_err(|(_, error)| error)
    }

    /// Plays game `number`, and then replays it to count the empires after each round asked for.
    fn play_course(
        &self,
        number: u64,
        tally: &mut SelfPlayTally,
        referee: &mut Referee,
    ) -> Result<()> {
        let (dealer, rounds) = (&self.scenario.dealer, &self.blank.rounds);
        let deal = dealer.deal(number)?;
        let (played, winners) = self.play_deal((number, &deal), 0, tally, referee)?;
        let (mut game, mut lead) = (deal.game(), Lead::default());
        let mut remaining = rounds.iter().copied().peekable();
        let mut count_empires = |game: &Game, up_to: u64| {
            while let Some(round) = remaining.next_if(|&round| round <= up_to) {
                let left = game.order().iter().filter(|&&seat| game.is_in(seat)).count();
                *tally.empires.entry(round).or_default().entry(left as u64).or_default() += 1;
            }
        };
        count_empires(&game, game.round());
        lead.update(&game);
        for &chosen in &played.moves()[deal.history().len()..] {
            let round = game.round();
            game.play(chosen)?;
            if game.round() > round || game.is_over() {
                count_empires(&game, game.round());
                lead.update(&game);
            }
        }
        // A game that has ended keeps the empires that it ended with.
        count_empires(&game, u64::MAX);
        let is_conquered = lead.update(&game).iter().filter(|&&cells| cells > 0).count() == 1;
        let (tied, conquered) = (u64::from(winners.len() > 1), u64::from(is_conquered));
        tally.moments.add(&[game.moves_played(), game.round(), lead.changes, tied, conquered]);
        Ok(())
    }
}

impl Job for SelfPlayJob {
    type Tally = SelfPlayTally;
    type Output = SelfPlayResult;

    fn config(&self) -> Value {
        self.blank.config()
    }

    fn entrants(&self) -> &[Entrant] {
        &self.players
    }

    fn size(&self) -> JobSize {
        let SelfPlayResult { measure, games_asked: games, .. } = self.blank;
        let kind = match measure {
            StudyMeasure::Causes => "causes",
            StudyMeasure::Character => "character",
            _ => "course",
        };
        let cells = self.scenario.dealer.cells();
        JobSize { games, grain: grain(measure), first_look: None, kind, cells }
    }

    /// A family is played whole, by the batch that has its first game.
    fn play(
        &self,
        games: Range<u64>,
        tally: &mut SelfPlayTally,
        worker: &mut Worker,
    ) -> Result<()> {
        let grain = grain(self.blank.measure);
        for number in games.start.div_ceil(grain)..games.end.div_ceil(grain) {
            let (unit, played) = match self.blank.measure {
                StudyMeasure::Causes => {
                    ("family", self.play_family(number, tally, &mut worker.referee))
                }
                StudyMeasure::Character => {
                    ("game", self.play_character(number, tally, &mut worker.referee))
                }
                _ => ("game", self.play_course(number, tally, &mut worker.referee)),
            };
            played
                .map_err(|error| error.context(self.scenario.locate(format!("{unit} {number}"))))?;
        }
        Ok(())
    }

    fn add(&self, tally: &mut SelfPlayTally, more: SelfPlayTally) -> Result<()> {
        tally.merge(&more);
        Ok(())
    }

    fn is_tally_of(&self, tally: &SelfPlayTally, games: Range<u64>) -> bool {
        let grain = grain(self.blank.measure);
        tally.moments.count() == games.end.div_ceil(grain) - games.start / grain
    }

    fn result(&self, tally: &SelfPlayTally, _: Extent) -> Result<SelfPlayResult> {
        Ok(SelfPlayResult { counts: tally.clone(), ..self.blank.clone() })
    }
}

fn add_course_figures(tally: &SelfPlayTally, figures: &mut FigureList) {
    let moments = &tally.moments;
    for (place, name) in MEANS.into_iter().enumerate() {
        figures.bounded(name, 1, |confidence| moments.mean(place, 1.0, confidence));
    }
    for (place, name) in (MEANS.len()..).zip(RATES) {
        figures.bounded(name, 1, |confidence| moments.rate(place, confidence));
    }
    for (round, histogram) in &tally.empires {
        let (name, moments) = (format!("empires_after_{round}"), Moments::of_counts(histogram));
        let rounds = tally.empires.len();
        figures.bounded(&name, rounds, |confidence| moments.mean(0, 1.0, confidence));
        for (suffix, part) in [("p5", 0.05), ("median", 0.5), ("p95", 0.95)] {
            figures.plain(&format!("{name}_{suffix}"), quantile(histogram, part) as f64);
        }
    }
}

/// The least value that `part` of the games do not exceed.
fn quantile(histogram: &BTreeMap<u64, u64>, part: f64) -> u64 {
    let mut remaining = part * histogram.values().map(|&games| games as f64).sum::<f64>();
    let reached = histogram.iter().find(|&(_, &games)| {
        remaining -= games as f64;
        remaining <= 0.0
    });
    reached.map_or(0, |(&figure, _)| figure)
}
