// Which part of a board is in view, and the row and column labels along the view's edges.

import { MUTED, PAPER } from "./colours.js";
import { shape } from "./dom.js";
import { CARD_PITCH } from "./faces.js";
import { clamp, columnName, coordinates } from "./squares.js";
/** @import { Pair } from "./squares.js" */

/** The pixels across a square: at most, at most when the whole board is shown, and enough for a finger. */
const [LARGEST, LARGEST_FITTED, TOUCHABLE] = [120, 84, 44];
/** @typedef {0 | 1} Axis Across, or down. */
/** @type {Axis[]} */
const AXES = [0, 1];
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
    return this.scale * this.pitch[0];
  }

  get fittedScale() {
    return Math.min(
      LARGEST_FITTED / this.pitch[0],
      ...AXES.map((axis) => this.#room(axis) / (this.grid[axis] * this.pitch[axis])),
    );
  }

  /** @param {Axis} axis */
  #room(axis) {
    return Math.max(1, this.size[axis] - this.margin[axis] - EDGE);
  }

  /** Keeps the board in view, and centres it where it is smaller than the view. */
  constrain() {
    if (this.isFitted || this.scale <= this.fittedScale * 1.001)
      [this.scale, this.isFitted] = [this.fittedScale, true];
    for (const axis of AXES) {
      const [start, spare] = [
        this.margin[axis],
        this.#room(axis) - this.grid[axis] * this.pitch[axis] * this.scale,
      ];
      this.corner[axis] =
        spare >= 0 ? start + spare / 2 : clamp(this.corner[axis], start + spare, start);
    }
  }

  /** @param {Pair} by */
  pan(by) {
    for (const axis of AXES) this.corner[axis] += by[axis];
    this.constrain();
  }

  /** @param {number} factor @param {Pair} about The point that stays still. */
  zoom(factor, about = [this.size[0] / 2, this.size[1] / 2]) {
    const scale = clamp(this.scale * factor, this.fittedScale, LARGEST / this.pitch[0]);
    for (const axis of AXES)
      this.corner[axis] = about[axis] + ((this.corner[axis] - about[axis]) * scale) / this.scale;
    [this.scale, this.isFitted] = [scale, false];
    this.constrain();
  }

  /** The first and the last index along each axis. @param {number[]} squares */
  #bounds(squares) {
    return AXES.map((axis) => {
      const indices = squares
        .map((square) => coordinates(square, this.grid[0])[axis])
        .sort((a, b) => a - b);
      return { axis, low: indices[0] ?? 0, high: indices.at(-1) ?? 0 };
    });
  }

  /** Centres some squares, as large as suits a finger if they then fit, and always legibly. @param {number[]} squares */
  frame(squares) {
    const bounds = this.#bounds(squares);
    const fitting = bounds.map(
      ({ axis, low, high }) => this.#room(axis) / ((high - low + 2) * this.pitch[axis]),
    );
    this.scale = clamp(
      Math.min(...fitting),
      TOUCHABLE / 2 / this.pitch[0],
      TOUCHABLE / this.pitch[0],
    );
    bounds.forEach(({ axis, low, high }) => {
      this.corner[axis] =
        this.margin[axis] +
        this.#room(axis) / 2 -
        ((low + high + 1) / 2) * this.pitch[axis] * this.scale;
    });
    this.isFitted = false;
    this.constrain();
  }

  /** Pans just far enough to show some squares, or their beginning. @param {number[]} squares */
  include(squares) {
    this.#bounds(squares).forEach(({ axis, low, high }) => {
      const [start, step] = [this.margin[axis], this.pitch[axis] * this.scale];
      this.corner[axis] = clamp(
        this.corner[axis],
        start - (low - 0.5) * step,
        start + this.#room(axis) - (high + 1.5) * step,
      );
    });
    this.constrain();
  }

  /** The column or row at a pixel. @param {Axis} axis @param {number} pixel */
  #indexAt(axis, pixel) {
    return Math.floor((pixel - this.corner[axis]) / (this.pitch[axis] * this.scale));
  }

  /** @param {Pair} point */
  squareAt(point) {
    /** @type {Pair} */
    const place = [this.#indexAt(0, point[0]), this.#indexAt(1, point[1])];
    const isOnBoard = AXES.every(
      (axis) =>
        point[axis] >= this.margin[axis] && place[axis] >= 0 && place[axis] < this.grid[axis],
    );
    return isOnBoard ? place[1] * this.grid[0] + place[0] : null;
  }

  /** The columns and rows in view. `right` and `bottom` are one past them. */
  get range() {
    const [left = 0, top = 0] = AXES.map((axis) =>
      Math.max(0, this.#indexAt(axis, this.margin[axis])),
    );
    const [right = 0, bottom = 0] = AXES.map((axis) =>
      Math.min(this.grid[axis], this.#indexAt(axis, this.size[axis]) + 1),
    );
    return { left, top, right, bottom };
  }

  /** The labels, on strips that cover the board where it runs under them. */
  labels() {
    const [left = 0, top = 0] = AXES.map(
      (axis) => Math.max(this.margin[axis], this.corner[axis]) - 2,
    );
    const strips = shape("path", {
      fill: PAPER,
      d: `M0 0H${this.size[0]}V${top}H${left}V${this.size[1]}H0z`,
    });
    return [
      strips,
      ...AXES.flatMap((axis) => {
        const step = this.pitch[axis] * this.scale;
        const needed = axis ? 15 : 6 + 8 * columnName(this.grid[0] - 1).length;
        const stride = [1, 2, 5, 10, 20, 50].find((stride) => stride * step >= needed) ?? 100;
        const labels = [];
        for (let index = stride - 1; index < this.grid[axis]; index += stride) {
          const at = this.corner[axis] + (index + 0.5) * step;
          if (at < this.margin[axis] || at > this.size[axis] - needed / 2) continue;
          const place = axis
            ? { x: left - 3, y: at + 4, "text-anchor": "end" }
            : { x: at, y: top - 5, "text-anchor": "middle" };
          labels.push(
            shape(
              "text",
              { ...place, "font-size": 12, fill: MUTED },
              axis ? String(index + 1) : columnName(index),
            ),
          );
        }
        return labels;
      }),
    ];
  }
}
