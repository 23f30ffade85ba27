//! Queries on a position. A seat or a cell that the game lacks is never an error.

use super::{Empire, Game, Move, Seat, Step, Territory, on_cpu, on_state};
use crate::grid::{Board, Cell};
use crate::rules::Rules;
use crate::strength::Strength;

impl Game {
    /// The rules. A strength function of your own has become a table here.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.shared.rules
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.shared.board
    }

    /// The number of seats, in or out.
    #[inline]
    pub fn seats(&self) -> usize {
        on_state!(&self, |state, _| state.seats())
    }

    /// The number of seats that are still in.
    #[inline]
    pub fn seats_in(&self) -> usize {
        on_state!(&self, |state, _| state.progress.seats_in.into())
    }

    /// The number of sides: one a seat, or two in pairs.
    #[inline]
    pub fn sides(&self) -> usize {
        self.shared.sides(self.seats())
    }

    /// The index of a seat's side in lists by side, such as [`Game::shares`]. It counts from 0, in
    /// the order of each side's lowest seat, so it is no seat's number.
    ///
    /// ```
    /// let game = digit_kings::Game::deal("8x8", 1)?;
    /// assert_eq!(game.side("3".parse()?), 2);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn side(&self, seat: Seat) -> usize {
        self.shared.side(seat.index())
    }

    /// Every seat, in the turn order of the first round.
    #[inline]
    pub fn order(&self) -> &[Seat] {
        on_state!(&self, |state, _| state.order())
    }

    /// The seat whose turn it is, unless the game is over.
    ///
    /// ```
    /// assert_eq!(digit_kings::Game::deal("8x8", 1)?.to_move(), digit_kings::Seat::new(1));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn to_move(&self) -> Option<Seat> {
        (!self.is_over()).then(|| Seat::at(on_state!(&self, |state, _| state.mover())))
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        on_state!(&self, |state, _| state.progress.is_over)
    }

    /// The moves so far, passes included.
    #[inline]
    pub fn moves_played(&self) -> u64 {
        on_state!(&self, |state, _| state.progress.moves)
    }

    /// The number of complete rounds.
    #[inline]
    pub fn round(&self) -> u64 {
        on_state!(&self, |state, _| state.progress.rounds)
    }

    /// The number of seats that have passed since the last other move. The game ends when all that
    /// are in have.
    #[inline]
    pub fn passes(&self) -> usize {
        on_state!(&self, |state, _| state.progress.passes.into())
    }

    /// The legal moves in [`Move`]'s order: none if the game is over, else at least one.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4", "7 19@2"]}"#)?.game();
    /// assert_eq!(game.legal_moves(), ["annex b1".parse()?, "annex a2".parse()?]);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(16);
        let add = |step: Step| moves.push(step.to_move(self.board()));
        on_state!(&self, |state, cx| state.each_step(cx, add));
        moves
    }

    /// Visits the [legal moves](Game::legal_moves) without making a list.
    #[inline]
    pub fn each_legal_move(&self, mut visit: impl FnMut(Move)) {
        on_cpu!(&self, |state, cx| state.each_step(
            cx,
            #[inline(always)]
            |step| visit(step.to_move(&cx.board))
        ));
    }

    /// Whether the seat whose turn it is may make a move. [`Game::why_illegal`] says why not.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4 19@2"]}"#)?.game();
    /// assert!(game.is_legal("annex b1".parse()?) && !game.is_legal("attack 2".parse()?));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn is_legal(&self, chosen: Move) -> bool {
        Step::of(chosen, self.board())
            .is_some_and(|step| on_state!(&self, |state, cx| state.allows(cx, step)))
    }

    /// Whether a seat is still in.
    #[inline]
    pub fn is_in(&self, seat: Seat) -> bool {
        self.cells(seat) > 0
    }

    /// The number of a seat's cells.
    #[inline]
    pub fn cells(&self, seat: Seat) -> usize {
        self.holdings(seat).map_or(0, |empire| empire.cells as usize)
    }

    /// The sum of the values of a seat's cells.
    ///
    /// ```
    /// let mut game = digit_kings::Record::parse(r#"{"grid": ["19@1 4 19@2"]}"#)?.game();
    /// game.play("annex b1".parse()?)?;
    /// assert_eq!((game.cells("1".parse()?), game.points("1".parse()?)), (2, 23));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn points(&self, seat: Seat) -> u64 {
        self.holdings(seat).map_or(0, |empire| empire.points.into())
    }

    /// The strength of a seat's points.
    ///
    /// ```
    /// let mut game = digit_kings::Record::parse(r#"{"grid": ["19@1 1 5 19@2"]}"#)?.game();
    /// let seat = "1".parse()?;
    /// assert_eq!(game.strength(seat).to_string(), "10/18");
    /// game.play("annex b1".parse()?)?;
    /// assert_eq!((game.points(seat), game.strength(seat).to_string()), (20, "2/18".into()));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn strength(&self, seat: Seat) -> Strength {
        self.rules().strength_of(self.points(seat)).unwrap_or_else(|| Strength::from(0))
    }

    /// Whether both seats are in and the first one's strength beats the second's: it is greater,
    /// or in the weakness game smaller.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4 20@2"]}"#)?.game();
    /// let (first, second) = ("1".parse()?, "2".parse()?);
    /// assert!(game.beats(first, second) && !game.borders(first, second));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn beats(&self, seat: Seat, other: Seat) -> bool {
        let rank = |seat| self.holdings(seat).filter(|empire| empire.cells > 0).map(|e| e.rank);
        rank(seat).zip(rank(other)).is_some_and(|(own, theirs)| own > theirs)
    }

    /// Whether two different seats own cells that are neighbours.
    #[inline]
    pub fn borders(&self, seat: Seat, other: Seat) -> bool {
        let (own, theirs) = (seat.index(), other.index());
        own != theirs
            && own.max(theirs) < self.seats()
            && on_state!(&self, |state, _| state.land.facing(own, theirs).next().is_some())
    }

    /// A seat's capital, while it is in.
    pub fn capital(&self, seat: Seat) -> Option<Cell> {
        let empire = self.holdings(seat).filter(|empire| empire.cells > 0)?;
        Some(self.board().cells()[empire.capital as usize])
    }

    /// The seat that owns a cell, unless it is neutral.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4 19@2"]}"#)?.game();
    /// assert_eq!(game.owner("c1".parse()?), Some("2".parse()?));
    /// assert_eq!((game.owner("b1".parse()?), game.value("b1".parse()?)), (None, Some(4)));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        let index = self.board().index(cell)?;
        on_state!(&self, |state, _| state.land.owner(index)).map(Seat::at)
    }

    /// A cell's value, face up or not.
    #[inline]
    pub fn value(&self, cell: Cell) -> Option<u16> {
        let index = self.board().index(cell)?;
        Some(on_state!(&self, |state, _| state.land.value(index)) as u16)
    }

    /// The seats that share the win, partners included. There are none until the game is over.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 20@2"], "moves": ["attack 2"]}"#)?.game();
    /// assert_eq!(game.winning_seats(), ["1".parse()?]);
    /// assert_eq!(game.share("2".parse()?), Some(0.0));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn winning_seats(&self) -> Vec<Seat> {
        let (sides, seats) = (self.winners(), (0..self.seats()).map(Seat::at));
        seats.filter(|&seat| sides.binary_search(&self.side(seat)).is_ok()).collect()
    }

    /// The share of the win that a seat's side has, once the game is over. A seat that the game
    /// lacks has none.
    pub fn share(&self, seat: Seat) -> Option<f64> {
        self.holdings(seat)?;
        Some(self.shares()?[self.side(seat)])
    }

    /// The [indices](Game::side) of the sides that share the win, from 0, for tallies by side. To
    /// name the winners, use [`Game::winning_seats`].
    pub fn winners(&self) -> Vec<usize> {
        let mut winners = Vec::new();
        self.each_winner(|side| winners.push(side));
        winners
    }

    /// Visits the [winners](Game::winners) without a list.
    #[inline]
    pub(crate) fn each_winner(&self, visit: impl FnMut(usize)) {
        if self.is_over() {
            on_state!(&self, |state, cx| state.leaders(cx).for_each(visit));
        }
    }

    /// Each side's share of the win by its [index](Game::side), once the game is over. They sum to 1.
    ///
    /// ```
    /// let tie = r#"{"grid": ["19@1 19@2"], "moves": ["pass", "pass"]}"#;
    /// assert_eq!(digit_kings::Record::parse(tie)?.game().shares(), Some(vec![0.5, 0.5]));
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn shares(&self) -> Option<Vec<f64>> {
        self.is_over().then(|| {
            let (winners, mut shares) = (self.winners(), vec![0.0; self.sides()]);
            winners.iter().for_each(|&side| shares[side] = 1.0 / winners.len() as f64);
            shares
        })
    }

    #[inline]
    fn holdings(&self, seat: Seat) -> Option<&Empire> {
        let seat = seat.index();
        (seat < self.seats()).then(|| on_state!(&self, |state, _| state.empire(seat)))
    }
}
