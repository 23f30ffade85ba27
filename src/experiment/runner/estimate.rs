//! Estimates the time that a run has left.
//!
//! Agents differ in cost a thousandfold, so jobs are timed by [class](Job::cost). The queue plays a
//! little of every class first, so that the estimate is there soon after the start.

use std::collections::BTreeMap;
use std::time::Duration;

use super::job::Job;

/// The seconds of play from which a class's speed counts as known.
const SAMPLE_SECONDS: f64 = 0.25;
/// The weight that earlier batches keep at each new one. Start-up costs fade by it.
const DECAY: f64 = 0.98;

#[derive(Default)]
struct Class {
    /// Its jobs, each with the work of one game.
    jobs: BTreeMap<usize, f64>,
    seconds_played: f64,
    recent_seconds: f64,
    recent_work: f64,
}

pub(super) struct TimeEstimate(Vec<Class>);

impl TimeEstimate {
    pub fn new(jobs: &[impl Job]) -> Self {
        let mut classes = BTreeMap::<String, Class>::new();
        for (index, (class, work)) in jobs.iter().map(Job::cost).enumerate() {
            classes.entry(class).or_default().jobs.insert(index, work as f64);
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
        class.recent_work = class.recent_work * DECAY + games as f64 * class.jobs[&job];
    }

    /// The jobs to play first: those of the classes whose speed is not known, if there are several.
    pub fn jobs_to_sample(&self) -> impl Iterator<Item = usize> {
        let is_unknown = |class: &&Class| self.0.len() > 1 && class.seconds_played < SAMPLE_SECONDS;
        self.0.iter().filter(is_unknown).flat_map(|class| class.jobs.keys().copied())
    }

    /// The time for the games that each job has left, once the speed of all of them is known.
    pub fn remaining(&self, games_left: impl Fn(usize) -> u64, threads: usize) -> Option<Duration> {
        let mut seconds = 0.0;
        for class in &self.0 {
            let work: f64 =
                class.jobs.iter().map(|(&job, work)| games_left(job) as f64 * work).sum();
            if work > 0.0 {
                let is_known = class.seconds_played >= SAMPLE_SECONDS;
                seconds += is_known.then(|| work * class.recent_seconds / class.recent_work)?;
            }
        }
        Duration::try_from_secs_f64(seconds / threads as f64).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_class_is_sampled_and_estimated_at_its_own_speed() {
        let class = |jobs: &[(usize, f64)]| Class {
            jobs: jobs.iter().copied().collect(),
            ..Class::default()
        };
        let mut estimate = TimeEstimate(vec![class(&[(0, 1.0), (2, 3.0)]), class(&[(1, 1.0)])]);
        estimate.record(0, 1_000_000, Duration::from_secs(1));
        assert!(estimate.jobs_to_sample().eq([1]));
        assert_eq!(estimate.remaining(|_| 1_000_000, 2), None);
        estimate.record(1, 1_000, Duration::from_secs(1));
        assert_eq!(estimate.jobs_to_sample().count(), 0);
        assert_eq!(estimate.remaining(|_| 1_000_000, 2), Some(Duration::from_secs(502)));
    }
}
