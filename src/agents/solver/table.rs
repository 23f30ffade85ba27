//! The transposition table. It starts small, so that an easy position is cheap, and doubles up to
//! its cap. After that a new entry replaces the one of its bucket that took the least work.

const FIRST_BUCKETS: usize = 256;

/// The estimated costs of proving that a position is a win and a loss for its mover: its proof and
/// disproof numbers. A cost of 0 is a finished proof.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Costs {
    pub win: f32,
    pub loss: f32,
}

impl Costs {
    pub const UNLIMITED: Self = Self { win: f32::INFINITY, loss: f32::INFINITY };

    #[inline(always)]
    pub fn proven(wins: bool) -> Self {
        Self { win: 0.0, loss: f32::INFINITY }.seen_by(wins)
    }

    /// The costs for the same side, or else for its opponents.
    #[inline(always)]
    pub fn seen_by(self, is_same_side: bool) -> Self {
        if is_same_side { self } else { Self { win: self.loss, loss: self.win } }
    }

    /// Whether the mover wins, if that is proven.
    #[inline(always)]
    pub fn wins(self) -> Option<bool> {
        (self.win == 0.0 || self.loss == 0.0).then_some(self.win == 0.0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    /// The key, with its lowest byte replaced by the work. The bucket's index holds that byte of the
    /// key, so all 64 bits are compared. 0 in an empty entry.
    tag: u64,
    costs: Costs,
}

impl Entry {
    #[inline(always)]
    fn has(&self, key: u64) -> bool {
        (self.tag ^ key) >> 8 == 0 && self.tag != 0
    }

    /// The nodes spent on the position. They are stored as a float of one byte, 8 steps an octave.
    #[inline(always)]
    fn work(&self) -> f32 {
        f32::from_bits((u32::from(self.tag as u8) + (127 << 3) - 1) << 20)
    }

    #[inline(always)]
    fn new(key: u64, costs: Costs, work: f32) -> Self {
        let steps = ((work.to_bits() + (1 << 19)) >> 20) + 1 - (127 << 3);
        Self { tag: key & !0xFF | u64::from(steps.min(0xFF)), costs }
    }
}

/// One cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

pub(super) struct Table {
    buckets: Vec<Bucket>,
    entries: usize,
    most_buckets: usize,
}

impl Table {
    pub fn new(most_bytes: usize) -> Self {
        let buckets = vec![Bucket::default(); FIRST_BUCKETS];
        Self { buckets, entries: 0, most_buckets: most_bytes / size_of::<Bucket>() }
    }

    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn find(&self, key: u64) -> Option<&Entry> {
        self.buckets[self.index(key)].0.iter().find(|entry| entry.has(key))
    }

    /// Starts to bring a key's bucket into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(&self.buckets[self.index(key)]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Costs> {
        self.find(key).map(|entry| entry.costs)
    }

    /// The nodes that were spent on a position, roughly.
    pub fn work(&self, key: u64) -> f32 {
        self.find(key).map_or(0.0, Entry::work)
    }

    /// Stores a position's costs after `nodes` more, at least 1, were spent on it.
    #[inline(always)]
    pub fn put(&mut self, key: u64, costs: Costs, nodes: u64) {
        let (index, nodes) = (self.index(key), nodes as f32);
        let bucket = &mut self.buckets[index].0;
        if let Some(entry) = bucket.iter_mut().find(|entry| entry.has(key)) {
            *entry = Entry::new(key, costs, entry.work() + nodes);
            return;
        }
        let cheapest = (0..4).min_by_key(|&slot| bucket[slot].tag as u8).unwrap_or(0);
        bucket[cheapest] = Entry::new(key, costs, nodes);
        self.entries += 1;
        if self.entries > self.buckets.len() * 3 / 2 && 2 * self.buckets.len() <= self.most_buckets
        {
            self.double();
        }
    }

    #[cold]
    fn double(&mut self) {
        let half = self.buckets.len();
        self.buckets.extend_from_within(..);
        for (index, bucket) in self.buckets.iter_mut().enumerate() {
            for entry in &mut bucket.0 {
                if (entry.tag as usize ^ index) & half != 0 {
                    *entry = Entry::default();
                }
            }
        }
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("buckets", &self.buckets.len()).finish_non_exhaustive()
    }
}
