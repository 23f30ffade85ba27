//! What a seat sees, and its form as plain text.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{
    CellSet, Empire, Game, IllegalMove, Move, Policy, Seat, State, Step, Territory, on_cpu,
    on_state,
};
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Cards, Rules};
use crate::strength::Strength;

/// A position as its players see it. Nothing here depends on where a face-down card lies.
///
/// To look ahead, play on a [sample](View::sample).
///
/// ```
/// let record = r#"{"rules": {"cards": "hidden"}, "grid": ["19@1 7 4 19@2"]}"#;
/// let game = digit_kings::Record::parse(record)?.game();
/// let view = game.view(&[]);
/// assert_eq!(view.value("b1".parse()?), None);
/// assert_eq!(view.unseen(), [4, 7]);
/// assert_eq!(view.legal_moves(), game.legal_moves());
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct View<'a> {
    // Private even to the crate, so that no built-in agent can peek either.
    game: &'a Game,
    history: &'a [Move],
}

macro_rules! delegate_to_game {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        #[doc = concat!("As [`Game::", stringify!($name), "`].")]
        #[inline]
        pub fn $name(&self $(, $argument: $type)*) -> $answer {
            self.game.$name($($argument),*)
        }
    )*};
}

impl Game {
    /// What the players see, after the moves of `history`.
    #[inline]
    pub fn view<'a>(&'a self, history: &'a [Move]) -> View<'a> {
        View { game: self, history }
    }
}

impl<'a> View<'a> {
    delegate_to_game! {
        rules() -> &'a Rules;
        board() -> &'a Board;
        seats() -> usize;
        seats_in() -> usize;
        sides() -> usize;
        side(seat: Seat) -> usize;
        order() -> &'a [Seat];
        to_move() -> Option<Seat>;
        is_over() -> bool;
        moves_played() -> u64;
        round() -> u64;
        passes() -> usize;
        legal_moves() -> Vec<Move>;
        each_legal_move(visit: impl FnMut(Move)) -> ();
        is_legal(chosen: Move) -> bool;
        why_illegal(chosen: Move) -> Option<IllegalMove>;
        is_in(seat: Seat) -> bool;
        cells(seat: Seat) -> usize;
        empire(seat: Seat) -> CellSet<'a>;
        frontier(seat: Seat) -> CellSet<'a>;
        borders(seat: Seat, other: Seat) -> bool;
        points(seat: Seat) -> u64;
        strength(seat: Seat) -> Strength;
        beats(seat: Seat, other: Seat) -> bool;
        capital(seat: Seat) -> Option<Cell>;
        owner(cell: Cell) -> Option<Seat>;
        shares() -> Option<Vec<f64>>;
    }

    /// The seat that is asked for a move. Once the game is over, the one that would be next.
    #[inline]
    pub fn seat(&self) -> Seat {
        Seat::at(on_state!(&self.game, |state, _| state.mover()))
    }

    /// The moves so far.
    #[inline]
    pub fn history(&self) -> &'a [Move] {
        self.history
    }

    /// As [`Game::key`], for what is seen: it covers which cards lie face down, but not where each
    /// lies. Equal views have the same key. Where all cards lie face up, it is the position's key.
    #[inline]
    pub fn key(&self) -> u64 {
        if self.is_hidden() { self.game.key_of(true) } else { self.game.key() }
    }

    /// A cell's value, unless its card lies face down.
    #[inline]
    pub fn value(&self, cell: Cell) -> Option<u16> {
        self.game.value(cell).filter(|_| !self.is_hidden() || self.owner(cell).is_some())
    }

    /// The values of the face-down cards, from the lowest.
    pub fn unseen(&self) -> Vec<u16> {
        let mut values = Vec::new();
        if self.is_hidden() {
            values.reserve(self.board().cells().len());
            on_state!(&self.game, |state, _| for (value, cards) in state.land.unseen() {
                values.extend(std::iter::repeat_n(value as u16, cards as usize));
            });
        }
        values.sort_unstable();
        values
    }

    /// A position that agrees with all that is seen, with the face-down cards shuffled. Where all
    /// cards lie face up, it is the position itself.
    ///
    /// ```
    /// let record = r#"{"rules": {"cards": "hidden"}, "grid": ["19@1 7 4 19@2"]}"#;
    /// let game = digit_kings::Record::parse(record)?.game();
    /// let mut guess = game.view(&[]).sample(&mut digit_kings::Rng::new(1));
    /// guess.play("annex b1".parse()?)?;
    /// assert!([23, 26].contains(&guess.points("1".parse()?)));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn sample(&self, rng: &mut Rng) -> Game {
        let mut game = self.game.clone();
        self.reshuffle(&mut game, rng);
        game
    }

    /// As [`View::sample`], without a copy where all cards lie face up.
    pub(crate) fn sampled(&self, rng: &mut Rng) -> Cow<'a, Game> {
        if self.is_hidden() { Cow::Owned(self.sample(rng)) } else { Cow::Borrowed(self.game) }
    }

    /// As [`View::sample`], reusing a game's memory.
    #[inline]
    pub fn sample_into(&self, game: &mut Game, rng: &mut Rng) {
        game.clone_from(self.game);
        self.reshuffle(game, rng);
    }

    /// Shuffles the face-down cards of a copy of the position.
    #[inline]
    fn reshuffle(&self, game: &mut Game, rng: &mut Rng) {
        if self.is_hidden() {
            on_state!(&mut game, |state, _| state.reshuffle(rng));
        }
    }

    /// The move of `policy` that `word` picks, unless the game is over.
    #[inline]
    pub(crate) fn policy_move(&self, policy: Policy, word: u64) -> Option<Move> {
        self.game.policy_move(policy, word)
    }

    #[inline(always)]
    pub(crate) fn empires(&self) -> &'a [Empire] {
        on_state!(&self.game, |state, _| &state.empires)
    }

    /// Visits each cell's index with its owner, and its value unless the card lies face down.
    #[inline(always)]
    pub(crate) fn each_cell(&self, mut visit: impl FnMut(usize, Option<usize>, Option<u32>)) {
        let (cells, is_open) = (self.board().cells().len(), !self.is_hidden());
        on_state!(&self.game, |state, _| for cell in 0..cells {
            let owner = state.land.owner(cell);
            visit(cell, owner, (is_open | owner.is_some()).then(|| state.land.value(cell)));
        });
    }

    /// A seat's place in this round, and whether it has passed since the last other move.
    #[inline]
    pub(crate) fn turn_of(&self, seat: usize) -> (usize, bool) {
        on_state!(&self.game, |state, cx| (
            state.place_in_round(cx, seat, state.progress.rounds),
            state.has_passed(seat)
        ))
    }

    #[inline(always)]
    pub(crate) fn each_step(&self, visit: impl FnMut(Step)) {
        on_cpu!(&self.game, |state, cx| state.each_step(cx, visit));
    }

    /// The moves that tie for best for the greedy policy.
    pub(crate) fn greedy_moves(&self) -> Vec<Move> {
        let steps = on_state!(&self.game, |state, cx| state.greedy_steps(cx));
        steps.into_iter().map(|step| step.to_move(self.board())).collect()
    }

    #[inline]
    fn is_hidden(&self) -> bool {
        self.rules().cards == Cards::Hidden
    }

    /// A square's text in the printed board.
    fn square(&self, cell: Cell) -> String {
        let value = self.value(cell).map_or("?".to_owned(), |value| value.to_string());
        match self.owner(cell) {
            _ if self.board().index(cell).is_none() => String::new(),
            Some(seat) if self.capital(seat) == Some(cell) => format!("{value}@{seat}"),
            Some(seat) => format!("{value}:{seat}"),
            None => value,
        }
    }
}

/// Views are equal if their positions are, but for where the face-down cards lie. The history does
/// not count.
impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        if !self.is_hidden() {
            return self.game == other.game;
        }
        let seen = |view: &Self, cell| (view.owner(cell), view.value(cell));
        self.game.has_same_turn(other.game)
            && self.board().cells().iter().all(|&cell| seen(self, cell) == seen(other, cell))
            && self.unseen() == other.unseen()
    }
}

impl Eq for View<'_> {}

/// Hashes the [key](View::key).
impl Hash for View<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

impl<T: Territory> State<T> {
    /// Deals the neutral cards again.
    pub(crate) fn reshuffle(&mut self, rng: &mut Rng) {
        let count = self.land.neutral().count();
        let (mut stack, mut heap);
        let cards: &mut [(u32, u32)] = if count <= 64 {
            stack = [(0, 0); 64];
            &mut stack[..count]
        } else {
            heap = vec![(0, 0); count];
            &mut heap
        };
        for (slot, cell) in cards.iter_mut().zip(self.land.neutral()) {
            *slot = (self.land.value(cell), cell as u32);
        }
        // Sorted first, or the true places of the cards would show through the shuffle.
        cards.sort_unstable_by_key(|&(value, _)| value);
        for (slot, cell) in cards.iter_mut().zip(self.land.neutral()) {
            slot.1 = cell as u32;
        }
        for last in (0..count).rev() {
            let drawn = rng.below(last + 1);
            self.land.revalue(cards[last].1 as usize, cards[drawn].0);
            cards[drawn].0 = cards[last].0;
        }
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("View").field(self.game).finish()
    }
}

/// Prints as its [`View`] does, so face-down cards stay hidden.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view(&[]).fmt(f)
    }
}

/// The board, the empires that are in, and who is to move or has won.
///
/// `19@1` is the capital of seat 1, `4:1` another of its cells, and `?` a face-down card.
///
/// ```
/// let record = r#"{"grid": ["19@1 4 #", "7 0 19@2"], "moves": ["annex b1"]}"#;
/// let text = "      a    b    c
/// 1  19@1  4:1
/// 2     7    0 19@2
/// seat 1: cells 2, points 23, strength 5/18
/// seat 2: cells 1, points 19, strength 10/18
/// to move: seat 2";
/// assert_eq!(digit_kings::Record::parse(record)?.game().to_string(), text);
/// # Ok::<(), digit_kings::Error>(())
/// ```
impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, height) = (0..self.board().width(), self.board().height());
        let name = |column| Cell::new(0, column).letters();
        let mut rows = vec![(String::new(), columns.clone().map(name).collect::<Vec<_>>())];
        for row in 0..height {
            let squares = columns.clone().map(|column| self.square(Cell::new(row, column)));
            rows.push(((row + 1).to_string(), squares.collect()));
        }
        let width =
            rows.iter().flat_map(|(_, squares)| squares).map(String::len).max().unwrap_or(0);
        let margin = height.to_string().len();
        for (label, squares) in rows {
            let squares: Vec<_> = squares.iter().map(|text| format!("{text:>width$}")).collect();
            writeln!(f, "{}", format!("{label:>margin$}  {}", squares.join(" ")).trim_end())?;
        }
        for seat in (0..self.seats()).map(Seat::at).filter(|&seat| self.is_in(seat)) {
            let (cells, points, strength) =
                (self.cells(seat), self.points(seat), self.strength(seat));
            writeln!(f, "seat {seat}: cells {cells}, points {points}, strength {strength}")?;
        }
        let winners = self.game.winning_seats().into_iter().map(|seat| format!("seat {seat}"));
        match self.to_move() {
            Some(seat) => write!(f, "to move: seat {seat}"),
            None => write!(f, "won by: {}", Vec::from_iter(winners).join(", ")),
        }
    }
}
