//! Why the sides' chances differ: what `--explain` counts in each game, as integers that add up
//! exactly, and the figures that it makes of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::experiment::character::{Aspect, AspectFigure, Character};
use crate::game::{Game, Move, Seat, Step, Territory, on_state};
use crate::grid::Cell;
use crate::stats::{Confidence, Interval, UNIT, Wide, rounded};

/// What happens in the games of a result. It proves no cause.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Explanation {
    /// Where there are placements, the one that is explained: that with the largest gap.
    pub placement: Option<u64>,
    pub seats: Vec<SeatExplanation>,
    pub endings: Endings,
    /// The indices of the sides with the largest share and with the smallest.
    pub best_and_worst: [usize; 2],
    /// The difference of those two shares in parts that add up to it, the largest first.
    pub gap_parts: Vec<GapPart>,
    /// Each seat and rival that it surely conquers more often than the reverse, the clearest first.
    #[serde(default)]
    pub upper_hands: Vec<[Seat; 2]>,
    #[serde(default)]
    pub character: BTreeMap<Aspect, AspectFigure>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeatExplanation {
    pub seat: Seat,
    /// It borders a rival for the first time. Round 0 is before the first move.
    pub meets_rival: Frequency,
    pub conquered: Frequency,
    pub conquers: BTreeMap<Seat, Frequency>,
    /// The fraction of the games in which it is the first to take a cell.
    pub annexes: BTreeMap<Cell, f64>,
}

/// The fraction of the games in which something happens, and its mean round in those, from 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Frequency {
    pub rate: f64,
    pub mean_round: Option<f64>,
}

/// How games end. Where two endings coincide, the earlier field counts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Endings {
    pub conquest: Frequency,
    pub passes: Frequency,
    pub round_limit: Frequency,
    pub forfeit: Frequency,
}

/// A side's part in the first conquest of a game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Conqueror,
    Conquered,
    Bystander,
    NoConquest,
}

const ROLES: [Role; 4] = [Role::Conqueror, Role::Conquered, Role::Bystander, Role::NoConquest];

/// One term of the Kitagawa decomposition of the gap by [`Role`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GapPart {
    pub role: Role,
    /// Whether the two sides differ in their share in that role, or else in how often they have it.
    pub is_share: bool,
    /// That share or fraction, for the best side and the worst.
    pub values: [f64; 2],
    /// The part of the gap that the difference accounts for. It is negative if it narrows the gap.
    pub gap: f64,
    /// Whether bounds confirm that the sides differ, and which of them gains by it.
    #[serde(default)]
    pub is_sure: bool,
}

/// How often something happened, and the sum of a number that it comes with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Count(pub u64, pub Wide);

impl Count {
    pub fn add(&mut self, Self(times, sum): Self) {
        self.0 = self.0.saturating_add(times);
        self.1 += sum;
    }

    fn once(number: u64) -> Self {
        Self(1, number.into())
    }
}

/// The events of the games of one layout or placement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::experiment) struct Events {
    seats: Vec<SeatEvents>,
    /// By side and [`Role`], the games and the side's shares of them in fixed point.
    roles: Vec<[Count; 4]>,
    /// The games and their last rounds, in the order of the fields of `Endings`.
    endings: [Count; 4],
    /// Files of earlier versions lack it, so it may be of fewer games.
    #[serde(default, skip_serializing_if = "Character::is_empty")]
    pub character: Character,
}

/// Each sum is of rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct SeatEvents {
    pub meets_rival: Count,
    pub conquers: BTreeMap<Seat, Count>,
    pub annexes: BTreeMap<Cell, u64>,
}

impl Events {
    pub fn new(game: &Game) -> Self {
        let (seats, none) = (vec![SeatEvents::default(); game.seats()], [Count::default(); 4]);
        Self {
            seats,
            roles: vec![none; game.sides()],
            endings: none,
            character: Character::default(),
        }
    }

    /// The numbers of sides and of games.
    pub fn size(&self) -> (usize, u64) {
        (
            self.roles.len(),
            self.endings.iter().fold(0, |games, count| games.saturating_add(count.0)),
        )
    }

    /// Replays the legal `moves` from `game`, and counts what happens. `winners` are sides.
    pub fn count(&mut self, mut game: Game, moves: &[Move], winners: &[usize]) {
        let mut first_meetings = vec![None; game.seats()];
        for seat in 0..game.seats() {
            note_meetings(&game, seat, game.round(), &mut first_meetings);
        }
        let (mut first_conquest, mut round) = (None, game.round());
        for &chosen in moves {
            let (Some(mover), Ok(step)) = (game.to_move(), game.check(chosen)) else { break };
            let own = &mut self.seats[mover.index()];
            round = game.round() + 1;
            if let Move::Annex(cell) = chosen {
                *own.annexes.entry(cell).or_default() += 1;
            }
            if let Some(loser) = on_state!(&game, |state, _| state.loser(step)).map(Seat::at) {
                own.conquers.entry(loser).or_default().add(Count::once(round));
                first_conquest.get_or_insert((game.side(mover), game.side(loser)));
            }
            on_state!(&mut game, |state, cx| state.play(cx, step));
            let grown = if let Step::Give(seat, _) = step { seat.into() } else { mover.index() };
            note_meetings(&game, grown, round, &mut first_meetings);
        }
        for (seat, meeting) in self.seats.iter_mut().zip(first_meetings) {
            seat.meets_rival.add(meeting.map(Count::once).unwrap_or_default());
        }
        for (side, roles) in self.roles.iter_mut().enumerate() {
            let role = match first_conquest {
                Some((conqueror, _)) if conqueror == side => Role::Conqueror,
                Some((_, loser)) if loser == side => Role::Conquered,
                Some(_) => Role::Bystander,
                None => Role::NoConquest,
            };
            let share = if winners.contains(&side) { UNIT / winners.len() as u64 } else { 0 };
            roles[role as usize].add(Count::once(share));
        }
        self.endings[ending(&game)].add(Count::once(round));
    }

    pub fn merge(&mut self, other: &Self) {
        self.character.merge(&other.character);
        for (own, more) in self.seats.iter_mut().zip(&other.seats) {
            own.meets_rival.add(more.meets_rival);
            for (&loser, &count) in &more.conquers {
                own.conquers.entry(loser).or_default().add(count);
            }
            for (&cell, &times) in &more.annexes {
                let own = own.annexes.entry(cell).or_default();
                *own = own.saturating_add(times);
            }
        }
        let own = self.roles.iter_mut().flatten().chain(&mut self.endings);
        own.zip(other.roles.iter().flatten().chain(&other.endings)).for_each(|(a, &b)| a.add(b));
    }

    /// The placement was picked from `placements` by its games, as the best and the worst side are.
    /// So whatever is called sure has bounds that hold for all placements, sides and rates at once.
    pub fn explain(
        &self,
        placement: Option<u64>,
        placements: usize,
        confidence: Confidence,
    ) -> Explanation {
        let seats = self.seats.len();
        let joint = confidence.among(placements).among(seats).among(2 * ROLES.len() + seats);
        let games = self.size().1.max(1) as f64;
        let rate = |times: u64| rounded(times as f64 / games);
        let frequency = |Count(times, rounds): Count| Frequency {
            rate: rate(times),
            mean_round: (times > 0).then(|| rounded(rounds.float() / times as f64)),
        };
        let mut conquered = vec![Count::default(); self.seats.len()];
        for (loser, &count) in self.seats.iter().flat_map(|seat| &seat.conquers) {
            conquered.get_mut(loser.index()).into_iter().for_each(|all| all.add(count));
        }
        let seat = |(index, events): (usize, &SeatEvents)| SeatExplanation {
            seat: Seat::at(index),
            meets_rival: frequency(events.meets_rival),
            conquered: frequency(conquered[index]),
            conquers: events.conquers.iter().map(|(&seat, &n)| (seat, frequency(n))).collect(),
            annexes: events.annexes.iter().map(|(&cell, &n)| (cell, rate(n))).collect(),
        };
        let [conquest, passes, round_limit, forfeit] = self.endings.map(frequency);

        let mut sides: Vec<usize> = (0..self.roles.len()).collect();
        sides.sort_by(|&a, &b| won(&self.roles[b]).total_cmp(&won(&self.roles[a])));
        let best_and_worst = [sides[0], sides[sides.len() - 1]];
        Explanation {
            placement,
            seats: self.seats.iter().enumerate().map(seat).collect(),
            endings: Endings { conquest, passes, round_limit, forfeit },
            best_and_worst,
            gap_parts: gap_parts(best_and_worst.map(|side| self.roles[side]), self.size().1, joint),
            upper_hands: self.upper_hands(joint),
            character: self.character.figures(confidence),
        }
    }

    fn upper_hands(&self, confidence: Confidence) -> Vec<[Seat; 2]> {
        let rate = |seat: Seat, loser: Seat| {
            let count = self.seats.get(seat.index()).and_then(|own| own.conquers.get(&loser));
            Interval::of_rate(count.map_or(0.0, |it| it.0 as f64), self.size().1, confidence)
        };
        let margin = |&[seat, loser]: &[Seat; 2]| rate(seat, loser).low - rate(loser, seat).high;
        let pairs = self.seats.iter().enumerate();
        let pairs =
            pairs.flat_map(|(at, own)| own.conquers.keys().map(move |&it| [Seat::at(at), it]));
        let mut sure = Vec::from_iter(pairs.filter(|pair| margin(pair) > 0.0));
        sure.sort_by(|a, b| margin(b).total_cmp(&margin(a)));
        sure
    }
}

/// Notes the round for `seat` and each rival that it borders, unless they have met a rival before.
fn note_meetings(game: &Game, seat: usize, round: u64, first_meetings: &mut [Option<u64>]) {
    on_state!(&game, |state, cx| {
        for rival in state.land.bordering(seat, |other| cx.are_rivals(seat, other)) {
            first_meetings[seat].get_or_insert(round);
            first_meetings[rival].get_or_insert(round);
        }
    });
}

/// The index in [`Events::endings`].
fn ending(game: &Game) -> usize {
    let mut sides_in = game.order().iter().filter(|&&seat| game.is_in(seat)).map(|&s| game.side(s));
    let first = sides_in.next();
    let all_have_passed =
        on_state!(&game, |state, _| state.progress.passes >= state.progress.seats_in);
    let conditions = [sides_in.all(|side| Some(side) == first), all_have_passed, game.is_over()];
    conditions.iter().position(|&holds| holds).unwrap_or(3)
}

/// The games that a side has won, over all its roles.
fn won(roles: &[Count; 4]) -> f64 {
    roles.iter().map(|count| count.1.shares()).sum()
}

/// A share is the sum over roles of how often the side has the role, times its share in that role.
/// So the difference of two shares has, for each role, a term for each of these two factors.
fn gap_parts(sides: [[Count; 4]; 2], count: u64, confidence: Confidence) -> Vec<GapPart> {
    let games = count.max(1) as f64;
    let are_apart = |[a, b]: [Interval; 2]| a.low > b.high || b.low > a.high;
    let mean_share = (won(&sides[0]) + won(&sides[1])) / (2.0 * games);
    let mut parts = Vec::new();
    for role in ROLES {
        let counts = sides.map(|side| side[role as usize]);
        let rates = counts.map(|count| count.0 as f64 / games);
        let [best, worst] = counts.map(|Count(n, won)| (n > 0).then(|| won.shares() / n as f64));
        // A side that never has the role is taken to do as well in it as the other.
        let Some(shares) = best.or(worst).zip(worst.or(best)).map(<[f64; 2]>::from) else {
            continue;
        };
        let mean = |[a, b]: [f64; 2]| (a + b) / 2.0;
        let mut add = |is_share, values: [f64; 2], weight: f64, is_sure| {
            let (gap, values) = (rounded((values[0] - values[1]) * weight), values.map(rounded));
            parts.extend((gap != 0.0).then_some(GapPart { role, is_share, values, gap, is_sure }));
        };
        let rate_bounds = counts.map(|Count(n, _)| Interval::of_rate(n as f64, count, confidence));
        let share_bounds =
            counts.map(|Count(n, won)| Interval::of_rate(won.shares(), n, confidence));
        // Having a role more often is a reason only if the role surely helps or surely harms.
        let known = || share_bounds.iter().zip(counts).filter(|(_, count)| count.0 > 0);
        let matters = known().map(|(it, _)| it.low - mean_share).sum::<f64>() > 0.0
            || known().map(|(it, _)| it.high - mean_share).sum::<f64>() < 0.0;
        // Each side's rates sum to 1, so measuring from the mean share leaves the total as it is.
        add(false, rates, mean(shares) - mean_share, matters && are_apart(rate_bounds));
        add(true, shares, mean(rates), are_apart(share_bounds));
    }
    parts.sort_by(|a, b| b.gap.total_cmp(&a.gap));
    parts
}
