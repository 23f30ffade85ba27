//! An arena's games, with every default filled in.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::config::{ArenaConfig, ArenaDetails, Contestant, find_agent, give_names};
use super::schedule::{Schedule, sorted};
use super::tallies::{Block, ComparedGames, RunningTallies};
use super::{Arena, ArenaResult, ArenaTallies};
use crate::error::{Result, bail, error};
use crate::experiment::clock::Clock;
use crate::experiment::distinct::{DistinctGames, deals_repeat};
use crate::experiment::entrant::Entrant;
use crate::experiment::envelope::Extent;
use crate::experiment::forfeits::winners_by_forfeit;
use crate::experiment::options::check_games;
use crate::experiment::referee::{Players, Seated};
use crate::experiment::runner::{Job, JobSize, Worker};
use crate::experiment::scenario::{Scenario, deal_fingerprint};
use crate::experiment::verdict::nobody_can_move;
use crate::game::Move;
use crate::play::Match;
use crate::record::{Notes, Record};
use crate::rng::{Rng, fingerprint};
use crate::setup::Deal;
use crate::stats::{UNIT, default_tolerance};
use crate::{limits, text};

pub(in crate::experiment) struct ArenaJob {
    /// The lineups of a league share the league's.
    pub config: Arc<ArenaConfig>,
    pub scenario: Scenario,
    pub schedule: Schedule,
    games: u64,
    /// Whether the deal is fixed, so that games are compared to find repeats.
    compares: bool,
    entrants: Vec<Entrant>,
    /// Each entrant's name, which no other has.
    names: Vec<String>,
}

impl ArenaJob {
    pub fn new(arena: &Arena) -> Result<Self> {
        let Arena { layout, rules, order, options, .. } = arena;
        let (mut agents, entrants) = contestants(arena)?;
        let mut scenario = Scenario::new(layout, rules, order, options.seed)?;
        let (asked, tolerance) =
            options.resolve(2_000, default_tolerance(scenario.dealer.sides()))?;
        give_names(&mut agents, &mut scenario.notes);
        let names: Vec<String> = agents.iter().map(|agent| agent.name.clone()).collect();
        let reproducible = entrants.iter().all(|entrant| entrant.reproducible);
        scenario.note_unless_reproducible(reproducible);

        let (dealer, is_league) = (&scenario.dealer, arena.league.is_some());
        let sides = (!dealer.seats_vary()).then(|| dealer.sides());
        let is_pair = (names.len(), sides) == (2, Some(4)) && !layout.is_empires();
        // Sorted by name, a pair plays the same games whichever was added first.
        let two_each = (is_pair && !is_league && !arena.first_alone)
            .then(|| sorted([&names[..], &names[..]].concat()));
        let given = arena.lineup.clone().or(two_each);
        let schedule = match &given {
            Some(given) => {
                let lineup = lineup(given, &names, sides)?;
                Schedule::Rotating(vec![if is_league { sorted(lineup) } else { lineup }])
            }
            None if is_league => Schedule::league(names.len(), sides, layout.is_empires())?,
            None => Schedule::new(names.len(), sides, layout.is_empires())?,
        };
        let named = |lineup: &Vec<usize>| lineup.iter().map(|&at| names[at].clone()).collect();
        let lineups: Vec<Vec<String>> = schedule.lineups().iter().map(named).collect();
        // A league's games count for each lineup.
        let multiple = if is_league { schedule.block() } else { schedule.cycle() };
        let rounded = asked.next_multiple_of(multiple);
        let games = rounded.saturating_mul(schedule.cycle() / multiple);
        if is_league {
            check_games(games)?;
        }
        if rounded != asked {
            scenario.notes.push(format!(
                "games rounded up from {asked} to {rounded}, a multiple of {multiple}, to balance \
                 the agents' seats"
            ));
        }
        let anchor = arena.anchor.as_ref().map(|name| find_agent("anchor", name, &names));
        let first = dealer.deal(0)?;
        let config = ArenaConfig {
            layout: scenario.layout.clone(),
            seed: options.seed,
            order: scenario.order.clone(),
            rules: dealer.rules().clone(),
            first_deal: deal_fingerprint(&first),
            agents,
            lineup: given.and(lineups.first().cloned()),
            tolerance,
            until_decided: options.until_decided,
            derived: ArenaDetails {
                from_record: scenario.from_record,
                no_moves: !dealer.has_placements() && nobody_can_move(&first.game()),
                reproducible,
                notes: scenario.notes.clone(),
                lineups,
                block: schedule.block(),
                cycle: schedule.cycle(),
                games_asked: games,
                anchor: anchor.transpose()?.map(|at| names[at].clone()),
                games_per_lineup: is_league.then_some(rounded),
            },
        };
        let compares = deals_repeat(dealer);
        Ok(Self { config: config.into(), scenario, schedule, games, compares, entrants, names })
    }

    /// One of a league's lineups as an arena of its own. `agents` are the different ones in it.
    pub fn of_lineup(&self, lineup: &[usize], agents: &[usize], seed: u64, games: u64) -> Self {
        let dealer = &self.scenario.dealer;
        let schedule = if !dealer.seats_vary() && lineup.len() == dealer.sides() {
            let place = |agent| agents.partition_point(|other| other < agent);
            Schedule::Rotating(vec![lineup.iter().map(place).collect()])
        } else {
            Schedule::Even(agents.len())
        };
        let names: Vec<&str> = lineup.iter().map(|&agent| self.names[agent].as_str()).collect();
        Self {
            config: self.config.clone(),
            scenario: self.scenario.of_lineup(names.join(","), seed),
            schedule,
            games,
            compares: self.compares,
            entrants: agents.iter().map(|&agent| self.entrants[agent].clone()).collect(),
            names: agents.iter().map(|&agent| self.names[agent].clone()).collect(),
        }
    }

    /// A deal, and the agent of each side in its first game.
    pub(super) fn deal(&self, number: u64) -> Result<(Deal, Vec<usize>)> {
        let deal = self.scenario.dealer.deal(number)?;
        let mut rng = Rng::new(derived_key(&deal, u64::MAX));
        let seating = self.schedule.seating(number, deal.game().sides(), &mut rng)?;
        Ok((deal, seating))
    }

    /// The start of a game of that deal, and the agent of each side.
    ///
    /// Each game of a block has its own play key, or equal agents would repeat one game.
    pub(super) fn game(&self, game: u64, deal: &Deal, seating: &[usize]) -> (Match, Vec<usize>) {
        let rotation = game % self.schedule.block();
        let start = deal.clone().with_play_key(derived_key(deal, rotation));
        (Match::new(start), self.schedule.lineup(seating, rotation as usize))
    }

    pub(super) fn notes(&self, game: u64, lineup: &[usize]) -> Notes {
        Notes {
            layout: Some(self.scenario.layout.clone()),
            seed: Some(self.scenario.seed),
            game: Some(game),
            agents: lineup.iter().map(|&agent| self.names[agent].clone()).collect(),
            ..Notes::default()
        }
    }

    /// Adds a game that has ended to its block, and to the saved games if there are any.
    fn count(
        &self,
        number: u64,
        Seated { game: played, lineup, .. }: Seated,
        block: &mut Block,
        saved_games: &mut Option<String>,
    ) -> Result<()> {
        let (game, forfeits) = (played.position(), played.forfeits());
        let forfeiters: Vec<usize> =
            forfeits.iter().map(|forfeit| lineup[game.side(forfeit.seat)]).collect();
        let has_forfeited = |side: usize| forfeiters.contains(&lineup[side]);
        let winners =
            if game.is_over() { game.winners() } else { winners_by_forfeit(game, has_forfeited) };
        for (forfeit, &agent) in forfeits.iter().zip(&forfeiters) {
            block.events.forfeits[agent].count(forfeit.cause);
            block.events.isolated_forfeits += u64::from(self.entrants.len() > 2);
        }
        block.games += 1;
        block.events.moves += game.moves_played().into();
        block.events.ties += u64::from(winners.len() > 1);
        let share = UNIT / winners.len().max(1) as u64;
        for &side in &winners {
            if has_forfeited(side) {
                block.unclaimed += share.into();
            } else {
                block.won[lineup[side]] += share;
            }
        }
        if self.compares {
            let (own_lineup, own_number) = self.schedule.place(number);
            let mut distinct = DistinctGames::default();
            distinct.count(own_number, game, played.moves(), &lineup);
            block.events.add_compared(&ComparedGames { lineup: own_lineup, games: 1, distinct });
        }

        let Some(lines) = saved_games else { return Ok(()) };
        let (mut record, played_on) = played.split_at_forfeit()?;
        let forfeit = record.notes_mut().forfeit.take();
        *record.notes_mut() = Notes { forfeit, ..self.notes(number, &lineup) };
        let mut shares = vec![0.0; lineup.len()];
        for &side in winners.iter().filter(|&&side| !has_forfeited(side)) {
            shares[side] = 1.0 / winners.len() as f64;
        }
        let saved = SavedGame { record, deal: number / self.schedule.block(), shares, played_on };
        let line = serde_json::to_string(&saved)
            .map_err(|cause| error!(Write, "the game cannot be put into JSON: {cause}"))?;
        lines.extend([&line, "\n"]);
        Ok(())
    }
}

/// A line of the saved games.
#[derive(Serialize)]
struct SavedGame {
    #[serde(flatten)]
    record: Record,
    /// The number of its block.
    deal: u64,
    /// What each side was awarded.
    shares: Vec<f64>,
    /// After a forfeit, the moves that were made with a stand-in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    played_on: Vec<Move>,
}

impl Job for ArenaJob {
    type Tally = RunningTallies;
    type Output = ArenaResult;

    fn config(&self) -> Value {
        json!(*self.config)
    }

    fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    fn size(&self) -> JobSize {
        let (grain, cells) = (self.schedule.cycle(), self.scenario.dealer.cells());
        let first_look = self.config.until_decided.then_some(1);
        JobSize { games: self.games, grain, first_look, kind: "arena", cells }
    }

    fn play(
        &self,
        games: Range<u64>,
        tally: &mut RunningTallies,
        worker: &mut Worker,
    ) -> Result<()> {
        let (block_size, agents) = (self.schedule.block(), self.entrants.len());
        let (mut clocks, mut dealt, mut block) = (vec![Clock::default(); agents], None, None);
        let start = |game: u64| {
            if game.is_multiple_of(block_size) {
                dealt = None;
            }
            let (deal, seating) = match &dealt {
                Some(dealt) => dealt,
                None => dealt.insert(self.deal(game / block_size)?),
            };
            let (start, lineup) = self.game(game, deal, seating);
            Ok(Seated::new(start, lineup))
        };
        let finish = |game: u64, ended: Seated| {
            let new_block = || Block::new(self.schedule.matchup(&ended.lineup), agents);
            let own_block = block.get_or_insert_with(new_block);
            self.count(game, ended, own_block, &mut worker.saved_games)?;
            let is_last = (game + 1).is_multiple_of(block_size) || game + 1 == games.end;
            let complete = block.take_if(|_| is_last);
            complete.map_or(Ok(()), |block| tally.add_block(game / block_size, block, block_size))
        };
        let players = Players { entrants: &self.entrants, clocks: &mut clocks };
        let played = worker.referee.play(games.clone(), players, start, finish);
        tally.clocks = clocks;
        played.map_err(|(game, error)| error.context(self.scenario.locate(format!("game {game}"))))
    }

    fn add(&self, tally: &mut RunningTallies, more: RunningTallies) -> Result<()> {
        tally.merge(more, self.schedule.block())
    }

    fn is_tally_of(&self, tally: &RunningTallies, games: Range<u64>) -> bool {
        tally.is_tally_of(self.entrants.len(), games, self.schedule.block())
    }

    fn is_decided(&self, tally: &RunningTallies) -> bool {
        tally.finished.as_ref().is_some_and(|tallies| self.config.is_decided(tallies))
    }

    fn result(&self, tally: &RunningTallies, extent: Extent) -> Result<ArenaResult> {
        Ok(self.config.result(tally.whole_blocks(self.entrants.len())?, &tally.clocks, extent))
    }
}

/// An arena's agents, in the order in which they were added. A league sorts them by name, or by
/// spec if they have none.
fn contestants(arena: &Arena) -> Result<(Vec<Contestant>, Vec<Entrant>)> {
    // This checks the number of agents.
    ArenaTallies::new(arena.agents.len())?;
    let mut agents = Vec::new();
    for entry in &arena.agents {
        let mut entrant = entry.factory.entrant()?;
        entrant.is_named |= entry.name.is_some();
        let name = entry.name.as_ref().or(entry.label.as_ref().filter(|_| arena.league.is_none()));
        let (spec, files, unnamed) = (entrant.spec.clone(), entrant.files.clone(), name.is_none());
        let name = name.unwrap_or(&spec).clone();
        agents.push((Contestant { name, spec, files, unnamed }, entrant));
    }
    if arena.league.is_some() {
        agents.sort_by(|a, b| a.0.name.cmp(&b.0.name));
        if let Some(pair) = agents.windows(2).find(|pair| pair[0].0.name == pair[1].0.name) {
            let name = text::quoted(&pair[0].0.name);
            bail!(Setting, "two agents are {name}; in a league each needs a name of its own");
        }
    }
    Ok(agents.into_iter().unzip())
}

/// The indices of the agents that a lineup names.
fn lineup(names: &[String], agents: &[String], sides: Option<usize>) -> Result<Vec<usize>> {
    let Some(sides) = sides else {
        bail!(Setting, "maps differ in their number of sides; for a lineup set players");
    };
    if names.len() != sides {
        bail!(Setting, "the lineup names {} agents for {sides} sides", names.len());
    }
    if sides > limits::LINEUP_SIDES {
        bail!(Limit, "a lineup is limited to {} sides", limits::LINEUP_SIDES);
    }
    let lineup = names.iter().map(|name| find_agent("lineup", name, agents));
    let lineup = lineup.collect::<Result<Vec<_>>>()?;
    if let Some(idle) = agents.iter().find(|agent| !lineup.iter().any(|&at| agents[at] == **agent))
    {
        bail!(Setting, "the lineup leaves out the agent {}", text::quoted(idle));
    }
    Ok(lineup)
}

/// A key of the deal's own for each `purpose`: a rotation, or `u64::MAX` for the seating.
fn derived_key(deal: &Deal, purpose: u64) -> u64 {
    fingerprint([deal.play_key(), purpose].into_iter().flat_map(u64::to_le_bytes))
}
