//! The evaluator of `mcts` with options, and of `exploit`: playouts, a user's functions, and a model
//! of the rivals.

use std::fmt;
use std::sync::Arc;

use super::evaluator::{Evaluation, Evaluator, Searchable, network_output};
use super::tree::{Edge, PolicyInput};
use crate::agents::agent::{Agent, BuiltIn};
use crate::agents::local_game::{Deck, LocalGame, SEATS, Shares};
use crate::agents::network::Network;
use crate::agents::network::features::Encoder;
use crate::error::{Error, Result, bail, error};
use crate::game::{Game, Move, Policy, State, Step, View, on_state};
use crate::rng::Rng;
use crate::rules::Cards;
use crate::stop;

/// About the error that the network expects in an open game. It is assumed of every other evaluator.
const USUAL_ERROR: f32 = 1.0 / 7.0;

/// What replaces the network's values or priors in `mcts`, or the rivals' moves in `exploit`.
#[derive(Clone, Debug)]
pub(crate) struct CustomLeaves {
    pub values: Values,
    /// Whether the network gives the priors. If not, they are equal.
    pub priors: bool,
    pub playout: Playout,
    /// The most moves in a playout.
    pub horizon: u64,
    /// The weight of a playout's outcome in a leaf's shares. The rest is the leaf's own values.
    pub blend: f32,
    /// The agent that every rival is taken to be.
    pub model: Option<Arc<dyn BuiltIn>>,
}

/// Where the values of a position come from.
#[derive(Clone, Debug)]
pub(crate) enum Values {
    Network,
    /// Each side's fraction of the owned cells.
    Cells,
    User(UserFn<ValueFn>),
}

/// Who makes the moves of a playout.
#[derive(Clone, Debug)]
pub(crate) enum Playout {
    None,
    BuiltIn(Policy),
    User(UserFn<PlayoutFn>),
}

type ValueFn = Arc<dyn Fn(&View<'_>, usize) -> f64 + Send + Sync>;
type PlayoutFn = Arc<dyn Fn(&View<'_>, &mut Rng) -> Move + Send + Sync>;

/// A user's function, with the name that results call it by.
#[derive(Clone)]
pub(crate) struct UserFn<F> {
    pub name: String,
    pub call: F,
}

impl<F> fmt::Debug for UserFn<F> {
    /// The brackets keep a spec with this name from being parsed as a built-in option.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", self.name)
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Network => f.write_str("network"),
            Self::Cells => f.write_str("cells"),
            Self::User(evaluator) => write!(f, "{evaluator:?}"),
        }
    }
}

impl fmt::Display for Playout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::BuiltIn(Policy::Greedy) => f.write_str("greedy"),
            Self::BuiltIn(Policy::Random) => f.write_str("random"),
            Self::User(policy) => write!(f, "{policy:?}"),
        }
    }
}

impl CustomLeaves {
    /// Nothing is replaced.
    pub(crate) const NETWORK: Self = Self {
        values: Values::Network,
        priors: true,
        playout: Playout::None,
        horizon: 60,
        blend: 1.0,
        model: None,
    };

    /// Whether a leaf's shares are the network's, so that the network also knows their error.
    pub(crate) fn has_network_shares(&self) -> bool {
        matches!((&self.values, &self.playout), (Values::Network, Playout::None))
    }
}

/// Judges positions as [`CustomLeaves`] say.
pub(super) struct CustomEvaluator<'a> {
    leaves: &'a CustomLeaves,
    network: &'a Network,
    /// A copy of the leaf, on which a playout moves and of which a user's function gets a view.
    game: Game,
    /// The face-down cards at the end of a playout.
    deck: Deck,
    model: Option<Box<dyn Agent>>,
}

impl<'a> CustomEvaluator<'a> {
    pub(super) fn new(leaves: &'a CustomLeaves, network: &'a Network, root: &Game) -> Result<Self> {
        let model = leaves.model.as_ref().map(|model| model.spawn()).transpose()?;
        Ok(Self { leaves, network, game: root.clone(), deck: Deck::default(), model })
    }

    /// Copies a position to `self.game`, with the face-down cards of `deck` in a random order.
    fn load<T: Searchable>(&mut self, state: &State<T>, deck: &Deck, rng: &mut Rng) {
        let is_hidden = self.game.rules().cards == Cards::Hidden;
        let copy = T::state_in(&mut self.game).expect("a search keeps to the store of its root");
        copy.clone_from(state);
        if is_hidden {
            let cards = state.land.neutral().zip(deck.values());
            cards.for_each(|(at, card)| copy.land.revalue(at, card));
            copy.reshuffle(rng);
        }
    }

    /// The shares of the leaf in `self.game`: its values, a playout's outcome, or a blend.
    fn shares(&mut self, encoder: &Encoder<'_>, rng: &mut Rng) -> Result<Shares> {
        let CustomLeaves { playout, blend, .. } = self.leaves;
        if matches!(playout, Playout::None) {
            return self.values(encoder);
        }
        let before = if *blend < 1.0 { self.values(encoder)? } else { [0.0; SEATS] };
        let after = match self.play_out(encoder.local, rng)? {
            Some(outcome) => outcome,
            None => self.values(encoder)?,
        };
        Ok(std::array::from_fn(|slot| before[slot] + blend * (after[slot] - before[slot])))
    }

    /// Plays on up to the horizon. Returns the shares if the local game ends.
    fn play_out(&mut self, local: LocalGame, rng: &mut Rng) -> Result<Option<Shares>> {
        for _ in 0..self.leaves.horizon {
            stop::check()?;
            let view = self.game.view(&[]);
            let chosen = match &self.leaves.playout {
                Playout::None => None,
                Playout::BuiltIn(policy) => view.policy_move(*policy, rng.word()),
                Playout::User(policy) => Some((policy.call)(&view, rng)),
            };
            let Some(chosen) = chosen else { break };
            let broken = |reason| error!(Agent, "the playout policy broke the rules: {reason}");
            let step = self.game.check(chosen).map_err(broken)?;
            let outcome = on_state!(&mut self.game, |state, cx| local.play(cx, state, step));
            if outcome.is_some() {
                return Ok(outcome);
            }
        }
        Ok(None)
    }

    /// The values of the position in `self.game`.
    fn values(&mut self, encoder: &Encoder<'_>) -> Result<Shares> {
        let (sides, mut values) = (encoder.local.sides(encoder.cx), [0.0; SEATS]);
        match &self.leaves.values {
            Values::Network => on_state!(&self.game, |state, cx| {
                self.deck.fill_from(cx, state);
                values = by_network(self.network, encoder, state, &self.deck).shares;
            }),
            Values::Cells => {
                let cells = |side| on_state!(&self.game, |state, cx| state.side_cells(cx, side));
                let all: u32 = sides.clone().map(|(_, side)| cells(side)).sum();
                sides.for_each(|(slot, side)| values[slot] = cells(side) as f32 / all as f32);
            }
            Values::User(evaluator) => {
                for (slot, side) in sides {
                    let value = (evaluator.call)(&self.game.view(&[]), side);
                    if !(0.0..=1.0).contains(&value) {
                        bail!(Agent, "the evaluator gave {value}, which is not from 0 to 1");
                    }
                    values[slot] = value as f32;
                }
            }
        }
        Ok(values)
    }
}

impl Evaluator for CustomEvaluator<'_> {
    type Error = Error;

    fn evaluate<T: Searchable>(
        &mut self,
        encoder: &Encoder<'_>,
        state: &State<T>,
        deck: &Deck,
        rng: &mut Rng,
    ) -> Result<Evaluation> {
        if self.leaves.has_network_shares() {
            return Ok(by_network(self.network, encoder, state, deck));
        }
        self.load(state, deck, rng);
        let policy = match self.leaves.priors {
            true => by_network(self.network, encoder, state, deck).policy,
            false => PolicyInput::default(),
        };
        Ok(Evaluation { shares: self.shares(encoder, rng)?, error: USUAL_ERROR, policy })
    }

    #[inline(never)]
    fn logits<T: Searchable>(
        &mut self,
        encoder: &Encoder<'_>,
        state: &State<T>,
        policy: &PolicyInput,
        edges: &mut [Edge],
    ) {
        if self.leaves.priors {
            policy.write_logits(self.network, encoder, state, edges);
        }
    }

    fn models_rivals(&self) -> bool {
        self.model.is_some()
    }

    fn predict<T: Searchable>(
        &mut self,
        state: &State<T>,
        deck: &Deck,
        rng: &mut Rng,
    ) -> Result<Option<Step>> {
        self.load(state, deck, rng);
        let Some(model) = &mut self.model else { return Ok(None) };
        self.game.check(model.choose(&self.game.view(&[]), rng)?).map(Some)
    }
}

/// Not inlined, since the features' code is long and this has several callers.
#[inline(never)]
fn by_network<T: Searchable>(
    network: &Network,
    encoder: &Encoder<'_>,
    state: &State<T>,
    deck: &Deck,
) -> Evaluation {
    Evaluation::of(encoder, network_output(network, encoder, state, deck))
}
