// The review of a game: each seat's accuracy, the worst moves, and each side's chance.

import { Chart } from "./chart.js";
import { append, fill, find, html } from "./dom.js";
import { isMarked, percent } from "./verdict.js";
/** @import { Pair } from "./squares.js" */
/** @import { Timeline, Turn } from "./timeline.js" */

/**
 * The `review_data` of `replay.rs`. Accuracies are by seat, and moves in the order of play.
 * @typedef {{moves: ReviewedMove[], accuracy: (number | null)[], about_accuracy: string}} ReviewData
 */

/**
 * Its seat counts from 1, and values and chances are from 0 to 1.
 * @typedef {object} ReviewedMove
 * @property {number} number
 * @property {number} round
 * @property {number} seat
 * @property {string} move
 * @property {number} value
 * @property {string} best
 * @property {number} best_value
 * @property {number} severity
 * @property {boolean} person
 * @property {boolean} mistake
 * @property {boolean} doubtful
 * @property {boolean} proven
 * @property {boolean} local
 * @property {number[]} chances_before
 * @property {number[]} chances_after
 * @property {string} words
 * @property {[played: Line, best: Line]} [lines]
 */

/**
 * A step has no turn if it would turn up a card.
 * @typedef {{words: string, steps: {move: string, square: number | null, turn: Turn | null}[]}} Line
 */

/** The most mistakes that are listed at first. */
const MAX_MISTAKES = 5;
/** The most sides in the chart, and the most seats whose accuracy is listed. */
const MAX_SIDES = 8;

/** Later searches may change a move's verdict, and then its item is made anew. @param {ReviewedMove} move */
const itemId = ({ number, value, best_value, proven }) =>
  ["mistake", number, Math.round(100 * value), Math.round(100 * best_value), proven].join("-");

export class ReviewPanel {
  /** @type {Map<number, ReviewedMove>} By number. */
  moves = new Map();
  /** @type {ReviewData["accuracy"]} */
  #accuracy = [];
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

  /**
   * @param {Element} host @param {Timeline} timeline @param {(played: number) => void} go
   * @param {(played: number) => void} goToMistake
   */
  constructor(host, timeline, go, goToMistake) {
    this.#timeline = timeline;
    this.#go = goToMistake;
    const root = (this.#root = append(
      host,
      html`<section class="review" hidden>
        <details>
          <summary>Accuracy</summary>
          <p></p>
        </details>
        <ul id="accuracy"></ul>
        <div class="heading">
          <h2>Worst moves</h2>
          <label
            >By
            <select>
              <option value="0">Everybody</option>
            </select></label
          >
        </div>
      </section>`,
    ));
    this.#list = append(root, html`<ol id="mistakes"></ol>`);
    this.#more = append(root, html`<button type="button">Show all</button>`);
    append(root, html`<p class="note"></p>`);
    const caption =
      "Estimated by search, or proven between two sides. Rings mark the moves listed above.";
    const about = { name: "chances", title: "Chance of winning", caption, max: 100, unit: "%" };
    this.#chart = new Chart(root, timeline, about, go);
    this.#seat = find(root, "select", HTMLSelectElement);
    if (timeline.you !== undefined)
      this.#seat.add(new Option(timeline.nameOf(timeline.you), `${timeline.you + 1}`, true, true));
    this.#seat.addEventListener("change", () => this.#draw());
    this.#more.addEventListener("click", () => {
      this.#listed = Infinity;
      this.#draw();
    });
  }

  /** @param {ReviewData} review @param {boolean} isComplete */
  update({ moves, accuracy, about_accuracy }, isComplete) {
    this.moves = new Map(moves.map((move) => [move.number, move]));
    [this.#accuracy, this.#isComplete] = [accuracy, isComplete];
    fill(find(this.#root, "details p", Element), about_accuracy);
    const offered = new Set([...this.#seat.options].map(({ value }) => Number(value)));
    for (const seat of new Set(
      moves.map(({ seat }) => seat).filter((seat) => !offered.has(seat)),
    )) {
      const next = [...this.#seat.options].find(({ value }) => Number(value) > seat);
      this.#seat.add(new Option(this.#timeline.nameOf(seat - 1), String(seat)), next);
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

  #draw() {
    const [moves, seat, list] = [[...this.moves.values()], Number(this.#seat.value), this.#list];
    this.#drawAccuracy(seat - 1);
    const mistakes = moves
      .filter((move) => isMarked(move) && (!seat || move.seat === seat))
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

  /** Of many seats, the chosen one and people's come first. @param {number} chosen */
  #drawAccuracy(chosen) {
    const { people, colours } = this.#timeline.game;
    const seats = [...new Set([chosen, ...people, ...this.#accuracy.keys()])];
    const listed = seats.filter((seat) => typeof this.#accuracy[seat] === "number");
    const item = (/** @type {number} */ seat) =>
      html`<li style="border-color: ${colours[seat]}">
        ${this.#timeline.nameOf(seat)} <b>${percent(this.#accuracy[seat] ?? 0)}</b>
      </li>`;
    fill(find(this.#root, "#accuracy", Element), listed.slice(0, MAX_SIDES).map(item));
  }

  /** @param {ReviewedMove} judged */
  #addItem(judged) {
    const { number, round, seat, move, value, best, best_value, doubtful, proven } = judged;
    const item = append(
      this.#list,
      html`<li id="${itemId(judged)}">
        <button
          type="button"
          value="${number - 1}"
          style="border-left-color: ${this.#timeline.game.colours[seat - 1]}"
        >
          <span class="who"
            >${this.#timeline.nameOf(seat - 1)}, move ${number}, round
            ${round}${(doubtful && ", doubtful") || (proven && ", proven")}</span
          >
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
