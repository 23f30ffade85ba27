//! The agents of a study: specs from its file, and objects of the program that made it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::agents::Spec;
use crate::error::Result;
use crate::setup::Layout;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Player {
    Spec(Spec),
    /// The agent at this index of `Study::own_agents`, and what its rows call it.
    Own(usize, String),
}

/// What the text of a study cannot say, if a program wrote it. The text has `<agent 0>` or
/// `<layout 0>` for the first of each, and so on.
#[derive(Debug, Default)]
pub struct StudyObjects {
    /// What rows call each agent.
    pub agents: Vec<String>,
    /// Layouts that may be in no file.
    pub layouts: Vec<Layout>,
}

impl StudyObjects {
    /// The agents that an item of `agents` or `rivals` stands for.
    pub(super) fn players(&self, word: &str) -> Result<Vec<Player>> {
        match find("agent", word, &self.agents) {
            Some((index, name)) => Ok(vec![Player::Own(index, name.clone())]),
            None => Ok(Spec::sweep(word)?.into_iter().map(Player::Spec).collect()),
        }
    }

    pub(super) fn layout(&self, word: &str) -> Option<&Layout> {
        find("layout", word, &self.layouts).map(|(_, layout)| layout)
    }
}

fn find<'a, T>(kind: &str, word: &str, objects: &'a [T]) -> Option<(usize, &'a T)> {
    objects.iter().enumerate().find(|(index, _)| word == format!("<{kind} {index}>"))
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec(spec) => spec.fmt(f),
            Self::Own(_, name) => name.fmt(f),
        }
    }
}
