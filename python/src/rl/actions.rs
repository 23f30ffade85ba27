//! Moves as numbers. Other seats are counted from the mover, so one policy can play any seat.

use digit_kings::{Move, View};

use super::shape::Shape;

impl Shape {
    /// Each kind of move and how many actions it has, in their order.
    #[inline]
    pub fn action_fields(self) -> [(&'static str, usize); 4] {
        let others = self.seats - 1;
        [
            ("annex", self.cells),
            ("attack", if self.by_border { self.cells } else { others }),
            ("give", if self.has_treaties { others * self.cells } else { 0 }),
            ("pass", 1),
        ]
    }

    #[inline]
    pub fn action_count(self) -> usize {
        self.action_fields().iter().map(|(_, size)| size).sum()
    }

    /// The action of a legal move.
    #[inline(always)]
    pub fn action(self, view: &View<'_>, chosen: Move) -> usize {
        let [(_, annexes), (_, attacks), (_, gifts), _] = self.action_fields();
        let place = |cell| view.board().index(cell).unwrap_or_default();
        let other = |seat| self.steps(view.seat(), seat) - 1;
        match chosen {
            Move::Annex(cell) => place(cell),
            Move::Attack(seat) => annexes + other(seat),
            Move::AttackCell(cell) => annexes + place(cell),
            Move::Give(seat, cell) => annexes + attacks + other(seat) * self.cells + place(cell),
            _ => annexes + attacks + gifts,
        }
    }

    /// The move of an action, legal or not, unless there is no such action.
    #[inline]
    pub fn chosen(self, view: &View<'_>, action: i64) -> Option<Move> {
        let [(_, annexes), (_, attacks), (_, gifts), _] = self.action_fields();
        let (cells, other) = (view.board().cells(), |place| self.after(view.seat(), place + 1));
        let action = usize::try_from(action).ok()?;
        let Some(action) = action.checked_sub(annexes) else {
            return Some(Move::Annex(cells[action]));
        };
        Some(match action.checked_sub(attacks) {
            None if self.by_border => Move::AttackCell(cells[action]),
            None => Move::Attack(other(action)),
            Some(at) if at < gifts => Move::Give(other(at / self.cells), cells[at % self.cells]),
            Some(at) => return (at == gifts).then_some(Move::Pass),
        })
    }

    /// Appends a flag for each action: whether it is legal.
    #[inline]
    pub fn write_mask(self, view: &View<'_>, masks: &mut Vec<bool>) {
        let start = masks.len();
        masks.resize(start + self.action_count(), false);
        let mask = &mut masks[start..];
        view.each_legal_move(
            #[inline(always)]
            |chosen| mask[self.action(view, chosen)] = true,
        );
    }

    pub fn no_such_action(self, action: i64) -> String {
        format!("there is no action {action}, only 0 to {}", self.action_count() - 1)
    }
}
