//! A review in words: the verdict on a move, and what happens in a line.

use super::narrator::Narrator;
use crate::game::{Game, Move, Seat};
use crate::report::words::{capitalised, counted, fixed, joined, listed, numbered};
use crate::review::MoveReview;

/// Of a long line, so many moves are told from its start and from its end.
const TOLD_FIRST: usize = 5;
const TOLD_LAST: usize = 2;

pub(in crate::report) const ACCURACY: &str = "A move scores 100% if it keeps all of the mover's \
    chance, and 0% if it loses all of it, or 50 points. Accuracy is the mean, without forced moves \
    and hopeless positions.";

/// A move of a line.
pub(in crate::report) struct LineMove {
    pub before: Game,
    pub chosen: Move,
    /// `None` if the move turns up a card, which a line must not show.
    pub after: Option<Game>,
}

/// The moves of the line that was played and of the best one, from the position before them. Each
/// ends early once the mover's side is out.
pub(in crate::report) fn lines(start: &Game, judged: &MoveReview) -> [Vec<LineMove>; 2] {
    let is_in = |game: &Game| {
        game.order().iter().any(|&it| game.is_in(it) && game.side(it) == game.side(judged.seat))
    };
    let play_out = |(moves, seats): (&Vec<Move>, &Vec<Seat>)| {
        let (mut line, mut next) = (Vec::new(), Some(start.clone()));
        for (index, &chosen) in moves.iter().enumerate() {
            let Some(mut before) = next.filter(is_in) else { break };
            if let Some(&seat) = seats.get(index).filter(|&&seat| before.is_in(seat)) {
                before.skip_to(seat);
            }
            let is_known = chosen.cell().is_none_or(|cell| before.view(&[]).value(cell).is_some());
            let mut after = before.clone();
            let Ok(()) = after.play(chosen) else { break };
            next = is_known.then_some(after);
            line.push(LineMove { before, chosen, after: next.clone() });
        }
        line
    };
    [(&judged.line, &judged.line_seats), (&judged.best_line, &judged.best_line_seats)].map(play_out)
}

pub(in crate::report) fn percent(share: f64) -> String {
    fixed(100.0 * share, 0) + "%"
}

impl Narrator<'_> {
    /// What a move is worth. It does not give away the better move after a mistake.
    pub(in crate::report) fn verdict(&self, judged: &MoveReview) -> String {
        let &MoveReview { seat, played, value, best, best_value, .. } = judged;
        let outcome = |value: f64| ["a loss", "a tie", "a win"][(2.0 * value) as usize];
        let (chance, top) = (percent(value), percent(best_value));
        let aim = if judged.local { "among the nearest rivals" } else { "to win" };
        let remark = match () {
            () if judged.proven && judged.mistake => {
                format!(
                    "A proven mistake: it turns {} into {}",
                    outcome(best_value),
                    outcome(value)
                )
            }
            () if judged.proven && value == 0.0 => "It is proven that every move loses".to_owned(),
            () if judged.proven => format!("That is proven to keep {}", outcome(value)),
            () if judged.mistake => format!("A mistake: another move gives {top}"),
            () if judged.doubtful => format!(
                "Doubtful: another move seems to give {top}, but the solver could not prove it a mistake"
            ),
            () if judged.loss < 0.01 => "No better move was found".to_owned(),
            () => format!("No clear mistake, though {best} gives {top}"),
        };
        capitalised(&format!("{} {played}: {chance} {aim}. {remark}.", self.does(seat, "play")))
    }

    /// The moves of a line with the strengths that they leave, and how its first mover then stands.
    pub(in crate::report) fn line(&self, line: &[LineMove]) -> String {
        let (Some(first), Some(last)) = (line.first(), line.last()) else { return String::new() };
        let tell = |(at, each)| self.tell(each, if at == 0 { "strength " } else { "" });
        let mut told: Vec<String> = line.iter().enumerate().map(tell).collect();
        if told.len() > TOLD_FIRST + TOLD_LAST + 1 {
            let skipped = told.drain(TOLD_FIRST..told.len() - TOLD_LAST).count();
            told[TOLD_FIRST].insert_str(0, &format!("{skipped} moves later "));
        }
        let (opening, seat) = (capitalised(&told.remove(0)), first.before.view(&[]).seat());
        let replies = (!told.is_empty()).then(|| format!("Then {}.", listed(told)));
        let ending = match &last.after {
            Some(end) => self.standing(end, seat),
            None if line.len() > 1 => None,
            None => first.before.view(&[]).preview(first.chosen).ok().map(|preview| {
                format!("The risk of an attack after it is {}.", percent(preview.risk))
            }),
        };
        joined([Some(opening + "."), replies, ending].into_iter().flatten(), " ")
    }

    /// `label` says what the figure in brackets is.
    fn tell(&self, LineMove { before, chosen, after }: &LineMove, label: &str) -> String {
        let (seat, other) = (before.view(&[]).seat(), before.other_party(*chosen));
        let whom = other.map(|other| self.called(other)).unwrap_or_default();
        let left = |end: &Game| format!("({label}{})", self.strength(end.strength(seat)));
        let (verb, object) = match (*chosen, after) {
            (Move::Annex(cell), None) => ("turn", format!(" up {cell}")),
            (Move::Annex(cell), Some(end)) => ("annex", format!(" {cell} {}", left(end))),
            (Move::AttackCell(cell), Some(end)) if other.is_some_and(|other| end.is_in(other)) => {
                ("take", format!(" {cell} from {whom} {}", left(end)))
            }
            (Move::Attack(_) | Move::AttackCell(_), _) => {
                let (own, rival) = (before.strength(seat), before.strength(other.unwrap_or(seat)));
                ("conquer", format!(" {whom}{}", self.fight(own, rival)))
            }
            (Move::Give(_, cell), _) => ("give", format!(" {cell} to {whom}")),
            (Move::Pass, _) => ("pass", String::new()),
        };
        self.does(seat, verb) + &object
    }

    /// `None` if the seat is out, which the line's last move has told.
    fn standing(&self, end: &Game, seat: Seat) -> Option<String> {
        let (winners, attackers) = (end.winning_seats(), end.attackers(seat));
        let who = self.called(seat);
        let text = match (&winners[..], &attackers[..]) {
            _ if end.winners().len() > 1 => "the game ends in a tie".to_owned(),
            (&[winner], _) => self.does(winner, "win"),
            ([_, ..], _) => format!("{} win", numbered("seat", &winners)),
            _ if !end.is_in(seat) => return None,
            (_, []) => {
                let (cells, room) = (end.cells(seat) as u64, end.frontier(seat).len());
                let cells = counted(cells, "cell");
                format!("that leaves {who} safe for now, with {cells} and {room} more within reach")
            }
            (_, rivals) => {
                format!("that leaves {who} open to attack by {}", numbered("seat", rivals))
            }
        };
        Some(capitalised(&text) + ".")
    }

    /// `you annex`, `seat 2 annexes`.
    fn does(&self, seat: Seat, verb: &str) -> String {
        let ending = match () {
            () if self.called(seat) == "you" => "",
            () if verb.ends_with(['s', 'x']) => "es",
            () => "s",
        };
        format!("{} {verb}{ending}", self.called(seat))
    }
}
