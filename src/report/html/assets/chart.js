// Lines through the rounds of a game, with a cursor at the move that is shown.

import { INK, MUTED, PAPER, WASH } from "./colours.js";
import { element, shape, update } from "./dom.js";
/** @import { Pair } from "./squares.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Line
 * @property {string} name It is written at the line's end.
 * @property {{stroke: string, "stroke-dasharray": string}} style
 * @property {Pair[]} points The moves played, and the figure from then on.
 */

const [WIDTH, HEIGHT] = [400, 196];
const [LEFT, RIGHT, TOP, BOTTOM] = [54, 376, 42, 168];
const FONT_SIZE = 14;
/** Lines differ in their dashes as well as their colour. */
const DASHES = ["none", "7 3", "2 2", "9 3 2 3"];

/** The style of a seat's line. @param {Timeline} timeline @param {number} seat */
export function lineStyle(timeline, seat) {
  return {
    stroke: timeline.game.colours[seat] ?? INK,
    "stroke-dasharray": DASHES[seat % DASHES.length] ?? "none",
  };
}

/** Up to five round numbers from 0, of which the last is at least `max`. @param {number} max */
function ticks(max) {
  const unit = 10 ** Math.floor(Math.log10(max / 4));
  const step = unit * ([1, 2, 2.5, 5].find((factor) => factor * unit * 4 >= max) ?? 10);
  return Array.from({ length: Math.ceil(max / step - 1e-9) + 1 }, (_, index) =>
    Number((index * step).toPrecision(6)),
  );
}

export class Chart {
  #lines = shape("g", { class: "lines" });
  #cursor = shape("path", { d: `M0 ${TOP}V${BOTTOM}`, stroke: INK });
  #timeline;
  #rounds;
  #max;

  /**
   * @param {Timeline} timeline
   * @param {{name: string, title: string, caption: string, max: number, unit?: string}} about
   * @param {(played: number) => void} go Shows the move that is clicked.
   */
  constructor(timeline, { name, title, caption, max, unit = "" }, go) {
    const levels = ticks(max || 1);
    this.#timeline = timeline;
    this.#max = Math.max(...levels);
    this.#rounds = Math.max(1, Math.ceil(timeline.rounds(timeline.length)));
    const axes = shape("g", { fill: MUTED });
    for (const level of levels) {
      const words =
        level.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }) + unit;
      axes.append(
        shape("path", { d: `M${LEFT} ${this.#y(level)}H${RIGHT}`, stroke: level ? WASH : MUTED }),
        shape("text", { x: LEFT - 6, y: this.#y(level) + 5, "text-anchor": "end" }, words),
      );
    }
    for (const round of ticks(this.#rounds).filter(
      (round) => Number.isInteger(round) && round <= this.#rounds,
    )) {
      axes.append(
        shape(
          "text",
          {
            x: LEFT + (round / this.#rounds) * (RIGHT - LEFT),
            y: BOTTOM + 20,
            "text-anchor": "middle",
          },
          String(round),
        ),
      );
    }
    const picture = shape(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `${title}, by round`,
        "font-family": "Helvetica,Arial,sans-serif",
        "font-size": FONT_SIZE,
        fill: INK,
      },
      shape("rect", { width: WIDTH, height: HEIGHT, fill: PAPER }),
      shape(
        "text",
        { x: 2, y: 20 },
        shape("tspan", { "font-size": 17, "font-weight": "bold" }, title),
        shape("tspan", { fill: MUTED }, " by round"),
      ),
      axes,
      this.#cursor,
      this.#lines,
    );
    picture.addEventListener("click", ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      go(
        timeline.afterRounds(
          ((((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)) * this.#rounds,
        ),
      );
    });
    const link = element("a", { class: "save", download: `${name}.svg` }, "Save as SVG");
    this.root = element(
      "figure",
      { id: name, class: "chart" },
      picture,
      element("figcaption", {}, `${caption} `, link),
    );
  }

  /** @param {number} played */
  #x(played) {
    return Number(
      (LEFT + (this.#timeline.rounds(played) / this.#rounds) * (RIGHT - LEFT)).toFixed(1),
    );
  }

  /** @param {number} figure */
  #y(figure) {
    return Number((BOTTOM - (figure / this.#max) * (BOTTOM - TOP)).toFixed(1));
  }

  /** @param {Line[]} lines @param {Pair[]} rings Points to draw attention to. */
  draw(lines, rings = []) {
    const ends = lines.map((line) => {
      const [played, figure] = line.points.at(-1) ?? [0, 0];
      return { ...line, x: this.#x(played), y: this.#y(figure), baseline: this.#y(figure) - 6 };
    });
    // From the lowest, each name moves up until it is clear of those below it.
    ends
      .toSorted((a, b) => b.y - a.y)
      .forEach((end, place, sorted) => {
        const below = sorted.slice(0, place).filter(({ x }) => Math.abs(x - end.x) < 24);
        end.baseline = Math.min(end.baseline, ...below.map(({ baseline }) => baseline - FONT_SIZE));
      });
    const drawn = ends.map(({ name, style, points, x, y, baseline }) => {
      const steps = points.map(
        ([played, figure], index) =>
          `${index ? "H" : "M"}${this.#x(played)}${index ? "V" : " "}${this.#y(figure)}`,
      );
      const halo = { stroke: PAPER, "stroke-width": 3, "paint-order": "stroke" };
      return shape(
        "g",
        {},
        shape("path", {
          d: steps.join(""),
          fill: "none",
          "stroke-width": 2,
          "stroke-linejoin": "round",
          ...style,
        }),
        shape("circle", { cx: x, cy: y, r: 3.5, fill: style.stroke }),
        shape(
          "text",
          { x: x + 10, y: baseline, "font-weight": "bold", "text-anchor": "middle", ...halo },
          name,
        ),
      );
    });
    const ring = (/** @type {Pair} */ [played, figure]) =>
      shape("circle", {
        class: "ring",
        cx: this.#x(played),
        cy: this.#y(figure),
        r: 5,
        fill: "none",
        stroke: INK,
        "stroke-width": 1.5,
      });
    this.#lines.replaceChildren(...drawn, ...rings.map(ring));
  }

  /** @param {number} played */
  show(played) {
    update(this.#cursor, { transform: `translate(${this.#x(played)})` });
  }
}
