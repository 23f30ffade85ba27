//! The reasons for which a move can be illegal.

/// Why a move is not legal: the first requirement that it fails.
///
/// [`Game::why_illegal`](super::Game::why_illegal) gives it. It is also the
/// [`source`](std::error::Error::source) of the error
/// from [`Game::play`](super::Game::play), whose
/// message names the cells, seats and strengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is over.
    #[error("the game is over")]
    GameOver,
    /// These rules have no move of that kind.
    #[error("these rules have no move of that kind")]
    NotInRules,
    /// The square is no cell of the board.
    #[error("the square is no cell of the board")]
    NoSuchCell,
    /// The game has no such seat.
    #[error("the game has no such seat")]
    NoSuchSeat,
    /// The seat is out.
    #[error("the seat is out")]
    SeatIsOut,
    /// The move is aimed at the mover's own seat, or attacks its partner.
    #[error("the move is aimed at the mover's own seat, or attacks its partner")]
    OwnSide,
    /// The cell or the empire does not neighbour the seat that would take it.
    #[error("the cell or the empire does not neighbour the seat that would take it")]
    NotAdjacent,
    /// The cell to annex has an owner.
    #[error("the cell to annex has an owner")]
    CellIsOwned,
    /// The cell to attack is neutral.
    #[error("the cell to attack is neutral")]
    CellIsNeutral,
    /// The mover's strength is not enough for the attack.
    #[error("the mover's strength is not enough for the attack")]
    TooWeak,
    /// A treaty needs at least three seats to be in.
    #[error("a treaty needs at least three seats to be in")]
    TooFewSeats,
    /// In pairs a treaty is made only with the partner.
    #[error("in pairs a treaty is made only with the partner")]
    NotPartner,
    /// The cell to give is not the mover's.
    #[error("the cell to give is not the mover's")]
    NotOwnCell,
    /// The cell to give is the mover's capital.
    #[error("the cell to give is the mover's capital")]
    CellIsCapital,
    /// One of the two seats would not gain from the treaty.
    #[error("one of the two seats would not gain from the treaty")]
    NoMutualGain,
    /// A seat may pass only when it can neither annex nor attack.
    #[error("a seat may pass only when it can neither annex nor attack")]
    MustMove,
}
