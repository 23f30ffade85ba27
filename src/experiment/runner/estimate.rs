//! Estimates the time that a run has left.
//!
//! Agents differ in cost a thousandfold, so jobs are timed by class. The queue plays a little of
//! every class first, so that the estimate is there soon after the start.

use std::collections::BTreeMap;
use std::time::Duration;

/// The seconds of play from which a class's speed counts as known.
const SAMPLE_SECONDS: f64 = 0.25;
/// The weight that earlier batches keep at each new one. Start-up costs fade by it.
const DECAY: f64 = 0.98;
/// A game that has not ended says something about the run once it has taken this long.
const LONG_GAME: Duration = Duration::from_secs(1);
/// Any further classes count as one, or estimating the time would itself take long.
const MAX_CLASSES: usize = 1_000;

/// Jobs whose games are taken to cost the same time for each cell.
#[derive(Default)]
struct Class {
    /// Its jobs, each with the cells of its board.
    jobs: BTreeMap<usize, f64>,
    seconds_played: f64,
    recent_seconds: f64,
    recent_cells: f64,
}

impl Class {
    fn seconds_per_cell(&self) -> Option<f64> {
        (self.seconds_played >= SAMPLE_SECONDS).then(|| self.recent_seconds / self.recent_cells)
    }
}

#[derive(Default)]
pub(super) struct TimeEstimate(Vec<Class>);

impl TimeEstimate {
    /// Each job has the words that name its class, and its cells.
    pub fn new(jobs: Vec<(Vec<String>, usize)>) -> Self {
        let mut classes = BTreeMap::<_, Class>::new();
        for (index, (class, cells)) in jobs.into_iter().enumerate() {
            let class = if classes.len() < MAX_CLASSES { class } else { Vec::new() };
            classes.entry(class).or_default().jobs.insert(index, cells as f64);
        }
        let mut classes: Vec<Class> = classes.into_values().collect();
        classes.sort_by_key(|class| class.jobs.keys().next().copied());
        Self(classes)
    }

    /// Notes the time that one thread took for some games of a job.
    pub fn record(&mut self, job: usize, games: u64, time: Duration) {
        let Some(class) = self.0.iter_mut().find(|class| class.jobs.contains_key(&job)) else {
            return;
        };
        class.seconds_played += time.as_secs_f64();
        class.recent_seconds = class.recent_seconds * DECAY + time.as_secs_f64();
        class.recent_cells = class.recent_cells * DECAY + games as f64 * class.jobs[&job];
    }

    /// The jobs to play first: those of the classes whose speed is not known, if there are several.
    pub fn jobs_to_sample(&self) -> impl Iterator<Item = usize> {
        let is_unknown = |class: &&Class| self.0.len() > 1 && class.seconds_per_cell().is_none();
        self.0.iter().filter(is_unknown).flat_map(|class| class.jobs.keys().copied())
    }

    /// The time for the games that each job has `left`, once the speed of all of them is known.
    pub fn remaining(&self, left: &[u64], threads: usize) -> Option<Duration> {
        self.total(left, threads, Class::seconds_per_cell)
    }

    /// A lower bound on that time. `in_play` has the job of each batch that has not ended, and the
    /// time that it has taken so far for each of its games. A class that has not begun adds nothing.
    pub fn at_least(
        &self,
        left: &[u64],
        in_play: &[(usize, Duration)],
        threads: usize,
    ) -> Option<Duration> {
        let so_far = |class: &Class| {
            let long = in_play.iter().filter(|(_, time)| *time >= LONG_GAME);
            let speeds =
                long.filter_map(|(job, time)| Some(time.as_secs_f64() / class.jobs.get(job)?));
            speeds.reduce(f64::min).unwrap_or(0.0)
        };
        let speed = |class: &Class| Some(class.seconds_per_cell().unwrap_or_else(|| so_far(class)));
        self.total(left, threads, speed).filter(|time| !time.is_zero())
    }

    fn total(
        &self,
        left: &[u64],
        threads: usize,
        seconds_per_cell: impl Fn(&Class) -> Option<f64>,
    ) -> Option<Duration> {
        let mut seconds = 0.0;
        for class in &self.0 {
            let cells: f64 = class.jobs.iter().map(|(&job, cells)| left[job] as f64 * cells).sum();
            if cells > 0.0 {
                seconds += cells * seconds_per_cell(class)?;
            }
        }
        // A game is played by one thread, however many there are.
        let games: f64 = left.iter().map(|&games| games as f64).sum();
        Duration::try_from_secs_f64(seconds / games.clamp(1.0, threads as f64)).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn estimate(jobs: &[(&str, usize)]) -> TimeEstimate {
        TimeEstimate::new(jobs.iter().map(|&(class, cells)| (vec![class.into()], cells)).collect())
    }

    #[test]
    fn each_class_is_sampled_and_estimated_at_its_own_speed() {
        let (mut estimate, left) = (estimate(&[("a", 1), ("b", 1), ("a", 3)]), [1_000_000; 3]);
        estimate.record(0, 1_000_000, SECOND);
        assert!(estimate.jobs_to_sample().eq([1]));
        assert_eq!(estimate.remaining(&left, 2), None);
        estimate.record(1, 1_000, SECOND);
        assert_eq!(estimate.jobs_to_sample().count(), 0);
        assert_eq!(estimate.remaining(&left, 2), Some(502 * SECOND));
    }

    #[test]
    fn games_that_have_not_ended_give_a_lower_bound_and_no_estimate() {
        let (estimate, left) = (estimate(&[("a", 1), ("a", 2)]), [100, 100]);
        assert_eq!(estimate.at_least(&left, &[(0, SECOND / 2)], 2), None);
        assert_eq!(estimate.at_least(&left, &[(0, 4 * SECOND)], 2), Some(600 * SECOND));
        assert_eq!(estimate.at_least(&[1, 0], &[(0, 4 * SECOND)], 8), Some(4 * SECOND));
        assert_eq!(estimate.remaining(&left, 2), None);
    }
}
