//! The character of a game: whether skill tells, how the lead moves, and how early players are out.
//!
//! Drama and lead change are Cameron Browne's measures. He judges the lead by an evaluation of the
//! position. Here it is judged by cells, which the players can see and which need no agent.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Forfeits;
use super::entrant::{Entrant, SharedFactory};
use super::forfeits::self_play_winners;
use super::referee::{FailedGame, Players, Referee, Seated};
use crate::agents::{Greedy, Random};
use crate::error::Result;
use crate::game::{Game, Move, Policy, Seat};
use crate::play::Match;
use crate::rng::Rng;
use crate::setup::Deal;
use crate::stats::{Confidence, Interval, Moments};
use crate::stop;
use crate::text::word_enums;

/// The playouts that must all have one winner for a move to count as deciding the game.
const PLAYOUTS: usize = 8;
/// The largest board on which kingmakers are looked for, which takes playouts of every legal move.
const MAX_KINGMAKER_CELLS: usize = 200;

word_enums! {
    /// One figure of a game's character.
    #[derive(PartialOrd, Ord)]
    pub(crate) enum Aspect {
        Skill = "skill_rate",
        LastRound = "last_round",
        Settled = "settled_round",
        FirstOut = "first_out_round",
        Comeback = "comeback_rate",
        Drama = "drama",
        Kingmaker = "kingmaker_rate",
        LeadChanges = "lead_changes",
        Treaties = "treaties",
        Passes = "passes",
    }
}

impl Aspect {
    pub(crate) fn definition(self) -> &'static str {
        match self {
            Self::Skill => {
                "games that the agent wins alone against greedy, or greedy against random"
            }
            Self::LastRound => "the mean round in which a game ends",
            Self::Settled => "the mean round from which the winner alone has the most cells",
            Self::FirstOut => "the mean round of the first conquest, in games that have one",
            Self::Comeback => "games whose winner once had at most two thirds of a rival's cells",
            Self::Drama => "rounds after which the winner has fewer cells than a rival",
            Self::Kingmaker => {
                "games in which a side that cannot win picks the winner at its last turn"
            }
            Self::LeadChanges => "times a game that another side alone has the most cells",
            Self::Treaties => "treaties in a game",
            Self::Passes => "passes in a game",
        }
    }
}

/// An aspect as it was measured.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AspectFigure {
    #[serde(flatten)]
    pub estimate: Interval,
    /// The games that it applies to and was measured in.
    pub games: u64,
    pub definition: String,
}

/// The observations of each aspect. Each has its own count, since not all apply to every game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Character(BTreeMap<Aspect, Moments>);

impl Character {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, aspect: Aspect, figures: &[u64]) {
        self.0.entry(aspect).or_default().add(figures);
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&aspect, more)| self.0.entry(aspect).or_default().merge(more));
    }

    /// The aspects that have enough games for bounds.
    pub fn figures(&self, confidence: Confidence) -> BTreeMap<Aspect, AspectFigure> {
        let figure = |(&aspect, moments): (&Aspect, &Moments)| {
            let estimate = match aspect {
                Aspect::Skill | Aspect::Comeback | Aspect::Kingmaker => moments.rate(0, confidence),
                Aspect::Drama => moments.fraction(&[(0, 1.0)], &[(1, 1.0)], confidence),
                _ => moments.mean(0, 1.0, confidence),
            }?;
            let definition = aspect.definition().into();
            Some((aspect, AspectFigure { estimate, games: moments.count(), definition }))
        };
        self.0.iter().filter_map(figure).collect()
    }

    /// Replays the legal `moves` from `start`, and counts the game unless a forfeit cut it short.
    /// Only if it `looks_ahead` does it look for a kingmaker, which is slow.
    pub fn count(
        &mut self,
        start: &Game,
        moves: &[Move],
        winners: &[usize],
        looks_ahead: bool,
    ) -> Result<()> {
        let (mut game, mut lead) = (start.clone(), Lead::default());
        let winner = if let [winner] = *winners { Some(winner) } else { None };
        let (mut round, mut first_out) = (start.round(), None);
        lead.update(start);
        for &chosen in moves {
            round = game.round() + 1;
            game.play(chosen)?;
            first_out = first_out.or((game.seats_in() < start.seats_in()).then_some(round));
            if game.round() == round || game.is_over() {
                let cells = lead.update(&game);
                winner.into_iter().for_each(|winner| lead.follow(winner, &cells, round));
            }
        }
        if !game.is_over() {
            return Ok(());
        }
        let times = |is: fn(&&Move) -> bool| moves.iter().filter(is).count() as u64;
        self.add(Aspect::LastRound, &[round]);
        self.add(Aspect::LeadChanges, &[lead.changes]);
        self.add(Aspect::Treaties, &[times(|it| matches!(it, Move::Give(..)))]);
        self.add(Aspect::Passes, &[times(|it| matches!(it, Move::Pass))]);
        first_out.into_iter().for_each(|round| self.add(Aspect::FirstOut, &[round]));
        let Some(winner) = winner else { return Ok(()) };
        self.add(Aspect::Settled, &[lead.held_since.unwrap_or(round)]);
        self.add(Aspect::Comeback, &[lead.was_far_behind.into()]);
        self.add(Aspect::Drama, &[lead.rounds_behind, round - start.round()]);
        if looks_ahead && start.sides() > 2 && start.board().cells().len() <= MAX_KINGMAKER_CELLS {
            let found = has_kingmaker(start, moves, winner);
            // A request to stop leaves playouts unfinished.
            stop::check()?;
            self.add(Aspect::Kingmaker, &[found.into()]);
        }
        Ok(())
    }
}

/// Who has the most cells in the course of a game.
///
/// It looks only between rounds and at the end: within a round, whoever has moved is a cell ahead.
#[derive(Default)]
pub(super) struct Lead {
    /// The side that last led alone, and how often that has become another one.
    side: Option<usize>,
    pub changes: u64,
    /// The round since which the winner has led alone.
    held_since: Option<u64>,
    rounds_behind: u64,
    was_far_behind: bool,
}

impl Lead {
    /// Notes any change of lead, and returns each side's cells.
    pub fn update(&mut self, game: &Game) -> Vec<usize> {
        let mut cells = vec![0; game.sides()];
        (0..game.seats()).map(Seat::at).for_each(|seat| cells[game.side(seat)] += game.cells(seat));
        let most = cells.iter().max();
        let mut leaders = (0..cells.len()).filter(|&side| Some(&cells[side]) == most);
        if let (Some(leader), None) = (leaders.next(), leaders.next()) {
            self.changes += u64::from(self.side.replace(leader).is_some_and(|last| last != leader));
        }
        cells
    }

    /// Notes how the side that will win stands after a round.
    fn follow(&mut self, winner: usize, cells: &[usize], round: u64) {
        let rivals = (0..cells.len()).filter(|&side| side != winner);
        let (own, rival) = (cells[winner], rivals.map(|side| cells[side]).max().unwrap_or(0));
        self.held_since = self.held_since.or(Some(round)).filter(|_| own > rival);
        self.rounds_behind += u64::from(own < rival);
        self.was_far_behind |= 3 * own <= 2 * rival;
    }
}

/// Whether a loser picked the winner at its last turn, with three or four seats in.
fn has_kingmaker(start: &Game, moves: &[Move], winner: usize) -> bool {
    let (mut game, mut last_turns) = (start.clone(), BTreeMap::new());
    for &chosen in moves {
        let Some(side) = game.to_move().map(|seat| game.side(seat)) else { break };
        let turn = (3..=4).contains(&game.seats_in()).then(|| (game.clone(), chosen));
        last_turns.insert(side, turn);
        game.play_unchecked(chosen);
    }
    last_turns.into_iter().any(|(loser, turn)| {
        let Some((game, chosen)) = turn.filter(|_| loser != winner) else { return false };
        // The same playouts follow each move, so that only the move makes a difference.
        let outcomes = |first: Move| -> [Vec<usize>; PLAYOUTS] {
            let mut rng = Rng::new(game.moves_played());
            std::array::from_fn(|_| {
                let mut game = game.clone();
                game.play_unchecked(first);
                game.playout_with_key(Policy::Greedy, rng.word());
                game.winners()
            })
        };
        let mut had_a_choice = false;
        let loses = |other: Move| {
            let all = outcomes(other);
            had_a_choice |= all.iter().all(|it| *it == all[0] && !it.contains(&winner));
            !all.iter().any(|winners| winners.contains(&loser))
        };
        outcomes(chosen).iter().all(|winners| *winners == [winner])
            && game.legal_moves().into_iter().all(loses)
            && had_a_choice
    })
}

/// The better player of [`Aspect::Skill`], and then the worse one.
pub(super) struct Mismatch([Entrant; 2]);

impl Mismatch {
    pub fn new(agent: &Entrant) -> Result<Self> {
        let greedy = SharedFactory::new(Greedy).entrant()?;
        let is_baseline = agent.policy.is_some() || ["greedy", "random"].contains(&&*agent.spec);
        Ok(Self(match is_baseline {
            true => [greedy, SharedFactory::new(Random).entrant()?],
            false => [agent.clone(), greedy],
        }))
    }

    /// Plays each deal with the better player on one side, drawn by lot, and tells `count` whether
    /// that side won alone.
    pub fn play(
        &self,
        numbers: Range<u64>,
        referee: &mut Referee,
        deal: impl Fn(u64) -> Result<Deal>,
        mut count: impl FnMut(u64, bool),
    ) -> Result<(), FailedGame> {
        let start = |number| {
            let game = Match::new(deal(number)?);
            let sides = game.position().sides();
            let better = Rng::new(!game.deal().play_key()).below(sides);
            let lineup = (0..sides).map(|side| usize::from(side != better)).collect();
            Ok(Seated::new(game, lineup))
        };
        let finish = |number, Seated { game, lineup, .. }| {
            let winners = self_play_winners(&game, &mut Forfeits::default());
            count(number, matches!(winners[..], [side] if lineup[side] == 0));
            Ok(())
        };
        referee.play(numbers, Players { entrants: &self.0, clocks: &mut [] }, start, finish)
    }
}
