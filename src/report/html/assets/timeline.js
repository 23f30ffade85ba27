// The game as the engine reported it, move by move. No rule is known here: a move says which
// square changed hands and what the empires then had. Seats are indices, from 0.

const NOBODY = -1;

class Timeline {
  constructor(game) {
    this.game = game;
    this.length = game.moves.length;
    /** By seat: [moves played, points, cells] at the start and after each change. */
    this.histories = game.seats.map(({ points }) => [[0, points, 1]]);
    game.moves.forEach(([, , , changes], index) => {
      for (const [seat, points, cells] of changes) this.histories[seat].push([index + 1, points, cells]);
    });
  }

  /** The owner of each square after so many moves. */
  owners(played) {
    const { width, height, seats, moves } = this.game;
    const owners = new Int32Array(width * height).fill(NOBODY);
    seats.forEach(({ capital }, seat) => (owners[capital] = seat));
    // The squares of a fallen empire are not listed: they all go to the move's first seat.
    const falls = [];
    for (let index = 0; index < played; index++) {
      const [, , square, changes] = moves[index];
      if (square !== null) owners[square] = changes[0][0];
      if (changes[1]?.[2] === 0) falls.push([changes[1][0], changes[0][0]]);
    }
    const heirs = seats.map((_, seat) => seat);
    for (const [fallen, heir] of falls.reverse()) heirs[fallen] = heirs[heir];
    return owners.map((seat) => (seat === NOBODY ? NOBODY : heirs[seat]));
  }

  /** What a seat has after so many moves. */
  empire(seat, played) {
    const history = this.histories[seat];
    const [, points, cells] = history[countWhile(history, ([since]) => since <= played) - 1];
    return { seat, points, cells };
  }

  /** The complete rounds after so many moves, and as a fraction the part of the next. */
  rounds(played) {
    const ends = this.game.rounds;
    const complete = countWhile(ends, (end) => end <= played);
    const [from, to] = [ends[complete - 1] ?? 0, ends[complete] ?? this.length + 1];
    return complete + (played - from) / (to - from);
  }

  /** The moves played when so many rounds are complete. */
  afterRounds(rounds) {
    return rounds <= 0 ? 0 : (this.game.rounds[rounds - 1] ?? this.length);
  }
}

/** The length of the beginning of a sorted list for which `holds` is true. */
function countWhile(list, holds) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
