//! The rules of play, each written once for any store. Each is marked as Alex Hart's article states
//! it or as we assume it. The copies that speed needs are listed in [`super::fast`].

mod effects;
mod ending;
mod legal;
mod turns;

pub(super) use effects::Effect;
