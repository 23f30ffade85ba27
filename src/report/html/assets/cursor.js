// The keyboard's cursor on a board, and what a screen reader says of its square.

import { TERRAINS } from "./colours.js";
import { FACE_DOWN, NOBODY, clamp, coordinates, squareName } from "./squares.js";
/** @import { Camera } from "./camera.js" */
/** @import { Mark } from "./faces.js" */
/** @import { Pair, Position } from "./squares.js" */

/** @type {[string[], Pair][]} */
const CURSOR_STEPS = [
  [
    ["ArrowLeft", "a"],
    [-1, 0],
  ],
  [
    ["ArrowRight", "d"],
    [1, 0],
  ],
  [
    ["ArrowUp", "w"],
    [0, -1],
  ],
  [
    ["ArrowDown", "s"],
    [0, 1],
  ],
];

/**
 * The square to which a key moves the cursor, or null if it is no key for that. The cursor first
 * appears on a marked square, or else in the middle of the view.
 * @param {string} key
 * @param {number | null} cursor
 * @param {Camera} camera
 * @param {number[]} marked
 */
export function cursorAfter(key, cursor, { grid: [width, height], range }, marked) {
  const step = CURSOR_STEPS.find(([keys]) => keys.includes(key))?.[1];
  if (!step && !["n", "N", "Enter", " "].includes(key)) return null;
  const inOrder = marked.toSorted((a, b) => (key === "N" ? b - a : a - b));
  if (cursor === null) {
    const [column, row] = [(range.left + range.right) >> 1, (range.top + range.bottom) >> 1];
    return inOrder[0] ?? row * width + column;
  }
  if (!step) return inOrder[(inOrder.indexOf(cursor) + 1) % inOrder.length] ?? cursor;
  const [column, row] = coordinates(cursor, width);
  return clamp(row + step[1], 0, height - 1) * width + clamp(column + step[0], 0, width - 1);
}

/** A card in words. @param {string} card */
function cardName(card) {
  /** @type {(letters: string, names: string[]) => string | undefined} */
  const named = (letters, names) => names.find((name) => name[0]?.toUpperCase() === letters);
  const suit = named(card.slice(-1), ["spades", "hearts", "clubs", "diamonds"]);
  const rank = named(card.slice(0, -1), ["ace", "jack", "queen", "king"]) ?? card.slice(0, -1);
  if (card.endsWith("J")) return card === "RJ" ? "red joker" : "black joker";
  return card === FACE_DOWN ? "face down" : suit ? `${rank} of ${suit}` : card;
}

/** A square in words. @param {Position} position @param {number} square @param {Mark[]} marks */
export function describe({ width, cards, values, terrain, owners, capitals }, square, marks) {
  const [card = null, value = null, seat = NOBODY] = [
    cards[square],
    values?.[square],
    owners?.[square],
  ];
  const parts = [
    squareName(square, width),
    TERRAINS.find(({ name }) => name[0] === terrain?.[square])?.name,
    card === null ? "no card" : cardName(card),
    value !== null && String(value) !== card && `worth ${value}`,
    seat !== NOBODY && `${capitals?.[seat] === square ? "capital of " : ""}seat ${seat + 1}`,
    ...marks.map((mark) => mark.title ?? mark.label ?? mark.kind),
  ];
  return parts.filter(Boolean).join(", ");
}
