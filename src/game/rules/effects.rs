//! What a move does. All of it is assumed.

use crate::game::{Context, State, Step, Territory};

/// What changes hands in a move.
#[derive(Clone, Copy)]
pub(in crate::game) enum Effect {
    /// One cell goes to a seat, from its owner if it has one.
    Cell {
        cell: usize,
        from: Option<usize>,
        to: usize,
    },
    /// All of a seat's cells go to the mover, and that seat is out.
    Conquest {
        loser: usize,
    },
    Nothing,
}

impl<T: Territory> State<T> {
    /// What a legal move would do.
    #[inline(always)]
    pub(in crate::game) fn effect(&self, step: Step) -> Effect {
        let mover = self.mover();
        match step {
            Step::Annex(cell) => Effect::Cell { cell: cell as usize, from: None, to: mover },
            Step::Attack(seat) => Effect::Conquest { loser: seat as usize },
            Step::AttackCell(cell) => match self.land.owner(cell as usize) {
                Some(loser) if self.empire(loser).capital == cell => Effect::Conquest { loser },
                from => Effect::Cell { cell: cell as usize, from, to: mover },
            },
            Step::Give(partner, cell) => {
                Effect::Cell { cell: cell as usize, from: Some(mover), to: partner.into() }
            }
            Step::Pass => Effect::Nothing,
        }
    }

    /// The seat that a legal move would put out.
    #[inline(always)]
    pub(crate) fn loser(&self, step: Step) -> Option<usize> {
        if let Effect::Conquest { loser } = self.effect(step) { Some(loser) } else { None }
    }

    /// Makes a legal move.
    #[inline(always)]
    pub(crate) fn play(&mut self, cx: Context, step: Step) {
        // Each case has its own calls, so that it is compiled without the others' tests.
        match self.effect(step) {
            Effect::Cell { cell, from: None, to } => {
                self.hand_over(cx, cell, None, to);
                self.progress = self.progress_after(cx, false, None);
            }
            Effect::Cell { cell, from, to } => {
                self.hand_over(cx, cell, from, to);
                self.progress = self.progress_after(cx, false, None);
            }
            Effect::Conquest { loser } => {
                let progress = self.progress_after(cx, false, Some(loser));
                self.conquer(cx, loser);
                self.progress = progress;
            }
            Effect::Nothing => {
                let mover = self.mover();
                self.progress = self.progress_after(cx, true, None);
                self.empires.as_mut()[mover].last_pass_run = self.progress.pass_runs;
            }
        }
    }
}
