// The review of a game: each side's chance, the worst moves, and each move beside the best.

import { Chart, lineStyle } from "./chart.js";
import { element } from "./dom.js";
/** @import { Mark } from "./faces.js" */
/** @import { Pair } from "./squares.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * The `ReviewedMove` of `replay.rs`. Its seat counts from 1, and values and chances are from 0 to 1.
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
  #list = element("ol", { id: "mistakes" });
  #note = element("p", { class: "note" });
  #seat = element("select", {}, element("option", { value: 0 }, "Everybody"));
  #more = element("button", { type: "button" }, "Show all");
  #listed = MAX_MISTAKES;
  #isComplete = false;
  #played = 0;
  #timeline;
  #chart;
  #go;

  /** @param {Timeline} timeline @param {(played: number) => void} go */
  constructor(timeline, go) {
    this.#timeline = timeline;
    this.#go = go;
    const caption = "Estimated by search, or proven between two sides. Rings mark the moves listed below.";
    this.#chart = new Chart(
      timeline,
      { name: "chances", title: "Chance of winning", caption, max: 100, unit: "%" },
      go,
    );
    this.#seat.addEventListener("change", () => this.#draw());
    this.#more.addEventListener("click", () => {
      this.#listed = Infinity;
      this.#draw();
    });
    const heading = element(
      "div",
      { class: "heading" },
      element("h2", {}, "Worst moves"),
      element("label", {}, "By ", this.#seat),
    );
    this.root = element(
      "section",
      { class: "review", hidden: "" },
      this.#chart.root,
      heading,
      this.#list,
      this.#more,
      this.#note,
    );
  }

  /** @param {ReviewedMove[]} moves In the order of play. @param {boolean} isComplete */
  update(moves, isComplete) {
    [this.#moves, this.#isComplete] = [
      new Map(moves.map((move) => [move.number, move])),
      isComplete,
    ];
    const offered = new Set([...this.#seat.options].map(({ value }) => Number(value)));
    for (const seat of new Set(moves.map(({ seat }) => seat).sort((a, b) => a - b))) {
      const next = [...this.#seat.options].find(({ value }) => Number(value) > seat);
      if (!offered.has(seat))
        this.#seat.add(element("option", { value: seat }, `Seat ${seat}`), next);
    }
    this.root.hidden = false;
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
    const verdict =
      best === move
        ? "No better move was found"
        : mistake
          ? `A mistake: ${best} gives ${percent(best_value)}`
          : `No clear mistake, though ${best} gives ${percent(best_value)}`;
    /** @type {Mark[]} */
    const marks = [];
    if (mistake && square !== null)
      marks.push({ square, kind: "danger", label: "played", title: `Played: ${move}` });
    if (mistake && best_square !== null)
      marks.push({ square: best_square, kind: "hint", label: "better", title: `Better: ${best}` });
    return {
      words: `Next, seat ${seat} plays ${move}: ${chance}. ${verdict}${proven ? " (proven)" : ""}.`,
      marks,
    };
  }

  #draw() {
    const [timeline, moves, seat] = [
      this.#timeline,
      [...this.#moves.values()],
      Number(this.#seat.value),
    ];
    const mistakes = moves
      .filter((move) => move.mistake && (!seat || move.seat === seat))
      .sort((a, b) => Number(b.person) - Number(a.person) || b.severity - a.severity);
    const listed = mistakes.slice(0, this.#listed);
    // A button that stays keeps the focus, and a click on it, while more moves are judged.
    const old = new Map([...this.#list.children].map((item) => [item.id, item]));
    const items = listed.map((move) => old.get(itemId(move)) ?? this.#item(move));
    for (const item of old.values()) if (!items.includes(item)) item.remove();
    items.forEach(
      (item, place) =>
        item === this.#list.children[place] ||
        this.#list.insertBefore(item, this.#list.children[place] ?? null),
    );
    this.#more.hidden = listed.length === mistakes.length;

    const whole = moves.filter(({ local }) => !local);
    this.#chart.draw(
      chanceLines(timeline, whole),
      listed.filter(({ local }) => !local).map(({ number, value }) => [number, 100 * value]),
    );
    this.#chart.root.hidden = !whole.length;
    this.#note.textContent = [
      this.#isComplete &&
        !mistakes.length &&
        (moves.length ? "No mistake was found." : "There is no move to review."),
      this.#isComplete &&
        moves.length &&
        moves.length < timeline.length &&
        `${moves.length} of the ${timeline.length} moves were judged.`,
      whole.length < moves.length &&
        "While many empires are in, a move is judged among its nearest rivals, and the chart has no chances.",
    ]
      .filter(Boolean)
      .join(" ");
    this.show(this.#played);
  }

  /** @param {ReviewedMove} judged */
  #item(judged) {
    const { number, round, seat, person, move, value, best, best_value } = judged;
    const button = element(
      "button",
      {
        type: "button",
        value: number - 1,
        style: `border-left-color: ${this.#timeline.game.colours[seat - 1]}`,
      },
      element("span", { class: "who" }, `Seat ${seat}${person ? " (a person)" : ""}, move ${number}, round ${round}`),
      element("span", { class: "played" }, `${move} (${percent(value)})`),
      element("span", { class: "better" }, `better: ${best} (${percent(best_value)})`),
    );
    button.addEventListener("click", () => this.#go(number - 1));
    return element("li", { id: itemId(judged) }, button);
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
  const leaders = peaks
    .filter(({ peak }) => peak > 0)
    .sort((a, b) => b.peak - a.peak)
    .slice(0, MAX_SIDES);
  return leaders
    .sort((a, b) => a.side - b.side)
    .map(({ side }) => {
      const seats = timeline.seatsOf(side);
      /** @type {Pair[]} */
      const points = [[first.number - 1, 100 * (first.chances_before[side] ?? 0)]];
      for (const { number, chances_after } of moves) {
        if (!seats.some((seat) => timeline.empire(seat, number - 1).cells)) break;
        points.push([number, 100 * (chances_after[side] ?? 0)]);
      }
      const name = seats.map((seat) => seat + 1).join("+");
      return { name, style: lineStyle(timeline, seats[0] ?? side), points };
    });
}
