//! Whatever fits on a line: agents, moves, orders, numbers, settings and a bot's reply.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use digit_kings::agents::Spec;
use digit_kings::agents::read_bot_reply;
use digit_kings::experiment::Shard;
use digit_kings::strength::Strength;
use digit_kings::{Cell, Error, ErrorKind, Forfeit, Layout, Move, Order, Rules, Seat, text};
use digit_kings_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let legal = [Move::Annex(Cell::new(0, 1)), Move::Pass];
    match read_bot_reply(bytes, &legal) {
        Ok(chosen) => assert!(legal.contains(&chosen)),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Forfeit(Forfeit::Illegal)),
    }

    let line = &*String::from_utf8_lossy(bytes);
    // No agent is spawned, so no command is run.
    reads_back::<Spec>(line);
    for agent in accepted(Spec::sweep(line)).into_iter().flatten() {
        reads_back::<Spec>(&agent.to_string());
    }
    reads_back::<Move>(line);
    reads_back::<Order>(line);
    reads_back::<Cell>(line);
    reads_back::<Seat>(line);
    reads_back::<Shard>(line);
    reads_back::<Strength>(line);
    accepted(Layout::builtin(line));

    let count = accepted(text::count(line));
    assert!(line.parse::<u64>().ok().is_none_or(|plain| count == Some(plain)));
    if let Some(fraction) = accepted(text::fraction(line)) {
        assert!(fraction >= 0.0 && line.parse::<f64>().ok().is_none_or(|plain| plain == fraction));
    }

    // `table:` would read a file.
    if let Some((key, value)) = line.split_once('=').filter(|_| !line.contains(':')) {
        let (mut rules, mut again) = (Rules::default(), Rules::default());
        accepted(rules.set(key, value));
        rules.settings().iter().for_each(|(key, value)| again.set(key, value).unwrap());
        assert_eq!(again.settings(), rules.settings());
    }
});

fn reads_back<T: FromStr<Err = Error> + Display + Debug>(line: &str) {
    if let Some(value) = accepted(line.parse::<T>()) {
        let plain = value.to_string();
        assert_eq!(plain.parse::<T>().unwrap().to_string(), plain);
    }
}
