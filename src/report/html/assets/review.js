// The review of a game: each side's chance, the worst moves, and each move beside the best.

import { Chart } from "./chart.js";
import { append, fill, find, html } from "./dom.js";
/** @import { Mark } from "./faces.js" */
/** @import { Pair } from "./squares.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * A move of `review_data` in `replay.rs`. Its seat counts from 1, and values and chances are from 0 to 1.
 * @typedef {object} ReviewedMove
 * @property {number} number
 * @property {number} round
 * @property {number} seat
 * @property {string} move
 * @property {number} value
 * @property {number | null} square
 * @property {string} best
 * @property {number} best_value
 * @property {number | null} best_square
 * @property {number} severity
 * @property {boolean} person
 * @property {boolean} mistake
 * @property {boolean} proven
 * @property {boolean} local
 * @property {number[]} chances_before
 * @property {number[]} chances_after
 */

/** The most mistakes that are listed at first. */
const MAX_MISTAKES = 5;
/** The most sides in the chart. */
const MAX_SIDES = 8;

const percent = (/** @type {number} */ chance) => `${Math.round(100 * chance)}%`;

/** Later searches may change a move's value, and then its item is made anew. @param {ReviewedMove} move */
const itemId = ({ number, value }) => `mistake-${number}-${Math.round(100 * value)}`;

export class ReviewPanel {
  /** @type {Map<number, ReviewedMove>} By number. */
  #moves = new Map();
  #listed = MAX_MISTAKES;
  #isComplete = false;
  #played = 0;
  #timeline;
  #go;
  #root;
  #chart;
  #seat;
  #list;
  #more;

  /** @param {Element} host @param {Timeline} timeline @param {(played: number) => void} go */
  constructor(host, timeline, go) {
    this.#timeline = timeline;
    this.#go = go;
    const root = (this.#root = append(host, html`<section class="review" hidden></section>`));
    const caption =
      "Estimated by search, or proven between two sides. Rings mark the moves listed below.";
    const about = { name: "chances", title: "Chance of winning", caption, max: 100, unit: "%" };
    this.#chart = new Chart(root, timeline, about, go);
    append(
      root,
      html`<div class="heading">
      <h2>Worst moves</h2><label>By <select><option value="0">Everybody</option></select></label>
    </div>`,
    );
    this.#list = append(root, html`<ol id="mistakes"></ol>`);
    this.#more = append(root, html`<button type="button">Show all</button>`);
    append(root, html`<p class="note"></p>`);
    this.#seat = find(root, "select", HTMLSelectElement);
    this.#seat.addEventListener("change", () => this.#draw());
    this.#more.addEventListener("click", () => {
      this.#listed = Infinity;
      this.#draw();
    });
  }

  /** @param {ReviewedMove[]} moves In the order of play. @param {boolean} isComplete */
  update(moves, isComplete) {
    this.#moves = new Map(moves.map((move) => [move.number, move]));
    this.#isComplete = isComplete;
    const offered = new Set([...this.#seat.options].map(({ value }) => Number(value)));
    for (const seat of new Set(
      moves.map(({ seat }) => seat).filter((seat) => !offered.has(seat)),
    )) {
      const next = [...this.#seat.options].find(({ value }) => Number(value) > seat);
      this.#seat.add(new Option(`Seat ${seat}`, String(seat)), next);
    }
    this.#root.removeAttribute("hidden");
    this.#draw();
  }

  /** @param {number} played */
  show(played) {
    this.#played = played;
    this.#chart.show(played);
    for (const button of this.#list.querySelectorAll("button"))
      button.ariaCurrent = String(button.value === String(played));
  }

  /** The move that comes after so many, in words and as marks on the board. @param {number} played */
  next(played) {
    const judged = this.#moves.get(played + 1);
    if (!judged) return { words: "", marks: [] };
    const { seat, move, value, square, best, best_value, best_square, mistake, proven, local } =
      judged;
    const chance = `${percent(value)} ${local ? "among its nearest rivals" : "to win"}`;
    const better = `${mistake ? "A mistake:" : "No clear mistake, though"} ${best} gives ${percent(best_value)}`;
    const verdict =
      (best === move ? "No better move was found" : better) + (proven ? " (proven)" : "");
    /** @type {Mark[]} */
    const marks = [];
    if (mistake && square !== null)
      marks.push({ square, kind: "danger", label: "played", title: `Played: ${move}` });
    if (mistake && best_square !== null)
      marks.push({ square: best_square, kind: "hint", label: "better", title: `Better: ${best}` });
    return { words: `Next, seat ${seat} plays ${move}: ${chance}. ${verdict}.`, marks };
  }

  #draw() {
    const [moves, seat, list] = [[...this.#moves.values()], Number(this.#seat.value), this.#list];
    const mistakes = moves
      .filter((move) => move.mistake && (!seat || move.seat === seat))
      .sort((a, b) => Number(b.person) - Number(a.person) || b.severity - a.severity);
    const listed = mistakes.slice(0, this.#listed);
    // A button that stays keeps the focus, and a click on it, while more moves are judged.
    const ids = new Set(listed.map(itemId));
    for (const item of [...list.children]) if (!ids.has(item.id)) item.remove();
    listed.forEach((move, place) => {
      const item = list.children.namedItem(itemId(move)) ?? this.#addItem(move);
      if (item !== list.children[place]) list.children[place]?.before(item);
    });
    this.#more.toggleAttribute("hidden", listed.length === mistakes.length);

    const [whole, all] = [moves.filter(({ local }) => !local), this.#timeline.length];
    const rings = listed.filter(({ local }) => !local);
    this.#chart.draw(
      chanceLines(this.#timeline, whole),
      rings.map((move) => [move.number, 100 * move.value]),
    );
    this.#chart.root.toggleAttribute("hidden", !whole.length);
    const isDone = this.#isComplete && moves.length > 0;
    fill(find(this.#root, ".note", Element), [
      this.#isComplete && !moves.length && "There is no move to review.",
      isDone && !mistakes.length && "No mistake was found. ",
      isDone && moves.length < all && `${moves.length} of the ${all} moves were judged. `,
      whole.length < moves.length &&
        "While many empires are in, a move is judged among its nearest rivals, and the chart has no chances.",
    ]);
    this.show(this.#played);
  }

  /** @param {ReviewedMove} judged */
  #addItem(judged) {
    const { number, round, seat, person, move, value, best, best_value } = judged;
    const item = append(
      this.#list,
      html`<li id="${itemId(judged)}">
      <button type="button" value="${number - 1}"
        style="border-left-color: ${this.#timeline.game.colours[seat - 1]}">
        <span class="who">Seat ${seat}${person && " (a person)"}, move ${number}, round ${round}</span>
        <span class="played">${move} (${percent(value)})</span>
        <span class="better">better: ${best} (${percent(best_value)})</span>
      </button>
    </li>`,
    );
    find(item, "button", Element).addEventListener("click", () => this.#go(number - 1));
    return item;
  }
}

/**
 * The chance of each side that ever has one, for as long as it is in.
 * @param {Timeline} timeline
 * @param {ReviewedMove[]} moves They all have chances.
 */
function chanceLines(timeline, moves) {
  const [first] = moves;
  if (!first) return [];
  const peaks = first.chances_before.map((chance, side) => ({
    side,
    peak: moves.reduce((peak, move) => Math.max(peak, move.chances_after[side] ?? 0), chance),
  }));
  const leaders = peaks.filter(({ peak }) => peak > 0).sort((a, b) => b.peak - a.peak);
  const sides = leaders.slice(0, MAX_SIDES).map(({ side }) => side);
  return sides
    .sort((a, b) => a - b)
    .map((side) => {
      const seats = timeline.seatsOf(side);
      /** @type {Pair[]} */
      const points = [[first.number - 1, 100 * (first.chances_before[side] ?? 0)]];
      for (const { number, chances_after } of moves) {
        if (!seats.some((seat) => timeline.empire(seat, number - 1).cells)) break;
        points.push([number, 100 * (chances_after[side] ?? 0)]);
      }
      return { name: seats.map((seat) => seat + 1).join("+"), seat: side, points };
    });
}
