//! Playouts by a policy that is built into the engine, the random policy, and perft.

use super::{Context, Game, Move, State, Step, Whole, on_cpu, on_state};
use crate::rng::{Rng, scale};
use crate::rules::Conquest;
use crate::{cpu, stop};

/// A playout asks whether to stop once in this many moves, which few games reach.
const MOVES_PER_CHECK: u64 = 256;

/// A way to play that is built into the engine, and so needs no list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Policy {
    /// As the agent [`Random`](crate::agents::Random) plays.
    Random,
    /// As the agent [`Greedy`](crate::agents::Greedy) plays.
    Greedy,
}

impl Game {
    /// Plays the game to its end, with every seat following `policy`.
    ///
    /// On a board of up to 64 cells with up to four seats it allocates nothing.
    ///
    /// ```
    /// use digit_kings::game::Policy;
    /// use digit_kings::{Record, Rng};
    ///
    /// let mut game = Record::parse(r#"{"grid": ["19@1 4 3", "7 0 19@2"]}"#)?.game();
    /// game.playout(Policy::Random, &mut Rng::new(1));
    /// assert!(game.is_over());
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn playout(&mut self, policy: Policy, rng: &mut Rng) {
        // A request to stop only pauses the playout, since callers rely on the game being over.
        let play_key = rng.word();
        while !self.is_over() {
            self.playout_with_key(policy, play_key);
        }
    }

    /// Plays to the end just as the policy's agent does with [`Rng::for_move`]. A long game is
    /// left unfinished if a [stop] is requested.
    pub(crate) fn playout_with_key(&mut self, policy: Policy, play_key: u64) {
        on_state!(&mut self, |state, cx| state.playout(cx, policy, play_key));
    }

    /// The move of `policy` that `word` picks, unless the game is over.
    pub(crate) fn policy_move(&self, policy: Policy, word: u64) -> Option<Move> {
        let step = (!self.is_over())
            .then(|| on_cpu!(&self, |state, cx| state.policy_step(cx, policy, word)))?;
        Some(step.to_move(self.board()))
    }

    /// The number of sequences of exactly `depth` moves. A game that ends sooner counts 0.
    pub fn perft(&self, depth: u32) -> u64 {
        on_cpu!(&self, |state, cx| state.perft(cx, depth as usize))
    }
}

impl<T: Whole> State<T> {
    /// The move of `policy` that `word` picks. The game must not be over.
    #[inline(always)]
    pub(crate) fn policy_step(&self, cx: Context, policy: Policy, word: u64) -> Step {
        match policy {
            Policy::Random => self.random_step(cx, word),
            Policy::Greedy => self.greedy_step(cx, word),
        }
    }

    /// Each policy and instruction set has a loop of its own, with all the rules inlined. Those
    /// take long to compile, so every caller shares them.
    #[inline(never)]
    pub(crate) fn playout(&mut self, cx: Context, policy: Policy, play_key: u64) {
        match policy {
            Policy::Random => cpu::dispatch(
                #[inline(always)]
                |cpu| self.playout_loop(Context { cpu, ..cx }, Policy::Random, play_key),
            ),
            Policy::Greedy => cpu::dispatch(
                #[inline(always)]
                |cpu| self.playout_loop(Context { cpu, ..cx }, Policy::Greedy, play_key),
            ),
        }
    }

    #[inline(always)]
    fn playout_loop(&mut self, cx: Context, policy: Policy, play_key: u64) {
        while !self.progress.is_over {
            let found =
                if policy == Policy::Random { self.random_shortcut(cx, play_key) } else { None };
            let step = match found {
                Some(step) => step,
                None => {
                    let word = Rng::for_move(play_key, self.progress.moves).word();
                    self.policy_step(cx, policy, word)
                }
            };
            self.play(cx, step);
            if self.progress.moves.is_multiple_of(MOVES_PER_CHECK) && stop::is_requested() {
                return;
            }
        }
    }

    /// The walk keeps its own stack, since a game may be longer than the call stack is deep.
    #[inline(always)]
    fn perft(&self, cx: Context, depth: usize) -> u64 {
        let mut count = u64::from(depth == 0);
        let (mut path, mut untried) = (vec![self.clone()], Vec::new());
        let mut level = 0;
        while level < depth {
            let is_last = level + 1 == depth;
            path[level].each_step(cx, |step| match is_last {
                true => count += 1,
                false => untried.push((level, step)),
            });
            let Some((parent, step)) = untried.pop() else { break };
            level = parent + 1;
            match &mut path[parent..] {
                [from, to, ..] => to.clone_from(from),
                _ => path.push(path[parent].clone()),
            }
            path[level].play(cx, step);
        }
        count
    }

    /// The legal move that `word` picks, in a game that is not over. The moves are counted but
    /// never listed.
    #[inline(always)]
    pub(crate) fn random_step(&self, cx: Context, word: u64) -> Step {
        let annexes = self.annexable_cells(cx).count();
        let attacks = match cx.rules.conquest {
            Conquest::Whole => self.attackable_seats(cx).count(),
            Conquest::Border => self
                .attackable_seats(cx)
                .map(|seat| self.land.facing(seat, self.mover()).count())
                .sum(),
        };
        let mut all = annexes + attacks + usize::from(self.may_pass(cx));
        for partner in self.treaty_partners(cx) {
            all += self.treaty_cells(cx, partner).count();
        }
        let (mut index, _) = scale(word, all);
        if let Some(cell) = self.annexable_cells(cx).nth(index) {
            return Step::Annex(cell as u32);
        }
        index -= annexes;
        if index < attacks {
            let mut targets = self.attackable_seats(cx);
            let attack = match cx.rules.conquest {
                Conquest::Whole => targets.nth(index).map(|seat| Step::Attack(seat as u32)),
                Conquest::Border => {
                    let cell = self.land.cells_touching(cx, self.mover(), targets).nth(index);
                    cell.map(|cell| Step::AttackCell(cell as u32))
                }
            };
            return attack.unwrap_or(Step::Pass);
        }
        index -= attacks;
        for partner in self.treaty_partners(cx) {
            let gifts = self.treaty_cells(cx, partner);
            if let Some(cell) = gifts.clone().nth(index) {
                return Step::Give(partner as u16, cell as u32);
            }
            index -= gifts.count();
        }
        Step::Pass
    }
}
