// A game as the engine reported it, move by move. No rule is known here: a move says which square
// changed hands and what the empires then had.

import { FACE_DOWN, NOBODY } from "./squares.js";
/** @import { Position } from "./squares.js" */

/** @typedef {[seat: number, points: number, cells: number]} Change */
/** @typedef {[seat: number, move: string, square: number | null, changes: Change[], story: string | null]} Turn */

/**
 * The `ReplayData` of `replay.rs`, where its fields are described.
 * @typedef {object} ReplayData
 * @property {string} title
 * @property {string} about
 * @property {string} ending
 * @property {boolean} is_over
 * @property {Position} end
 * @property {boolean} is_hidden
 * @property {string[]} colours
 * @property {string[]} agents
 * @property {number[]} people
 * @property {{side: number, capital: number, points: number}[]} seats
 * @property {Turn[]} moves
 * @property {number[]} rounds
 * @property {Record<number, [text: string, value: number]>} strengths
 */

/**
 * An empire from the moment when `since` moves had been played. One that is out has no cells, and
 * keeps the points with which it fell.
 * @typedef {{seat: number, since: number, points: number, cells: number}} Empire
 */

export class Timeline {
  /** @type {number[]} The numbers of the moves that are attacks, from 1. */
  attacks = [];

  /** @param {ReplayData} game */
  constructor(game) {
    this.game = game;
    this.length = game.moves.length;
    /** The only person's seat, if just one played. */
    this.you = game.people.length === 1 ? game.people[0] : undefined;
    /** @type {Empire[][]} By seat: the start and each change. */
    this.histories = game.seats.map(({ points }, seat) => [{ seat, since: 0, points, cells: 1 }]);
    game.moves.forEach(([, move, , changes], index) => {
      if (move.startsWith("attack")) this.attacks.push(index + 1);
      for (const [seat, points, cells] of changes) {
        const kept = cells ? points : this.empire(seat, index).points;
        this.histories[seat]?.push({ seat, since: index + 1, points: kept, cells });
      }
    });
  }

  /** @param {number} seat */
  nameOf(seat) {
    return seat === this.you ? `You (seat ${seat + 1})` : `Seat ${seat + 1}`;
  }

  /** The game with other moves after the first so many. @param {number} played @param {Turn[]} turns */
  branch(played, turns) {
    return new Timeline({ ...this.game, moves: [...this.game.moves.slice(0, played), ...turns] });
  }

  /** What the players saw after so many moves. @param {number} played @returns {Position} */
  position(played) {
    const { end, is_hidden, colours, seats, moves } = this.game;
    const owners = this.#owners(played);
    const capitals = seats.map(({ capital }, seat) =>
      this.empire(seat, played).cells ? capital : null,
    );
    const [, , square = null, changes = []] = moves[played - 1] ?? [];
    const before = changes.some(([, , cells]) => !cells) && this.#owners(played - 1);
    const taken = before && [...owners.keys()].filter((at) => owners[at] !== before[at]);
    const position = {
      ...end,
      owners,
      capitals,
      colours,
      last: taken || (square === null ? [] : [square]),
    };
    if (!is_hidden) return position;
    const cards = end.cards.map((card, at) =>
      card !== null && owners[at] === NOBODY ? FACE_DOWN : card,
    );
    return {
      ...position,
      cards,
      values: end.values?.map((value, at) => (owners[at] === NOBODY ? null : value)),
    };
  }

  /** @param {number} played */
  #owners(played) {
    const { end, seats, moves } = this.game;
    const owners = new Int32Array(end.cards.length).fill(NOBODY);
    seats.forEach(({ capital }, seat) => (owners[capital] = seat));
    // The squares of a fallen empire are not listed: they all go to the seat that gained.
    const falls = [];
    for (const [, , square, [gainer, loser]] of moves.slice(0, played)) {
      if (gainer && square !== null) owners[square] = gainer[0];
      if (gainer && loser?.[2] === 0) falls.push({ fallen: loser[0], heir: gainer[0] });
    }
    const heirs = seats.map((_, seat) => seat);
    for (const { fallen, heir } of falls.reverse()) heirs[fallen] = heirs[heir] ?? heir;
    return owners.map((seat) => heirs[seat] ?? NOBODY);
  }

  /** What a seat has after so many moves. @param {number} seat @param {number} played */
  empire(seat, played) {
    const history = this.histories[seat] ?? [];
    return /** @type {Empire} */ (history[countWhile(history, ({ since }) => since <= played) - 1]);
  }

  /** The seats of a side. @param {number} side */
  seatsOf(side) {
    return this.game.seats.flatMap((each, seat) => (each.side === side ? [seat] : []));
  }

  /** The complete rounds after so many moves, and as a fraction the part of the next. @param {number} played */
  rounds(played) {
    const ends = this.game.rounds;
    const complete = countWhile(ends, (end) => end <= played);
    const [from, to] = [ends[complete - 1] ?? 0, ends[complete] ?? this.length + 1];
    return complete + (played - from) / (to - from);
  }

  /** The moves played when so many rounds are complete, which may be a fraction. @param {number} rounds */
  afterRounds(rounds) {
    const [ends, complete] = [this.game.rounds, Math.floor(rounds)];
    if (rounds <= 0) return 0;
    if (complete > ends.length) return this.length;
    const [from, to] = [ends[complete - 1] ?? 0, ends[complete] ?? this.length + 1];
    return Math.min(this.length, Math.round(from + (rounds - complete) * (to - from)));
  }
}

/**
 * The length of the beginning of a sorted list for which `holds` is true.
 * @template T @param {T[]} list @param {(item: T) => boolean} holds
 */
function countWhile(list, holds) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(/** @type {T} */ (list[middle]))) low = middle + 1;
    else high = middle;
  }
  return low;
}
