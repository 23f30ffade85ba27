// Which part of a board is in view, and the row and column labels along the view's edges.

import { PAPER } from "./colours.js";
import { html } from "./dom.js";
import { CARD_PITCH } from "./faces.js";
import { clamp, columnName, coordinates } from "./squares.js";
/** @import { Pair } from "./squares.js" */

/** The pixels across a square: at most, at most when the whole board is shown, and enough for a finger. */
const [LARGEST, LARGEST_FITTED, TOUCHABLE] = [120, 84, 44];
/** The fewest pixels across a square: to see it, and to read its label. */
const [VISIBLE, READABLE] = [22, 32];
/** @typedef {0 | 1} Axis Across, or down. */
/** @type {Axis[]} */
const AXES = [0, 1];
/** @type {(of: (axis: Axis) => number) => Pair} */
const pair = (of) => [of(0), of(1)];
/** The pixels that are left free on the right and at the bottom. */
const EDGE = 3;

/** Each pair is across and then down. Lengths are pixels, but for the pitch. */
export class Camera {
  /** @type {Pair} */ size = [0, 0];
  /** @type {Pair} The columns and rows. */ grid = [1, 1];
  pitch = CARD_PITCH;
  /** @type {Pair} Where the board's top left corner is. */ corner = [0, 0];
  scale = 1;
  isFitted = true;

  /** The room for the labels. @returns {Pair} */
  get margin() {
    return [10 + 7 * String(this.grid[1]).length, 20];
  }

  /** The width of a square. */
  get pixels() {
    return this.#step(0);
  }

  get fittedScale() {
    return Math.min(LARGEST_FITTED / this.pitch[0], this.#scaleFor(this.grid));
  }

  /** The width of a square of some shape, if the whole board filled the view. @param {Pair} pitch */
  widthFor(pitch) {
    return pitch[0] * this.#scaleFor(this.grid, pitch);
  }

  /** The scale at which so many columns and rows just fit. @param {Pair} squares */
  #scaleFor(squares, pitch = this.pitch) {
    return Math.min(...AXES.map((axis) => this.#room(axis) / (squares[axis] * pitch[axis])));
  }

  /** The size of a square. @param {Axis} axis */
  #step(axis) {
    return this.pitch[axis] * this.scale;
  }

  /** @param {Axis} axis */
  #room(axis) {
    return Math.max(1, this.size[axis] - this.margin[axis] - EDGE);
  }

  /** Brings the board back into view, and centres it where it is smaller. It follows every change. */
  constrain() {
    if (this.isFitted || this.scale <= this.fittedScale * 1.001)
      [this.scale, this.isFitted] = [this.fittedScale, true];
    for (const axis of AXES) {
      const start = this.margin[axis];
      const spare = this.#room(axis) - this.grid[axis] * this.#step(axis);
      this.corner[axis] =
        spare >= 0 ? start + spare / 2 : clamp(this.corner[axis], start + spare, start);
    }
  }

  /** @param {Pair} by */
  pan(by) {
    for (const axis of AXES) this.corner[axis] += by[axis];
  }

  /** @param {number} factor @param {Pair} about The point that stays still. */
  zoom(factor, about = [this.size[0] / 2, this.size[1] / 2]) {
    const scale = clamp(this.scale * factor, this.fittedScale, LARGEST / this.pitch[0]);
    this.corner = pair(
      (axis) => about[axis] + ((this.corner[axis] - about[axis]) * scale) / this.scale,
    );
    [this.scale, this.isFitted] = [scale, false];
    this.constrain();
  }

  /** The least or the greatest column and row of some squares. @param {number[]} squares @param {typeof Math.min} pick */
  #bound(squares, pick) {
    const places = squares.map((square) => coordinates(square, this.grid[0]));
    return places.reduce((a, b) => pair((axis) => pick(a[axis], b[axis])));
  }

  /**
   * Centres some squares, as large as suits a finger if they then fit, and always legibly.
   * @param {number[]} squares
   * @param {number} [focus] With this, labels stay readable, and if the squares then do not fit it
   *   is centred instead.
   */
  frame(squares, focus) {
    let [low, high] = [this.#bound(squares, Math.min), this.#bound(squares, Math.max)];
    const fitting = this.#scaleFor(pair((axis) => high[axis] - low[axis] + 2));
    const least = (focus === undefined ? VISIBLE : READABLE) / this.pitch[0];
    this.scale = clamp(fitting, least, TOUCHABLE / this.pitch[0]);
    if (focus !== undefined && fitting < least) low = high = coordinates(focus, this.grid[0]);
    const middle = pair((axis) => ((low[axis] + high[axis] + 1) / 2) * this.#step(axis));
    this.corner = pair((axis) => this.margin[axis] + this.#room(axis) / 2 - middle[axis]);
    this.isFitted = false;
  }

  /** Pans just far enough to show some squares, or their beginning. @param {number[]} squares */
  include(squares) {
    const [low, high] = [this.#bound(squares, Math.min), this.#bound(squares, Math.max)];
    this.corner = pair((axis) => {
      const [start, step] = [this.margin[axis], this.#step(axis)];
      const least = start - (low[axis] - 0.5) * step;
      return clamp(this.corner[axis], least, start + this.#room(axis) - (high[axis] + 1.5) * step);
    });
  }

  /** The column and the row at a point. @param {Pair} point */
  #placeAt(point) {
    return pair((axis) => Math.floor((point[axis] - this.corner[axis]) / this.#step(axis)));
  }

  /** @param {Pair} point */
  squareAt(point) {
    const place = this.#placeAt(point);
    const isOnBoard = (/** @type {Axis} */ axis) =>
      point[axis] >= this.margin[axis] && place[axis] >= 0 && place[axis] < this.grid[axis];
    return AXES.every(isOnBoard) ? place[1] * this.grid[0] + place[0] : null;
  }

  /** The columns and rows in view. `right` and `bottom` are one past them. */
  get range() {
    const [first, last] = [this.#placeAt(this.margin), this.#placeAt(this.size)];
    const [left, top] = pair((axis) => Math.max(0, first[axis]));
    const [right, bottom] = pair((axis) => Math.min(this.grid[axis], last[axis] + 1));
    return { left, top, right, bottom };
  }

  /** The labels, on strips that cover the board where it runs under them. */
  labels() {
    const [left, top] = pair((axis) => Math.max(this.margin[axis], this.corner[axis]) - 2);
    const labels = [
      html`<path class="paper" fill="${PAPER}"
        d="M0 0H${this.size[0]}V${top}H${left}V${this.size[1]}H0z" />`,
    ];
    for (const axis of AXES) {
      const [step, needed] = [
        this.#step(axis),
        axis ? 15 : 6 + 8 * columnName(this.grid[0] - 1).length,
      ];
      const stride = [1, 2, 5, 10, 20, 50].find((stride) => stride * step >= needed) ?? 100;
      for (let index = stride - 1; index < this.grid[axis]; index += stride) {
        const at = this.corner[axis] + (index + 0.5) * step;
        if (at < this.margin[axis] || at > this.size[axis] - needed / 2) continue;
        const row = html`<text x="${left - 3}" y="${at + 4}" text-anchor="end">${index + 1}</text>`;
        labels.push(axis ? row : html`<text x="${at}" y="${top - 5}">${columnName(index)}</text>`);
      }
    }
    return labels;
  }
}
