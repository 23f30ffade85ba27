//! From a layout, the rules and a seed to the start of a game.
//!
//! A [`Layout`] says where a game is played, an [`Order`] who moves when, and a [`Dealer`] turns
//! them into any number of [`Deal`]s.
//!
//! ```
//! use digit_kings::setup::{Dealer, Layout, Order};
//! use digit_kings::Rules;
//!
//! let layout = Layout::builtin("8x8")?;
//! let dealer = Dealer::new(&layout, &Rules::default(), &Order::Lot, 1)?;
//! let game = dealer.deal(0)?.game();
//! assert_eq!(game.legal_moves().len(), 2);
//! # Ok::<(), digit_kings::Error>(())
//! ```

pub(crate) mod deal;
mod dealer;
mod empires;
mod file;
mod grid_rows;
mod layout;
mod order;
mod settlement;
mod source;
mod square;
mod symmetry;
mod tableau;
mod template;
mod warnings;

pub use deal::Deal;
pub use dealer::Dealer;
pub use layout::Layout;
pub use order::Order;
pub use settlement::{Laying, Spot};
pub use square::Terrain;

pub(crate) use dealer::ShuffledDeck;
pub(crate) use layout::LayoutKind;
pub(crate) use square::Square;
pub(crate) use tableau::Tableau;
