//! Turning a study's players into agents, with its deadlines and its rule on bots.

use super::Study;
use super::player::Player;
use crate::agents::{AgentFactory, Spec};
use crate::error::{Result, bail, error};
use crate::experiment::entrant::SharedFactory;
use crate::text;

impl Study {
    /// Supplies the next of the [`StudyObjects::agents`](super::StudyObjects::agents).
    pub(crate) fn own_agent(mut self, agent: impl AgentFactory + 'static) -> Self {
        self.own_agents.push(SharedFactory::new(agent));
        self
    }

    /// The agent with this study's deadline. A bot is refused unless bots are allowed.
    pub(super) fn admit(&self, player: &Player) -> Result<SharedFactory> {
        let agent = match player {
            Player::Spec(spec) => spec,
            Player::Own(index, name) => {
                let missing = || error!(Setting, "the agent {} is missing", text::quoted(name));
                return self.own_agents.get(*index).cloned().ok_or_else(missing);
            }
        };
        if !self.allows_bots && agent.is_bot() {
            let agent = text::quoted(&agent.spec());
            bail!(Setting, "the agent {agent} runs a program; if you trust it, use --allow-bots");
        }
        let agent = self.move_timeout.into_iter().fold(agent.clone(), Spec::move_timeout);
        Ok(SharedFactory::new(self.start_timeout.into_iter().fold(agent, Spec::start_timeout)))
    }

    pub(super) fn is_reproducible(&self, player: &Player) -> Result<bool> {
        match player {
            Player::Spec(spec) => Ok(spec.is_reproducible()),
            Player::Own(..) => Ok(self.admit(player)?.entrant()?.reproducible),
        }
    }
}
