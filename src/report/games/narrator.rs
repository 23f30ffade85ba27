//! Moves in words: what one did or would do, and the news between a player's turns.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use crate::cards::Card;
use crate::error::Result;
use crate::game::{Game, Move, Preview, Seat, View};
use crate::grid::Cell;
use crate::record::Record;
use crate::report::text_board::face;
use crate::report::words::{capitalised, counted, decimal, numbered, seats, square, with_commas};
use crate::rules::Contest;
use crate::setup::Deal;
use crate::strength::{Measure, Strength};

/// With more seats in than this, only what happens nearby is told.
const FEW_SEATS: usize = 4;
/// An empire is nearby if it has a cell within this many steps of one's own.
const NEARBY_STEPS: usize = 3;
/// The most moves that are told. Of more, the last ones are.
const MAX_TOLD: usize = 20;

/// Tells moves in sentences, for the terminal, the pages and the browser app.
///
/// The sentences are plain text, which a page must escape. They name no card that is still face down.
///
/// ```
/// use digit_kings::report::Narrator;
///
/// let record = digit_kings::Record::parse(r#"{"grid": ["19@1 1 19@2"]}"#)?;
/// let (narrator, mut game) = (Narrator::new(record.deal()).name("1".parse()?, "you"), record.game());
/// assert_eq!(
///     narrator.play(&mut game, "annex b1".parse()?)?,
///     "You annexed b1, worth 1, and grew weaker: 19 points (10/18) became 20 (2/18)."
/// );
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Narrator<'a> {
    deal: &'a Deal,
    names: BTreeMap<Seat, String>,
    is_percent: bool,
}

/// What has happened since a player last looked. It prints with a line for each move that is told.
///
/// It serialises as the list of those moves, each with its `number`, `seat` and `text`, and the
/// `squares` that changed hands, which count in reading order over the board's rectangle.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct News {
    /// The last moves nearby, oldest first.
    events: Vec<Event>,
    /// The number of moves nearby before those.
    #[serde(skip)]
    earlier: u64,
    /// The number of moves farther away, and of the empires that fell by them.
    #[serde(skip)]
    far: (u64, u64),
}

#[derive(Clone, Debug, Serialize)]
struct Event {
    number: u64,
    seat: Seat,
    text: String,
    squares: Vec<usize>,
}

impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.earlier > 0 {
            writeln!(f, "After {}:", counted(self.earlier, "earlier move"))?;
        }
        for event in &self.events {
            writeln!(f, "{}. {}", event.number, event.text)?;
        }
        let (moves, fallen) = (counted(self.far.0, "move"), counted(self.far.1, "empire"));
        match self.far {
            (0, _) => Ok(()),
            (_, 0) => writeln!(f, "Farther away: {moves}."),
            _ => writeln!(f, "Farther away: {moves}, and {fallen} fell."),
        }
    }
}

/// An empire before a move.
#[derive(Clone, Copy)]
struct Before {
    seat: Seat,
    cells: usize,
    points: u64,
    strength: Strength,
}

impl Before {
    fn of(game: &Game, seat: Seat) -> Self {
        let (cells, points, strength) = (game.cells(seat), game.points(seat), game.strength(seat));
        Self { seat, cells, points, strength }
    }
}

impl<'a> Narrator<'a> {
    /// A narrator for the games of a deal. It calls seats `seat 1`, `seat 2` and so on.
    pub fn new(deal: &'a Deal) -> Self {
        Self { deal, names: BTreeMap::new(), is_percent: false }
    }

    /// Calls a seat by a name, which may be `you`.
    pub fn name(mut self, seat: Seat, name: impl Into<String>) -> Self {
        self.names.insert(seat, name.into());
        self
    }

    /// Gives each strength as one number, such as `56%` for 10/18, so that they compare at a glance.
    pub fn in_percent(self) -> Self {
        Self { is_percent: true, ..self }
    }

    /// A strength as the sentences give it.
    pub fn strength(&self, strength: Strength) -> String {
        let (rules, percent) = (self.deal.rules(), 100.0 * strength.to_f64());
        // Totals below 1,000 give multiples of 1/54, which whole percentages keep apart.
        let is_coarse = || {
            rules.base == 10 && (54 * strength.numerator()).is_multiple_of(strength.denominator())
        };
        match rules.strength {
            _ if !self.is_percent => strength.to_string(),
            Measure::Actual if is_coarse() => format!("{percent:.0}%"),
            Measure::Actual | Measure::Leading => format!("{percent:.1}%"),
            _ if strength.denominator() == 1 => strength.to_string(),
            _ => decimal(strength, 3),
        }
    }

    /// Makes a move, and tells what it did to whom, and why it was allowed.
    ///
    /// # Errors
    /// As [`Game::play`].
    pub fn play(&self, game: &mut Game, chosen: Move) -> Result<String> {
        let mover = Before::of(game, game.view(&[]).seat());
        let other = Before::of(game, game.other_party(chosen).unwrap_or(mover.seat));
        let had_choice = chosen == Move::Pass && game.legal_moves().iter().any(is_capture);
        game.play(chosen)?;

        let (who, whom) = (capitalised(&self.called(mover.seat)), self.called(other.seat));
        let (change, card) = (self.change(mover, game), |cell| self.card(game, cell));
        let attack =
            || format!("{who} attacked {whom}{}", self.fight(mover.strength, other.strength));
        let (cells, points) = (counted(other.cells as u64, "cell"), counted(other.points, "point"));
        let spoils = format!("the whole empire ({cells}, {points}). {who} {change}.");
        Ok(match chosen {
            Move::Annex(cell) => format!("{who} annexed {}, and {change}.", card(cell)),
            Move::Attack(_) => format!("{}, and took {spoils}", attack()),
            Move::AttackCell(cell) if !game.is_in(other.seat) => {
                format!("{}, and took the capital {cell} and with it {spoils}", attack())
            }
            Move::AttackCell(cell) | Move::Give(_, cell) => {
                let deed = match chosen {
                    Move::Give(..) => format!("{who} gave {}, to {whom} by treaty", card(cell)),
                    _ => format!("{}, and took {}", attack(), card(cell)),
                };
                format!(
                    "{deed}. {who} {change}. {} {}.",
                    capitalised(&whom),
                    self.change(other, game)
                )
            }
            Move::Pass if had_choice => format!("{who} passed."),
            Move::Pass => format!("{who} passed, with nothing to annex or attack."),
        })
    }

    /// What a legal move would do to the mover, as in `weaker; open to attack by seat 2`. For a
    /// face-down card it counts the unseen cards that would help and harm.
    pub fn preview(&self, view: &View<'_>, chosen: Move) -> String {
        view.preview(chosen).map_or_else(|error| error.to_string(), |seen| effect(view, &seen))
    }

    /// What the players of the seats `viewers` are told of a record's moves after the first `skipped`.
    ///
    /// While more than four seats are in, a move is told only if it is by or against an empire that
    /// comes within three steps of theirs, and the others are counted. Without viewers all are near.
    pub fn news(&self, record: &Record, skipped: usize, viewers: &[Seat]) -> News {
        let (mut game, mut news) = (record.after_moves(skipped), News::default());
        let near: BTreeSet<Seat> = match game.seats_in() > FEW_SEATS && !viewers.is_empty() {
            true => nearby(&game, viewers).chain(nearby(record.position(), viewers)).collect(),
            false => seats(&game).collect(),
        };
        for &chosen in record.moves().iter().skip(skipped) {
            let (seat, other) = (game.view(&[]).seat(), game.other_party(chosen));
            if near.contains(&seat) || other.is_some_and(|other| near.contains(&other)) {
                let cells = game.cells_moved_by(chosen).into_iter();
                let squares = cells.map(|cell| square(self.deal, cell)).collect();
                let Ok(text) = self.play(&mut game, chosen) else { break };
                news.events.push(Event { number: game.moves_played(), seat, text, squares });
            } else if game.play(chosen).is_ok() {
                news.far.0 += 1;
                news.far.1 += u64::from(other.is_some_and(|other| !game.is_in(other)));
            }
        }
        news.earlier = news.events.drain(..news.events.len().saturating_sub(MAX_TOLD)).len() as u64;
        news
    }

    pub(super) fn called(&self, seat: Seat) -> String {
        self.names.get(&seat).cloned().unwrap_or_else(|| format!("seat {seat}"))
    }

    /// `grew weaker: 19 points (10/18) became 20 (2/18)`.
    fn change(&self, before: Before, after: &Game) -> String {
        let (points, strength) = (after.points(before.seat), after.strength(before.seat));
        let verb = match strength.cmp(&before.strength) {
            Ordering::Greater => "grew stronger",
            Ordering::Less => "grew weaker",
            Ordering::Equal => "stayed as strong",
        };
        let old =
            format!("{} ({})", counted(before.points, "point"), self.strength(before.strength));
        match points == before.points {
            true => format!("stayed at {old}"),
            false => format!(
                "{verb}: {old} became {} ({})",
                with_commas(points),
                self.strength(strength)
            ),
        }
    }

    /// Why the attacker won, after a space.
    pub(super) fn fight(&self, attacker: Strength, defender: Strength) -> String {
        let reason = match self.deal.rules().contest {
            _ if attacker == defender => " (the attacker wins a tie)",
            Contest::Weakness => " (the weaker wins)",
            Contest::Strength => "",
        };
        let (attacker, defender) = (self.strength(attacker), self.strength(defender));
        format!(" with strength {attacker} against {defender}{reason}")
    }

    /// `b1, the Q♠ worth 15`, or without playing cards `b1, worth 15`.
    fn card(&self, game: &Game, cell: Cell) -> String {
        let name = match self.deal.card(cell) {
            Some(card @ Card::Suited(..)) => format!("the {} ", face(card)),
            Some(Card::Joker(_)) => "a joker ".to_owned(),
            _ => String::new(),
        };
        format!("{cell}, {name}worth {}", game.value(cell).unwrap_or_default())
    }
}

/// What a move would do to the mover, in words.
pub(super) fn effect(view: &View<'_>, preview: &Preview) -> String {
    let (points, now) = (view.points(view.seat()), view.strength(view.seat()));
    let Some(strength) = preview.strength else {
        let unseen = view.unseen();
        let after = |&card: &u16| view.rules().strength_of(points + u64::from(card));
        let count = |way| unseen.iter().filter_map(after).filter(|s| s.cmp(&now) == way).count();
        let (all, stronger, weaker) =
            (unseen.len(), count(Ordering::Greater), count(Ordering::Less));
        let risk = match (preview.risk * all as f64).round() {
            0.0 => String::new(),
            cards => format!("; {cards} risk attack"),
        };
        return format!("of {all} unseen, {stronger} make it stronger and {weaker} weaker{risk}");
    };
    let change = match strength.cmp(&now) {
        Ordering::Greater => "stronger",
        Ordering::Less => "weaker",
        Ordering::Equal => "no change",
    };
    match (preview.share, &preview.attackers[..]) {
        (Some(1.0), _) => format!("{change}; wins the game"),
        (Some(0.0), _) => format!("{change}; loses the game"),
        (Some(_), _) => format!("{change}; ends the game in a tie"),
        (None, []) => change.to_owned(),
        (None, rivals) => format!("{change}; open to attack by {}", numbered("seat", rivals)),
    }
}

/// The owners of the cells near those of some seats, themselves included.
pub(super) fn nearby(game: &Game, own: &[Seat]) -> impl Iterator<Item = Seat> {
    let is_own = |&cell: &Cell| game.owner(cell).is_some_and(|seat| own.contains(&seat));
    let mut cells: BTreeSet<Cell> = game.board().cells().iter().copied().filter(is_own).collect();
    for _ in 0..NEARBY_STEPS {
        let around: Vec<Cell> =
            cells.iter().flat_map(|&cell| game.board().neighbours(cell)).collect();
        cells.extend(around);
    }
    cells.into_iter().filter_map(|cell| game.owner(cell))
}

fn is_capture(chosen: &Move) -> bool {
    matches!(chosen, Move::Annex(_) | Move::Attack(_) | Move::AttackCell(_))
}
