//! The file that holds a network's weights. `docs/formats.md` describes it.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::network::{Network, WEIGHTS};
use crate::error::{Result, bail, error};
use crate::rng::hex_fingerprint;
use crate::{limits, text};

const FORMAT: u64 = 1;
const KIND: &str = "network";

/// The version of `expert`: of its features, its network's shape and its search.
pub(super) const VERSION: u64 = 1;

static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
    let text = include_str!("../../../data/expert-1.json");
    Arc::new(Weights::parse(text).expect("the built-in network is valid"))
});

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a network from `kings train`")]
struct Stored {
    format: u64,
    #[serde(default)]
    kind: String,
    #[serde(default)]
    version: u64,
    #[serde(default)]
    hash: String,
    /// Signed bytes in Base64.
    #[serde(default)]
    weights: serde_json::Value,
}

/// A network, with the bytes that it was made from.
pub(super) struct Weights {
    pub(super) network: Network,
    pub(super) bytes: Vec<i8>,
    /// 16 hexadecimal digits that identify the weights.
    pub(super) hash: String,
}

impl Weights {
    /// There must be [`WEIGHTS`] bytes.
    pub(super) fn new(bytes: Vec<i8>) -> Self {
        let hash = hex_fingerprint(bytes.iter().map(|&byte| byte as u8));
        Self { network: Network::new(bytes.clone()), bytes, hash }
    }

    pub(super) fn built_in() -> &'static Arc<Self> {
        &BUILT_IN
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = text::read_up_to(path, limits::NETWORK_BYTES)?;
        Self::parse(&text).map_err(|error| error.in_file(path))
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let stored: Stored = text::from_json(KIND, FORMAT, text)?;
        if stored.kind != KIND {
            bail!(Syntax, "this is not a network; give the file that `kings train --out` wrote");
        }
        if stored.version != VERSION {
            let version = stored.version;
            bail!(
                Version,
                "this network is for version {version} of expert, not version {VERSION}"
            );
        }
        let damaged = || error!(Syntax, "the weights are damaged: they do not match their hash");
        let bytes = stored.weights.as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
        let bytes = bytes.filter(|bytes| bytes.len() == WEIGHTS).ok_or_else(damaged)?;
        let weights = Self::new(bytes.into_iter().map(|byte| byte as i8).collect());
        if weights.hash == stored.hash { Ok(weights) } else { Err(damaged()) }
    }

    pub(super) fn to_json(&self) -> String {
        let bytes: Vec<u8> = self.bytes.iter().map(|&byte| byte as u8).collect();
        let stored = Stored {
            format: FORMAT,
            kind: KIND.to_owned(),
            version: VERSION,
            hash: self.hash.clone(),
            weights: BASE64_STANDARD.encode(bytes).into(),
        };
        format!("{:#}\n", serde_json::json!(stored))
    }
}

impl std::fmt::Debug for Weights {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.hash)
    }
}
