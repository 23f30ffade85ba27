//! Hands out batches of games, and adds them up in order however they come back.

use std::collections::VecDeque;
use std::ops::Range;

use super::journal::Journal;
use super::{Counted, Job, Progress, Shard};
use crate::error::{Error, Result, bail};

/// The batches a thread that may wait behind a slow one. This bounds the memory of a run.
const BACKLOG: usize = 32;

/// Games for one thread to play.
pub(super) struct Batch {
    pub job: usize,
    pub games: Range<u64>,
    /// The number of batches before this one.
    ticket: u64,
}

impl Batch {
    pub(super) fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

/// What came of a batch.
pub(super) struct Played<T> {
    pub tally: T,
    pub lines: Option<String>,
}

type Returned<T> = (Batch, Result<Played<T>>);

/// How far a job has come.
struct Track<T> {
    counted: Counted<T>,
    /// The first game that has not been handed out.
    next: u64,
    end: u64,
}

pub(super) struct Queue<'a, J: Job> {
    jobs: &'a [J],
    tracks: Vec<Track<J::Tally>>,
    /// The first job that may have games to hand out.
    current: usize,
    /// Every batch from the oldest one still being played, in order.
    waiting: VecDeque<Option<Returned<J::Tally>>>,
    /// The ticket of the first of those.
    oldest: u64,
    resumed: u64,
    pub journal: Option<Journal>,
    /// The failure of the earliest game.
    pub failure: Option<Error>,
}

impl<'a, J: Job> Queue<'a, J> {
    pub(super) fn new(jobs: &'a [J], shard: Option<Shard>) -> Self {
        let track = |job: &J| {
            let Range { start, end } = Shard::games(shard, job.games_asked(), job.grain());
            let counted = Counted { games: start..start, tally: Default::default(), partial: true };
            Track { counted, next: start, end }
        };
        Self {
            jobs,
            tracks: jobs.iter().map(track).collect(),
            current: 0,
            waiting: VecDeque::new(),
            oldest: 0,
            resumed: 0,
            journal: None,
            failure: None,
        }
    }

    /// Goes on from an earlier snapshot of the same jobs.
    pub(super) fn resume(&mut self, snapshot: Vec<Counted<J::Tally>>) -> Result<()> {
        if snapshot.len() != self.jobs.len() {
            bail!(Syntax, "this checkpoint is damaged: it has the wrong number of tallies");
        }
        for ((track, job), counted) in self.tracks.iter_mut().zip(self.jobs).zip(snapshot) {
            let Range { start, end } = counted.games;
            if start != track.next || end < start {
                bail!(Syntax, "this checkpoint is damaged: it counts the wrong games");
            }
            if end > track.end {
                let asked = track.end;
                bail!(
                    Setting,
                    "this checkpoint holds {end} games, more than the {asked} asked for"
                );
            }
            if !job.fits(&counted.tally, start..end) {
                bail!(Syntax, "this checkpoint is damaged: its tallies are not those of its games");
            }
            self.resumed = self.resumed.saturating_add(end - start);
            (track.next, track.counted) = (end, counted);
            track.look(job)?;
        }
        Ok(())
    }

    pub(super) fn snapshot(&self) -> Vec<Counted<J::Tally>> {
        self.tracks.iter().map(|track| track.counted.clone()).collect()
    }

    pub(super) fn finish(self) -> Vec<Counted<J::Tally>> {
        let finish = |track: Track<_>| Counted { partial: !track.is_done(), ..track.counted };
        self.tracks.into_iter().map(finish).collect()
    }

    pub(super) fn is_over(&self) -> bool {
        self.failure.is_some() || self.tracks.iter().rev().all(Track::is_done)
    }

    pub(super) fn progress(&self) -> Progress {
        let sum = |end: fn(&Track<J::Tally>) -> u64| {
            let games = self.tracks.iter().map(|track| end(track) - track.counted.games.start);
            games.fold(0, u64::saturating_add)
        };
        let ahead: u64 = (self.waiting.iter().flatten())
            .filter(|(batch, _)| !self.tracks[batch.job].is_done())
            .map(|(batch, _)| batch.len())
            .sum();
        Progress {
            done: sum(|track| track.counted.games.end) + ahead,
            total: sum(|track| track.end),
            resumed: self.resumed,
        }
    }

    /// The next batch, for a thread whose `pace` is a batch size that suited some job.
    pub(super) fn take(&mut self, pace: (usize, u64), threads: usize) -> Option<Batch> {
        while self.tracks.get(self.current).is_some_and(|track| track.next >= track.end) {
            self.current += 1;
        }
        let (job, track) = (self.current, self.tracks.get_mut(self.current)?);
        if self.waiting.len() >= BACKLOG * threads {
            return None;
        }
        let size = if pace.0 == job { pace.1 } else { 1 };
        let look = looks(&self.jobs[job]).find(|&look| look > track.next).unwrap_or(u64::MAX);
        let games = track.next..(track.next + size).min(track.end).min(look);
        track.next = games.end;
        let ticket = self.oldest + self.waiting.len() as u64;
        self.waiting.push_back(None);
        Some(Batch { job, games, ticket })
    }

    pub(super) fn hand_in(&mut self, batch: Batch, played: Result<Played<J::Tally>>) {
        let place = (batch.ticket - self.oldest) as usize;
        self.waiting[place] = Some((batch, played));
        while self.failure.is_none()
            && let Some((batch, played)) = self.waiting.front_mut().and_then(Option::take)
        {
            self.waiting.pop_front();
            self.oldest += 1;
            self.failure = self.count(batch, played).err();
        }
    }

    fn count(&mut self, batch: Batch, played: Result<Played<J::Tally>>) -> Result<()> {
        let (job, track) = (&self.jobs[batch.job], &mut self.tracks[batch.job]);
        // One thread would not have played past a decision, nor met what went wrong there.
        if track.is_done() {
            return Ok(());
        }
        let Played { tally, lines } = played?;
        if let Some((journal, lines)) = self.journal.as_mut().zip(lines) {
            journal.append(&lines)?;
        }
        job.add(&mut track.counted.tally, tally)?;
        track.counted.games.end = batch.games.end;
        track.look(job)
    }
}

impl<T> Track<T> {
    fn is_done(&self) -> bool {
        self.counted.games.end == self.end
    }

    /// Ends the job here, if this is a place to look and the question is answered.
    fn look(&mut self, job: &impl Job<Tally = T>) -> Result<()> {
        let games = self.counted.games.end;
        let is_look = looks(job).find(|&look| look >= games) == Some(games);
        if is_look && job.is_decided(&self.counted.tally)? {
            self.end = games;
        }
        Ok(())
    }
}

/// The game counts at which a job may stop, each an eighth above the last.
///
/// They do not depend on the cap, so a run that is extended stops where an unbroken one does.
fn looks(job: &impl Job) -> impl Iterator<Item = u64> {
    let grain = job.grain();
    std::iter::successors(job.first_look(), |&grains| grains.checked_add(grains.div_ceil(8)))
        .map_while(move |grains| grains.checked_mul(grain))
}
