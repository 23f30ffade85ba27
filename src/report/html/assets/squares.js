// A position as plain data, and the geometry of its squares. Squares count in reading order over
// the whole rectangle, and seats are indices, from 0.

/**
 * @typedef {object} Position
 * @property {number} width
 * @property {number} height
 * @property {(string | null)[]} cards By square: null for a hole, "?" if face down, "" for a blank
 *   card, and otherwise a card as in a record, such as "KS", "BJ" or "19".
 * @property {(number | null)[]} [values] By square, for cards that are face up.
 * @property {string | null} [terrain] The first letter of each square's terrain.
 * @property {ArrayLike<number>} [owners] By square: a seat, or `NOBODY`.
 * @property {(number | null)[]} [capitals] By seat: its square, or null once it is out.
 * @property {string[]} [colours] By seat.
 * @property {number[]} [last] The squares that the last move changed.
 */

/** @typedef {[number, number]} Pair */

export const NOBODY = -1;
export const FACE_DOWN = "?";

/** A step east, south, west or north, which are headings 0 to 3. @type {(heading: number) => number} */
const east = (heading) => (1 - heading) % 2;
/** @type {(heading: number) => number} */
const south = (heading) => (2 - heading) % 2;

/**
 * A column's letters, as in a spreadsheet.
 * @param {number} column
 * @returns {string}
 */
export function columnName(column) {
  const letter = String.fromCharCode(97 + (column % 26));
  return column < 26 ? letter : columnName(Math.floor(column / 26) - 1) + letter;
}

/** @param {number} square @param {number} width @returns {Pair} The column and the row. */
export function coordinates(square, width) {
  return [square % width, Math.floor(square / width)];
}

/** @param {number} square @param {number} width */
export function squareName(square, width) {
  const [column, row] = coordinates(square, width);
  return `${columnName(column)}${row + 1}`;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * An SVG path around some squares, whose length depends on their border and not on their area.
 * @param {number[]} squares
 * @param {number} width The squares in a row.
 * @param {Pair} pitch The size of a square.
 * @param {number} inset How far inside the squares the path runs.
 */
export function outline(squares, width, pitch, inset = 0) {
  const members = new Set(squares);
  /** @type {(x: number, y: number, heading: number) => number} */
  const key = (x, y, heading) => (y * (width + 1) + x) * 4 + heading;
  /** @type {Set<number>} Edges are directed so that their square is on the right. */
  const edges = new Set();
  for (const square of squares) {
    const [x, y] = coordinates(square, width);
    for (let heading = 0; heading < 4; heading++) {
      const [leftX, leftY] = [x + south(heading), y - east(heading)];
      if (leftX >= 0 && leftX < width && members.has(leftY * width + leftX)) continue;
      // Clockwise from the top left, each corner begins the edge of one heading.
      edges.add(key(x + Number(heading === 1 || heading === 2), y + Number(heading >= 2), heading));
    }
  }
  let path = "";
  for (const first of edges) {
    let [x, y] = coordinates(first >> 2, width + 1);
    let heading = first & 3;
    const corners = [];
    do {
      [x, y] = [x + east(heading), y + south(heading)];
      // Turning right first keeps apart two squares that only touch at a corner.
      const turn = [1, 0, 3].find((turn) => edges.has(key(x, y, (heading + turn) % 4))) ?? 0;
      const next = (heading + turn) % 4;
      edges.delete(key(x, y, next));
      if (turn) {
        const [right, down] = [-south(heading) - south(next), east(heading) + east(next)];
        corners.push(`${x * pitch[0] + right * inset} ${y * pitch[1] + down * inset}`);
      }
      heading = next;
    } while (key(x, y, heading) !== first);
    path += `M${corners.join(" ")}z`;
  }
  return path;
}
