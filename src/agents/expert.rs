//! The agent `expert`: a small tree search guided by a network that was trained by self-play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::agent::BuiltIn;
use super::analysis::Appraise;
use super::network::Network;
use super::options::{self, Budget};
use super::puct::{Puct, Tuning};
use super::{Agent, Analysis};
use crate::error::{Result, bail};
use crate::game::{Move, View};
use crate::rng::Rng;

/// It rises with any change to the moves.
const VERSION: u64 = 2;

/// The fast skilled player. It has no model of any rival, and prefers no direction on the board.
///
/// Its [spec](Agent::spec) states its version, so one spec never stands for two ways of playing.
///
/// ```
/// use digit_kings::Agent;
/// use digit_kings::agents::Expert;
///
/// assert_eq!(Expert::new().sims(200).spec(), "expert:version=2,sims=200");
/// ```
#[derive(Clone, Debug)]
pub struct Expert {
    budget: Budget,
    /// A user's own network and its file.
    net: Option<(Arc<Network>, PathBuf)>,
}

impl Expert {
    /// The built-in network, with 10 simulations a move.
    pub fn new() -> Self {
        Self { budget: Budget::Sims(10), net: None }
    }

    /// Runs about this many simulations a move, from 1 to a billion. Hard positions get up to ten
    /// times as many, and easy ones fewer.
    #[must_use]
    pub fn sims(self, sims: u64) -> Self {
        Self { budget: Budget::sims(sims), ..self }
    }

    /// Plays with the network in a file that `kings train` wrote. The spec then names the weights
    /// by their hash.
    ///
    /// # Errors
    /// If the file cannot be read, is not a network, or is damaged.
    pub fn net(self, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Ok(self.with_network(Network::read(path)?, path))
    }

    pub(super) fn with_network(self, network: Network, path: &Path) -> Self {
        Self { net: Some((Arc::new(network), path.to_owned())), ..self }
    }

    fn puct(&self) -> Puct<'_> {
        let network = self.net.as_ref().map_or(Network::built_in(), |(network, _)| network);
        Puct { network, budget: self.budget, tuning: Tuning::PLAY, custom: None }
    }

    /// The spec, in which `net` gives the text that stands for a user's own network.
    fn spec_with(&self, net: impl Fn(&Network, &Path) -> String) -> String {
        let net = self.net.as_ref().map(|(network, path)| format!(",net={}", net(network, path)));
        format!("expert:version={VERSION},{}{}", self.budget, net.unwrap_or_default())
    }
}

impl Default for Expert {
    fn default() -> Self {
        Self::new()
    }
}

impl Agent for Expert {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        self.puct().choose(view, rng)
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        self.puct().analyse(view, rng)
    }

    fn reset(&mut self) -> bool {
        true
    }

    fn spec(&self) -> String {
        self.spec_with(|network, _| network.hash())
    }

    fn is_reproducible(&self) -> bool {
        self.budget.is_reproducible()
    }

    fn prefers_no_direction(&self) -> bool {
        true
    }

    fn is_lightweight(&self) -> bool {
        true
    }
}

impl BuiltIn for Expert {
    fn parse(text: &str) -> Result<Self> {
        let mut agent = Self::new();
        options::parse("expert", text, "sims ms net version", |key, value| {
            match key {
                "net" if is_hash(value) && !Path::new(value).exists() => {
                    bail!(
                        Read,
                        "{value} is the hash of a network; give the file that has that hash"
                    )
                }
                "net" => agent = agent.clone().net(value)?,
                "version" => options::check_version(value, VERSION)?,
                _ => agent.budget = options::budget(key, value)?,
            }
            Ok(())
        })?;
        Ok(agent)
    }

    fn appraiser(&self) -> Option<Box<dyn Appraise + '_>> {
        Some(Box::new(self.puct()))
    }

    fn typed_spec(&self) -> String {
        self.spec_with(|_, path| path.display().to_string())
    }
}

fn is_hash(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
