//! An alpha-beta search with a transposition table, written on the public API alone.

use std::time::{Duration, Instant};

use digit_kings::agents::{Analysis, Candidate};
use digit_kings::{Agent, Dealer, Game, Greedy, Layout, Move, Order, Result, Rng, Rules, View};

const WIN: i32 = 1_000;
const TABLE_SIZE: usize = 1 << 16;

/// Bounds on the value of a position, searched to a depth.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    depth: u32,
    lower: i32,
    upper: i32,
}

/// A paranoid search: all the other sides play against the mover's.
#[derive(Clone, Default)]
struct AlphaBeta {
    depth: u32,
    uses_table: bool,
    table: Vec<Entry>,
    /// A stack of the legal moves of each position on the current line.
    moves: Vec<Move>,
    side: usize,
    nodes: u64,
}

impl AlphaBeta {
    /// The side's lead in cells and frontier over all the others, or its share of a finished game.
    fn evaluate(&self, game: &Game) -> i32 {
        if let Some(shares) = game.shares() {
            return ((2.0 * shares[self.side] - 1.0) * f64::from(WIN)) as i32;
        }
        let score = |&seat| {
            let score = (4 * game.cells(seat) + game.frontier(seat).len()) as i32;
            if game.side(seat) == self.side { score } else { -score }
        };
        game.order().iter().map(score).sum::<i32>().clamp(-WIN, WIN)
    }

    /// The value of `line[0]`: exact between `alpha` and `beta`, and a bound outside them. The rest
    /// of `line` has room for a position at each further depth.
    fn search(&mut self, line: &mut [Game], alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        let depth = line.len() as u32 - 1;
        if depth == 0 || line[0].is_over() {
            return self.evaluate(&line[0]);
        }
        if !self.uses_table {
            return self.best_child(line, alpha, beta);
        }
        // Only an entry of the same depth is used, so that the table changes no value.
        let key = line[0].key();
        let slot = key as usize % TABLE_SIZE;
        let mut entry = Some(self.table[slot])
            .filter(|entry| (entry.key, entry.depth) == (key, depth))
            .unwrap_or(Entry { key, depth, lower: -WIN, upper: WIN });
        if entry.upper <= alpha {
            return entry.upper;
        }
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        }
        let value = self.best_child(line, alpha, beta);
        if value > alpha {
            entry.lower = value;
        }
        if value < beta {
            entry.upper = value;
        }
        self.table[slot] = entry;
        value
    }

    fn best_child(&mut self, line: &mut [Game], mut alpha: i32, mut beta: i32) -> i32 {
        let (game, rest) = line.split_first_mut().expect("a line has a position");
        let is_own = game.to_move().is_some_and(|seat| game.side(seat) == self.side);
        let (first, mut best) = (self.moves.len(), if is_own { -WIN } else { WIN });
        game.each_legal_move(|chosen| self.moves.push(chosen));
        // Backwards, so that attacks come before annexations.
        for index in (first..self.moves.len()).rev() {
            rest[0].clone_from(game);
            rest[0].play_unchecked(self.moves[index]);
            let value = self.search(rest, alpha, beta);
            if is_own {
                (best, alpha) = (best.max(value), alpha.max(value));
            } else {
                (best, beta) = (best.min(value), beta.min(value));
            }
            if alpha >= beta {
                break;
            }
        }
        self.moves.truncate(first);
        best
    }
}

impl Agent for AlphaBeta {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Ok(self.analyse(view, rng)?.chosen())
    }

    fn analyse(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Analysis> {
        (self.side, self.nodes) = (view.side(view.seat()), 0);
        self.table = vec![Entry::default(); if self.uses_table { TABLE_SIZE } else { 0 }];
        // A sample is the position itself, or with face-down cards a guess at it.
        let root = view.sample(rng);
        let (mut line, mut valued) = (vec![root.clone(); self.depth.max(1) as usize], Vec::new());
        for chosen in root.legal_moves() {
            let (mut candidate, before) = (Candidate::new(chosen), self.nodes);
            line[0].clone_from(&root);
            line[0].play_unchecked(chosen);
            let value = self.search(&mut line, -WIN, WIN);
            candidate.value = Some(f64::from(value + WIN) / f64::from(2 * WIN));
            candidate.visits = self.nodes - before;
            valued.push((value, candidate));
        }
        valued.sort_by_key(|&(value, _)| -value);
        let candidates: Vec<Candidate> = valued.into_iter().map(|(_, one)| one).collect();
        let chosen = candidates.first().map_or(Move::Pass, |best| best.action);
        Ok(Analysis::new(chosen).with_candidates(candidates).with_simulations(self.nodes))
    }
}

/// Prints a row for each position, and returns the nodes without the table and with it.
fn compare(depth: u32) -> Result<[u64; 2]> {
    let dealer = Dealer::new(&Layout::builtin("9x6-duel")?, &Rules::default(), &Order::Fixed, 1)?;
    let (mut nodes, mut times, mut rng) = ([0; 2], [Duration::ZERO; 2], Rng::new(1));
    println!("deal  table  move       value       nodes       time");
    for deal in 0..4 {
        let mut game = dealer.deal(deal)?.game();
        while game.round() < 6 && !game.is_over() {
            game.play(Greedy.choose(&game.view(&[]), &mut rng)?)?;
        }
        let mut values = [Vec::new(), Vec::new()];
        for (run, table) in ["no", "yes"].into_iter().enumerate() {
            let mut agent = AlphaBeta { depth, uses_table: run == 1, ..AlphaBeta::default() };
            let start = Instant::now();
            let analysis = agent.analyse(&game.view(&[]), &mut rng)?;
            let (time, chosen, visited) = (start.elapsed(), analysis.chosen(), agent.nodes);
            values[run] = analysis.candidates().iter().map(|one| (one.action, one.value)).collect();
            let value = analysis.candidates()[0].value.unwrap_or_default();
            println!("{deal:4}  {table:5}  {chosen:9} {value:6.4} {visited:11} {time:>10.1?}");
            nodes[run] += visited;
            times[run] += time;
        }
        assert_eq!(values[0], values[1], "the table must not change the value of any move");
    }
    let (fewer, faster) = (nodes[0] as f64 / nodes[1] as f64, times[0].div_duration_f64(times[1]));
    println!(
        "With the table: the same values, {fewer:.1} times fewer nodes, {faster:.1} times as fast."
    );
    Ok(nodes)
}

#[test]
fn the_table_saves_nodes_and_changes_no_value() {
    let [without, with] = compare(5).unwrap();
    assert!(with < without * 9 / 10);
}
