//! The requests of one screen.

use serde::Deserialize;
use serde_json::Value;

use crate::Result;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {}

pub fn answer(request: Request) -> Result<Value> {
    match request {}
}
