//! The `treant` crate searching this game, as an agent to compare `uct` with.
//!
//! It is set up as its README sets up a game with playouts: `UCTPolicy`, no transposition table,
//! one thread, and the most visited move. Its playouts are the engine's own, as `uct`'s are. Its
//! solver is left off, since that assumes two players who alternate.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use digit_kings::game::Policy;
use digit_kings::{Agent, Error, ErrorKind, Game, Move, Result, Rng, View};
use treant::tree_policy::UCTPolicy;
use treant::{Evaluator, GameState, MCTS, MCTSManager, SearchHandle};

/// Rewards are integers. This one is a whole win, and ties of up to four divide it.
const WIN: i64 = 12;
const SIDES: usize = 4;

/// `treant`'s UCT with random playouts, for up to four sides with cards face up.
#[derive(Clone, Copy, Debug)]
pub struct Treant {
    /// The simulations of a move.
    pub sims: u64,
}

impl Agent for Treant {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        if view.sides() > SIDES || !view.unseen().is_empty() {
            return Err(Error::new(
                ErrorKind::Agent,
                "treant needs open cards and four sides at most",
            ));
        }
        // Its bound is `mean + 2 C √(ln N / n)`, so this is `uct`'s. At 0.71 of a win, it is within
        // the 0.5 to 2 that its documentation advises.
        let policy = UCTPolicy::new(WIN as f64 * std::f64::consts::FRAC_1_SQRT_2);
        let (root, playouts) = (Position(view.sample(rng)), Playouts(AtomicU64::new(rng.word())));
        let mut search = MCTSManager::new(root, Setup { seed: rng.word() }, playouts, policy, ());
        search.playout_n(self.sims);
        search.best_move().ok_or_else(|| Error::new(ErrorKind::Agent, "treant found no move"))
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        format!("treant:sims={}", self.sims)
    }
}

#[derive(Clone)]
struct Position(Game);

impl GameState for Position {
    type Move = Move;
    type Player = usize;
    type MoveList = Vec<Move>;

    fn current_player(&self) -> usize {
        self.0.to_move().map_or(0, |seat| self.0.side(seat))
    }

    fn available_moves(&self) -> Vec<Move> {
        self.0.legal_moves()
    }

    fn make_move(&mut self, chosen: &Move) {
        self.0.play(*chosen).expect("treant plays the moves that it was given");
    }
}

/// Holds the state of the playouts' generator.
struct Playouts(AtomicU64);

impl Evaluator<Setup> for Playouts {
    type StateEvaluation = [i64; SIDES];

    fn evaluate_new_state(
        &self,
        position: &Position,
        moves: &Vec<Move>,
        _: Option<SearchHandle<Setup>>,
    ) -> (Vec<()>, [i64; SIDES]) {
        // There is one thread, so a load and a store spare it a locked instruction.
        let (mut game, mut rng) = (position.0.clone(), Rng::new(self.0.load(Relaxed)));
        game.playout(Policy::Random, &mut rng);
        self.0.store(rng.word(), Relaxed);
        // Counting here spares it the lists of `Game::shares`.
        let mut cells = [0; SIDES];
        game.order().iter().for_each(|&seat| cells[game.side(seat)] += game.cells(seat));
        let most = cells.into_iter().fold(0, usize::max);
        let share = WIN / cells.iter().filter(|&&cells| cells == most).count() as i64;
        (vec![(); moves.len()], cells.map(|cells| i64::from(cells == most) * share))
    }

    fn evaluate_existing_state(
        &self,
        _: &Position,
        rewards: &[i64; SIDES],
        _: SearchHandle<Setup>,
    ) -> [i64; SIDES] {
        *rewards
    }

    fn interpret_evaluation_for_player(&self, rewards: &[i64; SIDES], side: &usize) -> i64 {
        rewards[*side]
    }
}

struct Setup {
    seed: u64,
}

impl MCTS for Setup {
    type State = Position;
    type Eval = Playouts;
    type TreePolicy = UCTPolicy;
    type NodeData = ();
    type TranspositionTable = ();
    type ExtraThreadData = ();

    fn rng_seed(&self) -> Option<u64> {
        Some(self.seed)
    }
}
