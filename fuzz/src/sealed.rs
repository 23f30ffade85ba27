//! Files that carry a hash of their contents. A fuzzer would never get past it unaided.

use base64::prelude::{BASE64_STANDARD, Engine};
use digit_kings::Rng;
use serde_json::Value;

/// The hash that the library's files state.
pub fn hash(bytes: impl IntoIterator<Item = u8>) -> String {
    let hash = bytes.into_iter().fold(0, |hash, byte| Rng::new(hash ^ u64::from(byte)).word());
    format!("{hash:016x}")
}

/// Repeats the bytes of the text at `key` until they are as many as the sample has there, and puts
/// them back in Base64. So a short input stands for a whole network. Returns the bytes.
pub fn stretch(file: &mut Value, key: &str, sample: &str) -> Option<Vec<u8>> {
    let sample: Value = serde_json::from_str(sample).unwrap();
    let length = BASE64_STANDARD.decode(sample[key].as_str().unwrap()).unwrap().len();
    let text = file.get(key)?.as_str()?;
    let pattern = BASE64_STANDARD.decode(text).unwrap_or_else(|_| text.into());
    let bytes: Vec<u8> = pattern.into_iter().cycle().take(length).collect();
    file[key] = BASE64_STANDARD.encode(&bytes).into();
    Some(bytes)
}

/// A checkpoint or a league's file, with its checksum made to match.
pub fn with_checksum(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut file: Value = serde_json::from_slice(bytes).ok()?;
    let state = file.get("state")?.to_string();
    *file.get_mut("checksum")? = hash(state.bytes()).into();
    Some(file.to_string().into_bytes())
}
