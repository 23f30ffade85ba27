//! Outcomes in words: why a game ended as it did, and what a hint or a proof promises.

use super::Narrator;
use super::commentary::percent;
use crate::agents::{Analysis, SEARCHED_SEATS};
use crate::game::{Game, Move, Seat, View};
use crate::record::Record;
use crate::report::words::{MAX_LISTED, capitalised, counted, joined, listed, seats};
use crate::rules::Winner;

impl Narrator<'_> {
    /// Why each of the `viewers` that is out fell, and what decided the game if it is over.
    ///
    /// ```
    /// let lost = r#"{"grid": ["9 19@1 1 19@2"], "moves": ["annex c1", "attack 1"]}"#;
    /// let (record, you) = (digit_kings::Record::parse(lost)?, "1".parse()?);
    /// let narrator = digit_kings::report::Narrator::new(record.deal()).name(you, "you");
    /// assert_eq!(
    ///     narrator.in_percent().outcome(&record, &[you]),
    ///     "In round 1 seat 2 conquered you with strength 56% against 11%. Playing annex c1 \
    ///      had left you open to attack, though 1 other move was safe. No rival is left."
    /// );
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn outcome(&self, record: &Record, viewers: &[Seat]) -> String {
        let (end, mut game) = (record.position(), record.deal().game());
        let (mut told, mut last_moves) = (Vec::new(), vec![None; end.seats()]);
        for (index, &chosen) in record.moves().iter().enumerate() {
            let (mover, round) = (game.view(&[]).seat(), game.round() + 1);
            let other = game.other_party(chosen).unwrap_or(mover);
            let (attacker, defender) = (game.strength(mover), game.strength(other));
            game.play_unchecked(chosen);
            last_moves[mover.index()] = Some(index);
            if !game.is_in(other) && (viewers.contains(&other) || game.is_over()) {
                let (who, whom) = (self.called(mover), self.called(other));
                let fight = self.fight(attacker, defender);
                told.push(format!("In round {round} {who} conquered {whom}{fight}."));
                told.extend(last_moves[other.index()].and_then(|at| self.exposure(record, at)));
            }
        }
        told.extend(end.is_over().then(|| self.ending(end)));
        told.extend(
            record
                .notes()
                .peeks
                .map(|peeks| format!("Undo gave away face-down cards {}.", counted(peeks, "time"))),
        );
        told.join(" ")
    }

    /// What the figure for an `adviser`'s move means, and whose play it assumes. If that move is
    /// open to attack, it also names the best that is not.
    pub fn hint(&self, view: &View<'_>, analysis: &Analysis, adviser: &str) -> String {
        let Some(best) = analysis.candidates().first() else { return String::new() };
        let meaning = match best.value.filter(|_| best.proven) {
            Some(1.0) => {
                return "Proven to win against any defence, if played on perfectly.".into();
            }
            Some(0.0) => return "Proven to lose against perfect play, but a rival may err.".into(),
            Some(_) => return "Proven to tie against perfect play.".into(),
            None if view.seats_in() > SEARCHED_SEATS => "to outlast the nearest rivals",
            None => "to win",
        };
        let chance = percent(best.value.unwrap_or(0.0));
        let safe = analysis.candidates().iter().find(|it| is_safe(view, it.action));
        let warning = match safe {
            Some(safe) if safe != best => {
                format!(" But a rival could attack at once. The best safe move is {}.", safe.action)
            }
            _ => String::new(),
        };
        format!("About {chance} {meaning}, if everybody plays like {adviser}.{warning}")
    }

    /// Who wins a duel under perfect play, from the [solver's](crate::agents::Solver::winners) answer.
    pub fn proof(&self, game: &Game, winners: Option<&[usize]>) -> String {
        match winners {
            Some(&[side]) => format!("This deal is a proven win for {}.", self.side(game, side)),
            Some(_) => "This deal is a proven tie.".into(),
            None => "This deal is too hard to prove here.".into(),
        }
    }

    /// How the move at an index left its maker open to attack, if it did.
    fn exposure(&self, record: &Record, index: usize) -> Option<String> {
        let (mut game, chosen) = (record.after_moves(index), record.moves()[index]);
        let (view, legal) = (game.view(&[]), game.legal_moves());
        let (seat, safe) = (view.seat(), legal.iter().filter(|&&it| is_safe(&view, it)).count());
        game.play_unchecked(chosen);
        let others = match safe {
            0 => "but no move was safe".to_owned(),
            1 => "though 1 other move was safe".to_owned(),
            _ => format!("though {safe} other moves were safe"),
        };
        let who = self.called(seat);
        (!game.attackers(seat).is_empty())
            .then(|| format!("Playing {chosen} had left {who} open to attack, {others}."))
    }

    /// The rule that ended a game, with the scores of the sides that are left, the winners first.
    fn ending(&self, game: &Game) -> String {
        let members = |side| seats(game).filter(move |&s| game.side(s) == side && game.is_in(s));
        let mut sides: Vec<_> =
            (0..game.sides()).filter(|&s| members(s).next().is_some()).collect();
        if sides.len() == 1 {
            return "No rival is left.".into();
        }
        let (rule, winners) = (game.rules().winner, game.winners());
        let total = |side| match rule {
            Winner::Points => members(side).map(|seat| game.points(seat)).sum::<u64>(),
            _ => members(side).map(|seat| game.cells(seat) as u64).sum(),
        };
        sides.sort_by_key(|&side| (!winners.contains(&side), std::cmp::Reverse(total(side))));
        let score = |&side: &usize| {
            let strengths = members(side).map(|seat| self.strength(game.strength(seat)));
            let score =
                if rule == Winner::Strength { listed(strengths) } else { total(side).to_string() };
            format!("{score} for {}", self.side(game, side))
        };
        let cause = match game.passes() >= game.seats_in() {
            true => "everybody passed".to_owned(),
            false => format!("round {} was the last", game.round()),
        };
        let measure = match rule {
            Winner::Cells => "cells decide",
            Winner::Points => "points decide",
            Winner::Strength => "strength decides",
        };
        let scores = joined(sides.iter().take(MAX_LISTED).map(score), ", ");
        format!("{}, so {measure}: {scores}.", capitalised(&cause))
    }

    fn side(&self, game: &Game, side: usize) -> String {
        listed(seats(game).filter(|&seat| game.side(seat) == side).map(|seat| self.called(seat)))
    }
}

/// Whether a move neither loses at once nor risks an attack.
fn is_safe(view: &View<'_>, chosen: Move) -> bool {
    view.preview(chosen).is_ok_and(|it| it.risk == 0.0 && it.share != Some(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agents::Candidate;

    fn record(keys: &str) -> Record {
        Record::parse(&format!("{{{keys}}}")).unwrap()
    }

    #[test]
    fn an_ending_names_its_rule_and_the_scores() {
        let told = |keys| {
            let record = record(keys);
            Narrator::new(record.deal()).in_percent().outcome(&record, &[])
        };
        assert_eq!(
            told(r#""grid": ["19@1 # 1 19@2"], "moves": ["pass", "annex c1", "pass", "pass"]"#),
            "Everybody passed, so cells decide: 2 for seat 2, 1 for seat 1."
        );
        assert_eq!(
            told(
                r#""grid": ["19@1 # 1 19@2"], "moves": ["pass", "annex c1"],
                "rules": {"round_limit": 1, "winner": "strength"}"#
            ),
            "Round 1 was the last, so strength decides: 56% for seat 1, 11% for seat 2."
        );
    }

    #[test]
    fn a_hint_that_is_open_to_attack_names_a_safe_move() {
        let record = record(r#""grid": ["9 19@1 1 19@2"]"#);
        let hint = |moves: [&str; 2]| {
            let rated = |text: &str| Candidate {
                value: Some(0.9),
                ..Candidate::new(text.parse().unwrap())
            };
            let analysis = Analysis::from_ranked(moves.map(rated).to_vec(), 1).unwrap();
            Narrator::new(record.deal()).hint(&record.game().view(&[]), &analysis, "mcts")
        };
        assert!(hint(["annex c1", "annex a1"]).ends_with("The best safe move is annex a1."));
        assert!(hint(["annex a1", "annex c1"]).ends_with("if everybody plays like mcts."));
    }

    #[test]
    fn percentages_keep_the_order_of_strengths() {
        let record = record(r#""grid": ["19@1 19@2"]"#);
        let narrator = Narrator::new(record.deal()).in_percent();
        let strengths =
            std::collections::BTreeSet::from_iter((0..10_000).map(crate::strength::actual));
        let shown = |it| narrator.strength(it).trim_end_matches('%').parse::<f64>().unwrap();
        assert!(strengths.into_iter().map(shown).is_sorted_by(|a, b| a < b));
    }
}
