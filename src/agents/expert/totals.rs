//! What the network knows about each total of points.
//!
//! It sees strengths only as percentiles, so one network serves every formula, base and contest.

/// The number of values of [`Total::level`], [`Total::prospect`] and [`Total::to_peak`].
pub(super) const LEVELS: usize = 16;
pub(super) const PROSPECTS: usize = 36;
pub(super) const PEAK_WINDOW: usize = 40;

/// Percentiles are taken among the totals below this, where most of a game of cards is played.
const USUAL_TOTALS: usize = 250;

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(super) struct Total {
    /// The engine's exact rank of the strength.
    pub(super) rank: u32,
    /// Its percentile among the usual totals, in 256ths. Ties count half.
    pub(super) percentile: u8,
    /// The percentile in coarse steps, which are finer at the top.
    pub(super) level: u8,
    /// The mean percentiles of the next 10 totals and of the 20 after them, in six steps each.
    pub(super) prospect: u8,
    /// The points that it lacks to the strongest total within reach, such as 7 from 92 to 99.
    pub(super) to_peak: u8,
}

/// A [`Total`] for each number of points, from 0.
#[derive(Debug, Default)]
pub(super) struct Totals(Vec<Total>);

impl Totals {
    pub(super) fn new(ranks: &[u32]) -> Self {
        let mut usual = ranks[..ranks.len().min(USUAL_TOTALS)].to_vec();
        usual.sort_unstable();
        let percentile = |&rank: &u32| {
            let below = usual.partition_point(|&other| other < rank);
            let up_to = usual.partition_point(|&other| other <= rank);
            ((below + up_to) * 128 / usual.len()).min(255)
        };
        let percentiles: Vec<usize> = ranks.iter().map(percentile).collect();
        let mean_in_sixths = |from: usize, count: usize| {
            let totals = (from..from + count).map(|points| points.min(ranks.len() - 1));
            totals.map(|points| percentiles[points]).sum::<usize>() * 6 / (256 * count)
        };
        let total = |(points, &percentile): (usize, &usize)| {
            let within_reach = ranks[points..].iter().take(PEAK_WINDOW).enumerate();
            let peak = within_reach.min_by_key(|&(_, &rank)| !rank).unwrap_or((0, &0));
            Total {
                rank: ranks[points],
                percentile: percentile as u8,
                level: ((percentile * percentile / 256 + percentile) * LEVELS / 512) as u8,
                prospect: (6 * mean_in_sixths(points + 1, 10) + mean_in_sixths(points + 11, 20))
                    as u8,
                to_peak: peak.0 as u8,
            }
        };
        Self(percentiles.iter().enumerate().map(total).collect())
    }

    /// Whether this is the table of these ranks.
    pub(super) fn is_of(&self, ranks: &[u32]) -> bool {
        self.0.iter().map(|total| &total.rank).eq(ranks)
    }

    /// Features look ahead to totals that may not exist. Those count as the highest that does.
    #[inline(always)]
    pub(super) fn of(&self, points: u32) -> Total {
        self.0[(points as usize).min(self.0.len() - 1)]
    }
}
