//! The largest inputs that are accepted. Each is far above real use; past it comes a quick refusal.

/// Squares along one side of a board.
pub(crate) const SIDE: usize = 1024;
/// Squares of a board, holes included.
pub(crate) const AREA: usize = 512 * 512;
/// Seats in a game.
pub(crate) const SEATS: usize = 20_000;
/// The value of one cell.
pub(crate) const VALUE: u16 = 9_999;
/// The values of all cells together, since every total has an entry in the table of ranks.
pub(crate) const POINTS: u64 = 8_000_000;
/// The size of an input file.
pub(crate) const FILE_BYTES: usize = 64 << 20;
/// The size of a rules file.
pub(crate) const RULES_BYTES: usize = 1 << 20;
/// Fields of a layout, a map or a strength table that are not empty.
pub(crate) const FIELDS: usize = 2_000_000;
/// Totals in a strength table.
pub(crate) const TABLE_ROWS: usize = FIELDS / 2;
/// Games in one run of a layout and order, over all its placements.
pub(crate) const GAMES: u64 = 1_000_000_000_000_000;
/// Agents in an arena.
pub(crate) const AGENTS: usize = 64;
/// Moves in a record.
pub(crate) const MOVES: usize = 2_000_000;
