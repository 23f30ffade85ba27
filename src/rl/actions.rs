//! Moves as numbers. Other seats are counted from the mover, so one policy can play any seat.

use std::fmt::Display;

use super::shape::Shape;
use crate::error::{Error, error};
use crate::game::{Step, View};

impl Shape {
    /// Each kind of move and how many actions it has, in their order.
    #[inline]
    pub(super) fn action_fields(self) -> [(&'static str, usize); 4] {
        let others = self.seats - 1;
        [
            ("annex", self.cells),
            ("attack", if self.by_border { self.cells } else { others }),
            ("give", if self.has_treaties { others * self.cells } else { 0 }),
            ("pass", 1),
        ]
    }

    #[inline]
    pub(super) fn action_count(self) -> usize {
        self.action_fields().iter().map(|(_, size)| size).sum()
    }

    /// The action of a legal step.
    #[inline(always)]
    pub(super) fn action(self, mover: usize, step: Step) -> usize {
        let [(_, annexes), (_, attacks), (_, gifts), _] = self.action_fields();
        let other = |seat: usize| self.offset(mover, seat) - 1;
        match step {
            Step::Annex(cell) => cell as usize,
            Step::Attack(seat) => annexes + other(seat as usize),
            Step::AttackCell(cell) => annexes + cell as usize,
            Step::Give(seat, cell) => {
                annexes + attacks + other(seat.into()) * self.cells + cell as usize
            }
            Step::Pass => annexes + attacks + gifts,
        }
    }

    /// The step of an action, legal or not, unless there is no such action.
    #[inline(always)]
    pub(super) fn step(self, view: &View<'_>, action: usize) -> Option<Step> {
        let [(_, annexes), (_, attacks), (_, gifts), _] = self.action_fields();
        let other = |place| self.seat_after(view.seat().index(), place + 1);
        let Some(action) = action.checked_sub(annexes) else {
            return Some(Step::Annex(action as u32));
        };
        Some(match action.checked_sub(attacks) {
            None if self.by_border => Step::AttackCell(action as u32),
            None => Step::Attack(other(action) as u32),
            Some(at) if at < gifts => {
                Step::Give(other(at / self.cells) as u16, (at % self.cells) as u32)
            }
            Some(at) => return (at == gifts).then_some(Step::Pass),
        })
    }

    /// Sets the flag of each legal action.
    #[inline(always)]
    pub(super) fn mark_legal(self, view: &View<'_>, mask: &mut [bool]) {
        let mover = view.seat().index();
        view.each_step(
            #[inline(always)]
            move |step| mask[self.action(mover, step)] = true,
        );
    }

    pub(super) fn no_such_action(self, action: impl Display) -> Error {
        error!(Setting, "there is no action {action}, only 0 to {}", self.action_count() - 1)
    }
}
