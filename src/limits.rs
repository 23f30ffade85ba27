//! The largest inputs that are accepted. Each is far above real use; past it comes a quick refusal.

use crate::error::{Result, bail};

// Files.
pub(crate) const FILE_BYTES: usize = 64 << 20;
pub(crate) const GRID_BYTES: usize = 8 << 20;
pub(crate) const RULES_BYTES: usize = 1 << 20;
pub(crate) const RESULT_BYTES: usize = 1 << 30;
pub(crate) const NETWORK_BYTES: usize = 4 << 20;
pub(crate) const BOT_LINE: usize = 64 << 10;
/// Fields of a layout, a map or a strength table that are not empty.
pub(crate) const FIELDS: usize = 2_000_000;
pub(crate) const TABLE_ROWS: usize = FIELDS / 2;
pub(crate) const MOVES: usize = 2_000_000;
/// Values in the JSON of a record or of rules: room for the most moves, twice, and a strength table.
pub(crate) const LOOSE_VALUES: usize = 6_000_000;

// Boards. The side and the area count holes too.
pub(crate) const SIDE: usize = 1024;
pub(crate) const AREA: usize = 512 * 512;
pub(crate) const SEATS: usize = 20_000;
pub(crate) const VALUE: u16 = 9_999;
/// The values of all cells together, since every total has an entry in the table of ranks.
pub(crate) const POINTS: u64 = 8_000_000;

// Searches, for one move.
pub(crate) const SIMULATIONS: u64 = 1_000_000_000;
pub(crate) const THINKING: std::time::Duration = std::time::Duration::from_secs(24 * 60 * 60);
pub(crate) const SEARCH_MEGABYTES: u64 = 65_536;
/// Simulations of a search with a user's evaluator, and of all those that run side by side.
pub(crate) const EVALUATED_NODES: usize = 1_000_000;

// Learning.
pub(crate) const TRAINING_GAMES: u64 = 1_000_000_000;
/// Games in which an agent moves at once.
pub(crate) const BATCH: usize = 65_536;
/// Entries of the observations and masks of one batch.
pub(crate) const ARRAY_ENTRIES: usize = 1 << 30;
/// The arrays of one chunk of self-play, or of one call of an evaluator, unless one row is larger.
pub(crate) const CHUNK_BYTES: usize = 60_000_000;

// Runs of one layout and order.
pub(crate) const THREADS: usize = 1_024;
pub(crate) const GAMES: u64 = 1_000_000_000_000_000;
pub(crate) const PLACEMENTS: usize = 10_000;
/// The cells of all placements together, since each is kept ready to play.
pub(crate) const PLACED_CELLS: usize = 20_000_000;
/// The cells of all placements in an explained run, where each cell has counts of its own.
pub(crate) const EXPLAINED_CELLS: usize = AREA;
/// The distinct games that a run on a fixed deal remembers, to count repeats.
pub(crate) const DISTINCT_GAMES: usize = 1_000;

// Arenas and leagues.
pub(crate) const AGENTS: usize = 64;
pub(crate) const SWEEP: usize = 64;
pub(crate) const LINEUPS: usize = 20_000;
pub(crate) const LINEUP_SIDES: usize = 1_024;
/// Numbers of games for which a league keeps a lineup's tallies. The smallest make room.
pub(crate) const LEAGUE_STAGES: usize = 32;

// Studies, over all their grids, and searches for a fairer layout.
pub(crate) const STUDY_ROWS: usize = 10_000;
pub(crate) const STUDY_GRIDS: usize = 200;
pub(crate) const STUDY_PLACEMENTS: usize = 100_000;
pub(crate) const STUDY_ROUNDS: usize = 100;
pub(crate) const BALANCE_CELLS: usize = 1_024;
pub(crate) const BALANCE_AGENTS: usize = 8;
pub(crate) const BALANCE_SEATS: usize = 16;

/// Checks a number of threads against the limit. `None` means one for each core.
pub(crate) fn check_threads(threads: Option<usize>) -> Result<()> {
    if let Some(threads) = threads.filter(|n| !(1..=THREADS).contains(n)) {
        bail!(Limit, "threads must be from 1 to {THREADS}, not {threads}");
    }
    Ok(())
}
