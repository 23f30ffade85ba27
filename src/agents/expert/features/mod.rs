//! What the network sees of a position and of a move.
//!
//! Every feature is a category, such as "the mover's best annexation has level 12", and selects one
//! row of weights. Seats are described in the order of their next turns. No feature depends on a
//! cell's number, a seat's number or a face-down card, so the network prefers no direction.
//!
//! Any change here changes the moves of `expert`, and so needs a new version and new weights.

mod encoder;
mod geometry;
mod moves;
mod pair;
mod position;
mod seat;

pub(super) use self::encoder::{Encoder, PositionRows, Summary};
pub(super) use self::geometry::Geometry;
pub(super) use self::moves::{MOVE_ROWS, MoveRows};
pub(super) use self::position::{POSITION_ROWS, ROWS_BEFORE_PAIRS, STAGE_ROWS};
