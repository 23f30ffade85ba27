// Lines through the rounds of a game, with a cursor at the move that is shown.

import { INK, MUTED, PAPER, WASH } from "./colours.js";
import { append, fill, find, html, update } from "./dom.js";
/** @import { Pair } from "./squares.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Line
 * @property {string} name It is written at the line's end.
 * @property {number} seat Whose colour and dashes it has.
 * @property {Pair[]} points The moves played, and the figure from then on.
 */

const [WIDTH, HEIGHT] = [400, 196];
const [LEFT, RIGHT, TOP, BOTTOM] = [54, 376, 42, 168];
const FONT_SIZE = 14;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
/** Lines differ in their dashes as well as their colour. */
const DASHES = ["none", "7 3", "2 2", "9 3 2 3"];

/** The attributes of a seat's line. @param {Timeline} timeline @param {number} seat */
export function lineStyle({ game }, seat) {
  return html`stroke="${game.colours[seat]}" stroke-dasharray="${DASHES[seat % DASHES.length]}"`;
}

/** Up to five round numbers from 0, of which the last is at least `max`. @param {number} max */
function ticks(max) {
  const unit = 10 ** Math.floor(Math.log10(max / 4));
  const step = unit * ([1, 2, 2.5, 5].find((factor) => factor * unit * 4 >= max) ?? 10);
  const length = Math.ceil(max / step - 1e-9) + 1;
  return Array.from({ length }, (_, index) => Number((index * step).toPrecision(6)));
}

export class Chart {
  #timeline;
  #rounds;
  #max;

  /**
   * @param {Element} host
   * @param {Timeline} timeline
   * @param {{name: string, title: string, caption: string, max: number, unit?: string}} about
   * @param {(played: number) => void} go Shows the move that is clicked.
   */
  constructor(host, timeline, { name, title, caption, max, unit = "" }, go) {
    const levels = ticks(max || 1);
    const rounds = Math.max(1, Math.ceil(timeline.rounds(timeline.length)));
    this.#timeline = timeline;
    this.#rounds = rounds;
    this.#max = Math.max(...levels);
    const level = (/** @type {number} */ figure) => html`
      <path class="${figure ? "level" : ""}" d="M${LEFT} ${this.#y(figure)}H${RIGHT}"
        stroke="${figure ? WASH : MUTED}" />
      <text x="${LEFT - 6}" y="${this.#y(figure) + 5}"
        text-anchor="end">${COMPACT.format(figure)}${unit}</text>`;
    const round = (/** @type {number} */ number) =>
      Number.isInteger(number) &&
      number <= rounds &&
      html`<text x="${LEFT + (number / rounds) * (RIGHT - LEFT)}" y="${BOTTOM + 20}">${number}</text>`;
    this.root = append(
      host,
      html`<figure id="${name}" class="chart">
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}, by round" fill="${INK}"
        font-family="Helvetica,Arial,sans-serif" font-size="${FONT_SIZE}" text-anchor="middle">
        <rect class="paper" width="${WIDTH}" height="${HEIGHT}" fill="${PAPER}" />
        <text x="2" y="20" text-anchor="start">
          <tspan font-size="17" font-weight="bold">${title}</tspan>
          <tspan class="scale" fill="${MUTED}"> by round</tspan>
        </text>
        <g class="scale" fill="${MUTED}">${levels.map(level)}${ticks(rounds).map(round)}</g>
        <path class="now" d="M0 ${TOP}V${BOTTOM}" stroke="${INK}" />
        <g class="lines" />
      </svg>
      <figcaption>${caption} <a class="save" download="${name}.svg">Save as SVG</a></figcaption>
    </figure>`,
    );
    const picture = find(this.root, "svg", SVGElement);
    picture.addEventListener("click", ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      const x = ((clientX - left) / width) * WIDTH;
      go(timeline.afterRounds(((x - LEFT) / (RIGHT - LEFT)) * rounds));
    });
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
    /** @type {(point: Pair, index: number) => string} */
    const step = ([played, figure], index) =>
      index ? `H${this.#x(played)}V${this.#y(figure)}` : `M${this.#x(played)} ${this.#y(figure)}`;
    const drawn = ends.map(
      ({ name, seat, points, x, y, baseline }) => html`<g>
      <path d="${points.map(step)}" fill="none" stroke-width="2" stroke-linejoin="round"
        ${lineStyle(this.#timeline, seat)} />
      <circle cx="${x}" cy="${y}" r="3.5" fill="${this.#timeline.game.colours[seat]}" />
      <text x="${x + 10}" y="${baseline}" font-weight="bold" stroke="${PAPER}" stroke-width="3"
        paint-order="stroke">${name}</text>
    </g>`,
    );
    const ring = (/** @type {Pair} */ [played, figure]) => html`<circle class="ring"
      cx="${this.#x(played)}" cy="${this.#y(figure)}" r="5" fill="none" stroke="${INK}" stroke-width="1.5" />`;
    fill(find(this.root, ".lines", Element), [...drawn, ...rings.map(ring)]);
  }

  /** @param {number} played */
  show(played) {
    update(find(this.root, ".now", Element), { transform: `translate(${this.#x(played)})` });
  }
}
