//! Warnings about layouts that are legal, but probably not what was meant.

use super::tableau::{Tableau, seats_by_index};
use super::{Layout, LayoutKind};
use crate::cards::{Card, Rank};
use crate::error::{Result, bail};
use crate::grid::{Board, Cell};
use crate::rules::{Contest, Rules, Values};
use crate::strength::Measure;

/// The most capitals that are named one by one.
const LISTED_CAPITALS: usize = 5;

impl Layout {
    /// Warnings to show before playing the layout under these rules: a game that is over, enclosed
    /// capitals, cells out of reach, and settings that have no effect.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.position().is_some_and(|deal| deal.position().is_over()) {
            warnings.push("the game is over, so no move is left to make".to_owned());
        }
        let (top, left) = self.margins;
        let name = |cell: Cell| Cell::new(cell.row() + top, cell.column() + left);
        if let (Some(board), Some(capitals)) = (self.board(), self.capitals(rules)) {
            let with_corners = (rules.neighbours == 8).then(|| board.with_corners());
            let board = with_corners.as_ref().unwrap_or(board);
            warnings.extend(enclosed(board, &capitals, name));
            warnings.extend(out_of_reach(board, &capitals, name));
        }
        let idle = self.settings_without_effect(rules).into_iter();
        for (key, reason) in idle.filter(|(key, _)| !self.is_refused(key, rules)) {
            warnings.push(format!("{key} has no effect: {reason}"));
        }
        warnings.iter().map(|warning| format!("{}: {warning}", self.name())).collect()
    }

    /// Refuses a setting that asks a record or a map for another deal than the one that it holds.
    pub(super) fn check_fixed_deal(&self, rules: &Rules) -> Result<()> {
        if self.is_dealt(rules) {
            return Ok(());
        }
        for (key, reason) in self.settings_without_effect(rules) {
            if self.is_refused(key, rules) {
                bail!(Setup, setting = key, "{key} cannot be changed: {reason}");
            }
        }
        Ok(())
    }

    /// Whether a setting without effect is an error, rather than worth a warning.
    fn is_refused(&self, key: &str, rules: &Rules) -> bool {
        !self.is_dealt(rules) && ["placement", "values", "deck", "seats", "capitals"].contains(&key)
    }

    /// The changed settings that cannot affect the layout, each with the reason.
    fn settings_without_effect(&self, rules: &Rules) -> Vec<(&'static str, &'static str)> {
        let own = self.rules().settings();
        let changes = rules.changes().into_iter().filter(|change| !own.contains(change));
        changes.filter_map(|(key, _)| Some((key, self.why_no_effect(key, rules)?))).collect()
    }

    /// Why a setting cannot affect this layout, if it cannot.
    fn why_no_effect(&self, key: &str, rules: &Rules) -> Option<&'static str> {
        let face = match key {
            "ace" => Some(Rank::ACE),
            "jack" => Some(Rank::JACK),
            "queen" => Some(Rank::QUEEN),
            "king" => Some(Rank::KING),
            _ => None,
        };
        if face.is_some() || key == "joker" {
            return (!self.has_card(face, rules)).then_some("no such card is in play");
        }
        match (key, self.kind()) {
            ("suit_order", LayoutKind::Settlement { .. }) => None,
            ("suit_order", _) => Some("only settlement lays cards by suit"),
            ("width" | "height" | "land" | "players", LayoutKind::Empires) => None,
            ("width" | "height" | "land" | "players", _) => {
                Some("only the layout empires generates a map")
            }
            ("placement" | "values" | "deck" | "seats" | "capitals", LayoutKind::Position(_)) => {
                Some("a record is dealt already; deal a new one from its layout")
            }
            ("placement", LayoutKind::Settlement { .. } | LayoutKind::Empires) => {
                Some("its capitals always fall at random")
            }
            ("placement", _) if !self.is_dealt(rules) => {
                Some("a map keeps its own values and capitals unless values = uniform")
            }
            ("base", _) if matches!(rules.strength, Measure::Table(_) | Measure::Function(_)) => {
                Some("only the strength formulas use it")
            }
            ("values", LayoutKind::Empires) => Some("its values are always uniform"),
            ("values", _) if rules.deck.is_some() => Some("the deck is dealt instead"),
            _ => None,
        }
    }

    /// Whether a card of this rank is in play, or with `None` a joker.
    fn has_card(&self, rank: Option<Rank>, rules: &Rules) -> bool {
        let matches = |card: &Card| match *card {
            Card::Suited(held, _) => rank == Some(held),
            Card::Joker(_) => rank.is_none(),
            Card::Number(_) => false,
        };
        let is_capital = |tableau: &Tableau| {
            let mut capitals = self.seats_in_force(rules).into_iter();
            capitals
                .any(|cell| tableau.board.index(cell).is_some_and(|at| matches(&tableau.cards[at])))
        };
        match self.tableau() {
            Some(tableau) if !self.is_dealt(rules) => tableau.cards.iter().any(matches),
            Some(tableau) if is_capital(tableau) => true,
            Some(_) if rules.deck.is_some() => false,
            _ if rules.deck.is_some() => {
                rank == (rules.contest == Contest::Strength).then_some(Rank::KING)
            }
            _ => !self.is_empires() && rules.values != Values::Uniform,
        }
    }
}

/// A warning for each capital that has no neutral neighbour.
fn enclosed(board: &Board, capitals: &[Cell], name: impl Fn(Cell) -> Cell) -> Vec<String> {
    let seats = seats_by_index(board, capitals);
    let warning = |(number, &capital): (usize, &Cell)| {
        let near = board.near(board.index(capital)?);
        let by = if near.is_empty() { "has no neighbour" } else { "borders only other capitals" };
        let is_enclosed = near.iter().all(|&index| seats[index as usize].is_some());
        let cell = name(capital);
        is_enclosed.then(|| format!("{cell}: the capital of seat {number} is enclosed: it {by}"))
    };
    (1..).zip(capitals).filter_map(warning).take(LISTED_CAPITALS).collect()
}

/// A warning if some cells are joined to no capital.
fn out_of_reach(board: &Board, capitals: &[Cell], name: impl Fn(Cell) -> Cell) -> Option<String> {
    let mut reached = vec![false; board.cells().len()];
    let mut frontier: Vec<usize> = capitals.iter().filter_map(|&cell| board.index(cell)).collect();
    while let Some(index) = frontier.pop() {
        if !std::mem::replace(&mut reached[index], true) {
            frontier.extend(board.near(index).iter().map(|&next| next as usize));
        }
    }
    let first = name(board.cells()[reached.iter().position(|reached| !reached)?]);
    let count = reached.iter().filter(|reached| !**reached).count();
    let cells =
        if count == 1 { format!("{first}") } else { format!("{count} cells, from {first}") };
    (!capitals.is_empty()).then(|| format!("no empire can ever reach {cells}"))
}
