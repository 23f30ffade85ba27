//! The time that agents take for their moves.

use std::cell::Cell;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Reading a thread's CPU time is a system call, which costs several moves of `greedy`. So it is
/// read only this often, and a move that is shorter counts as having been on the CPU throughout.
const READING_INTERVAL: Duration = Duration::from_micros(50);

thread_local! {
    /// When this thread last read its CPU time, and what it read.
    static LAST_READING: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

/// The time that an agent has spent choosing moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Clock {
    moves: u64,
    wall: Duration,
    /// The calling thread's CPU time, over the `cpu_moves` for which the system gave it.
    cpu: Duration,
    cpu_moves: u64,
}

impl Clock {
    /// Times `choose`, which chooses so many moves.
    pub fn time<T>(&mut self, moves: u64, choose: impl FnOnce() -> T) -> T {
        let mut start = Instant::now();
        let mut before = LAST_READING.get();
        if before.is_none_or(|(at, _)| start - at >= READING_INTERVAL) {
            before = take_reading();
            start = before.map_or(start, |(at, _)| at);
        }
        let chosen = choose();
        let wall = start.elapsed();
        let cpu = before.and_then(|(at, used_before)| {
            if wall < READING_INTERVAL {
                return Some(wall);
            }
            let used = take_reading()?.1.saturating_sub(used_before);
            // The reading is from a little before the move.
            Some(used.saturating_sub(start - at).min(wall))
        });
        let cpu_moves = cpu.map_or(0, |_| moves);
        self.add(&Self { moves, wall, cpu: cpu.unwrap_or_default(), cpu_moves });
        chosen
    }

    pub fn add(&mut self, more: &Self) {
        self.moves = self.moves.saturating_add(more.moves);
        self.wall = self.wall.saturating_add(more.wall);
        self.cpu = self.cpu.saturating_add(more.cpu);
        self.cpu_moves = self.cpu_moves.saturating_add(more.cpu_moves);
    }

    pub fn wall_per_move(&self) -> Option<Duration> {
        mean(self.wall, self.moves)
    }

    pub fn cpu_per_move(&self) -> Option<Duration> {
        mean(self.cpu, self.cpu_moves)
    }
}

fn mean(time: Duration, moves: u64) -> Option<Duration> {
    Duration::try_from_secs_f64(time.as_secs_f64() / moves as f64).ok()
}

fn take_reading() -> Option<(Instant, Duration)> {
    let reading = thread_cpu_time().map(|used| (Instant::now(), used));
    LAST_READING.set(reading);
    reading
}

#[cfg(any(target_os = "linux", target_os = "freebsd", target_vendor = "apple"))]
fn thread_cpu_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

/// Windows counts a thread's time in ticks of 16 ms, which is too coarse for a move.
#[cfg(not(any(target_os = "linux", target_os = "freebsd", target_vendor = "apple")))]
fn thread_cpu_time() -> Option<Duration> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn work_is_cpu_time_and_sleep_is_not() {
        let time = Duration::from_millis(100);
        let [mut working, mut sleeping] = [Clock::default(); 2];
        assert_eq!((working.wall_per_move(), working.cpu_per_move()), (None, None));
        working.time(2, || {
            let end = thread_cpu_time().unwrap() + time;
            while thread_cpu_time().unwrap() < end {}
        });
        sleeping.time(2, || std::thread::sleep(time));
        assert!(working.cpu_per_move().unwrap() > time * 2 / 5);
        assert!(sleeping.wall_per_move().unwrap() >= time / 2);
        assert!(sleeping.cpu_per_move().unwrap() < time / 5);
    }
}
