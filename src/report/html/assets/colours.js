// The colours of `svg/palette.rs`, which colour-blind readers can distinguish.

import { NOBODY } from "./squares.js";
/** @import { Position } from "./squares.js" */

export const PAPER = "#ffffff";
export const INK = "#1c2430";
export const MUTED = "#5b6675";
export const RULE = "#c9ced6";
export const WASH = "#eceef1";
export const RED = "#b8232f";
export const BACK = "#51607a";

/** A position has the first letter of each square's terrain. */
export const TERRAINS = [
  { name: "snow", colour: "#fbfcfe" },
  { name: "forest", colour: "#d3e6c3" },
  { name: "desert", colour: "#f9efd2" },
  { name: "water", colour: "#cbe1f2" },
];

const SERIES = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#e69f00",
  "#cc79a7",
  "#56b4e9",
  "#332288",
  "#882255",
  "#999933",
  "#117733",
  "#aa4499",
];

/** A seat's usual colour. @param {number} seat */
export function seatColour(seat) {
  return nthColour(seat % SERIES.length);
}

/** The series, and then ever new colours. @param {number} index */
function nthColour(index) {
  return SERIES[index] ?? `#${((index * 0x9e3779) % 0x1000000).toString(16).padStart(6, "0")}`;
}

/** Black or white, whichever is easier to read on a colour. @param {string} colour `#rrggbb` */
export function inkOn(colour) {
  const linear = (/** @type {number} */ at) =>
    (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.28 ? INK : PAPER;
}

/**
 * A colour for each seat of a game in progress. Empires that touch, even at a corner, differ, and
 * so do all once there are enough colours. Of two that clash, the smaller one changes.
 * @param {Position} position
 * @param {string[]} before The colours of the position before.
 * @param {number[]} favoured Seats that keep their colours however small they are.
 */
export function colourEmpires({ width, owners = [], capitals = [] }, before = [], favoured = []) {
  const empires = capitals.map((_, seat) => ({ seat, cells: 0, touches: new Set([seat]) }));
  for (let square = 0; square < owners.length; square++) {
    const empire = empires[owners[square] ?? NOBODY];
    if (!empire) continue;
    empire.cells++;
    const column = square % width;
    const [left, right] = [column > 0 ? [width - 1] : [], column + 1 < width ? [1, width + 1] : []];
    for (const step of [width, ...left, ...right]) {
      const other = empires[owners[square + step] ?? NOBODY];
      if (!other) continue;
      empire.touches.add(other.seat);
      other.touches.add(empire.seat);
    }
  }
  const colours = empires.map(({ seat }) => before[seat] ?? seatColour(seat));
  const left = empires.filter(({ cells }) => cells);
  const rank = (/** @type {{seat: number}} */ { seat }) => Number(favoured.includes(seat));
  left.sort((a, b) => rank(b) - rank(a) || b.cells - a.cells);
  const settled = new Set();
  for (const { seat, touches } of left) {
    const rivals = left.length > SERIES.length ? [...touches] : left.map((empire) => empire.seat);
    if (rivals.some((rival) => settled.has(rival) && colours[rival] === colours[seat])) {
      const taken = new Set(rivals.map((rival) => colours[rival]));
      for (let index = 0; taken.has(colours[seat]); index++) colours[seat] = nthColour(index);
    }
    settled.add(seat);
  }
  return colours;
}
