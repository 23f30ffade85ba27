//! Playing the games of an arena.

use std::ops::Range;

use serde_json::json;

use super::plan::Plan;
use super::tallies::{Block, Ledger};
use crate::error::Result;
use crate::experiment::forfeits::heirs;
use crate::experiment::roster::{Clock, Players};
use crate::experiment::runner::{Job, Worker};
use crate::record::{Ending, Notes, Record};
use crate::rng::{Rng, fingerprint};
use crate::setup::Deal;
use crate::stats::UNIT;

impl Job for Plan {
    type Tally = Ledger;

    fn settings(&self) -> serde_json::Value {
        self.blank.settings()
    }

    fn games_asked(&self) -> u64 {
        self.blank.games_asked
    }

    fn grain(&self) -> u64 {
        self.schedule.cycle()
    }

    fn first_look(&self) -> Option<u64> {
        self.blank.until_decided.then_some(1)
    }

    fn is_decided(&self, ledger: &Ledger) -> Result<bool> {
        Ok(ledger.closed.as_ref().is_some_and(|tallies| self.blank.compare(tallies).1))
    }

    fn fits(&self, ledger: &Ledger, games: Range<u64>) -> bool {
        ledger.fits(self.sources.len(), games, self.schedule.block())
    }

    fn play(&self, games: Range<u64>, ledger: &mut Ledger, worker: &mut Worker) -> Result<()> {
        let (length, agents) = (self.schedule.block(), self.sources.len());
        ledger.clocks = vec![Clock::default(); agents];
        for number in games.start / length..games.end.div_ceil(length) {
            let games = games.start.max(number * length)..games.end.min((number + 1) * length);
            let dealt = self.deal(number);
            let (deal, seating) = dealt.map_err(|error| error.context(self.name(games.start)))?;
            let mut block = Block::new(self.schedule.field(&seating), agents);
            for game in games {
                let start = self.game(game, &deal, &seating);
                self.play_one(game, start, &mut block, &mut ledger.clocks, worker)
                    .map_err(|error| error.context(self.name(game)))?;
            }
            ledger.enter(number, block, length)?;
        }
        Ok(())
    }

    fn add(&self, ledger: &mut Ledger, more: Ledger) -> Result<()> {
        ledger.merge(more, self.schedule.block())
    }
}

impl Plan {
    /// A deal, and the agent of each side in its first game.
    pub(super) fn deal(&self, number: u64) -> Result<(Deal, Vec<usize>)> {
        let deal = self.dealer.deal(number)?;
        let mut rng = Rng::new(derived_key(&deal, u64::MAX));
        let seating = self.schedule.seating(number, deal.game().sides(), &mut rng)?;
        Ok((deal, seating))
    }

    /// The start of a game of that deal, and the agent of each side.
    ///
    /// Each game of a block has chance of its own, or equal agents would play one game over again.
    pub(super) fn game(&self, game: u64, deal: &Deal, seating: &[usize]) -> (Deal, Vec<usize>) {
        let turn = game % self.schedule.block();
        let start = deal.clone().with_play_key(derived_key(deal, turn));
        (start, self.schedule.lineup(seating, turn as usize))
    }

    pub(super) fn notes(&self, game: u64, lineup: &[usize]) -> Notes {
        Notes {
            layout: Some(self.blank.layout.clone()),
            seed: Some(self.blank.seed),
            placement: None,
            game: Some(game),
            agents: lineup.iter().map(|&agent| self.blank.agents[agent].name.clone()).collect(),
        }
    }

    fn play_one(
        &self,
        number: u64,
        (deal, lineup): (Deal, Vec<usize>),
        block: &mut Block,
        clocks: &mut [Clock],
        worker: &mut Worker,
    ) -> Result<()> {
        let (mut game, mut history) = (deal.game(), deal.history().to_vec());
        let players = Players { sources: &self.sources, lineup: &lineup, clocks };
        let forfeit = worker.play_on(&mut game, &mut history, deal.play_key(), players)?;
        let winners = match forfeit {
            Some((seat, cause)) => {
                let guilty = lineup[game.side(seat)];
                block.events.forfeits[guilty].count(cause);
                heirs(&game, |side| lineup[side] == guilty)
            }
            None => game.winners(),
        };
        block.games += 1;
        block.events.moves += game.moves_played().into();
        block.events.ties += u64::from(winners.len() > 1);
        winners.iter().for_each(|&side| block.won[lineup[side]] += UNIT / winners.len() as u64);

        let Some(lines) = &mut worker.lines else { return Ok(()) };
        let mut record = Record::new(deal);
        history[record.moves().len()..].iter().try_for_each(|&chosen| record.push(chosen))?;
        if let Some((seat, cause)) = forfeit {
            record.set_ending(Ending::Forfeit { seat, cause });
        }
        *record.notes_mut() = self.notes(number, &lineup);
        let mut shares = vec![0.0; lineup.len()];
        winners.iter().for_each(|&side| shares[side] = 1.0 / winners.len() as f64);
        let mut line = json!(record);
        line["deal"] = json!(number / self.schedule.block());
        line["shares"] = json!(shares);
        lines.extend([&line.to_string(), "\n"]);
        Ok(())
    }

    /// All that it takes to play a game again.
    fn name(&self, game: u64) -> String {
        let result = &self.blank;
        format!("{}, order {}, seed {}, game {game}", result.layout, result.order, result.seed)
    }
}

fn derived_key(deal: &Deal, purpose: u64) -> u64 {
    fingerprint([deal.play_key(), purpose].into_iter().flat_map(u64::to_le_bytes))
}
