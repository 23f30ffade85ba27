//! Changing bytes at random seldom gets past a JSON reader, so most changes are made to values.

use digit_kings::Rng;
use serde_json::{Value, json};

/// A custom mutator: it changes a few values of a document, or leaves the bytes to libFuzzer.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut rng = Rng::new(seed.into());
    if let Ok(mut document) = serde_json::from_slice::<Value>(&data[..size])
        && rng.below(8) > 0
    {
        for _ in 0..=rng.below(2) {
            change_some(&mut document, &mut rng);
        }
        let json = document.to_string();
        if json.len() <= most {
            data[..json.len()].copy_from_slice(json.as_bytes());
            return json.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
}

/// Changes one value, any being as likely as another.
fn change_some(value: &mut Value, rng: &mut Rng) {
    let mut place = rng.below(size(value));
    for child in children(value) {
        match place.checked_sub(size(child)) {
            Some(rest) => place = rest,
            None => return change_some(child, rng),
        }
    }
    change(value, rng);
}

fn size(value: &mut Value) -> usize {
    1 + children(value).into_iter().map(size).sum::<usize>()
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(map) => map.values_mut().collect(),
        _ => Vec::new(),
    }
}

fn change(value: &mut Value, rng: &mut Rng) {
    const WHOLE: [u64; 9] = [0, 1, 2, 3, 64, 20_000, 1 << 32, 1_000_000_000_000, u64::MAX];
    const PARTS: [f64; 8] = [0.0, 1.0, 0.5, -1.0, 1e-300, 1e9, 1e308, -1e308];
    const WORDS: &str = "|1/1|2/2|lot|a1|zz999|#|я|\u{1B}[2J|=1+1|fair|unfair|inconclusive|causes";
    let words: Vec<&str> = WORDS.split('|').chain([crate::TAG]).collect();
    match value {
        _ if rng.below(16) == 0 => *value = Value::Null,
        Value::Null => {
            *value = [json!("1/1"), json!(2), json!([]), json!(["a"])][rng.below(4)].take()
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) if number.is_f64() => *value = json!(rng.pick(&PARTS)),
        Value::Number(_) => *value = json!(rng.pick(&WHOLE)),
        Value::String(text) if rng.below(2) == 0 => {
            let (mut bytes, size) = (std::mem::take(text).into_bytes(), 8);
            let length = bytes.len();
            bytes.resize(length + size, 0);
            let length = libfuzzer_sys::fuzzer_mutate(&mut bytes, length, length + size);
            *text = String::from_utf8_lossy(&bytes[..length]).into_owned();
        }
        Value::String(_) => *value = json!(rng.pick(&words)),
        Value::Array(items) => match (rng.below(4), rng.pick(items).cloned()) {
            (0, _) => items.clear(),
            (1, _) => rng.shuffle(items),
            (2, Some(item)) => items.push(item),
            _ => drop(items.pop()),
        },
        Value::Object(map) => map.retain(|_, _| rng.below(8) > 0),
    }
}
