// What is drawn on one square: its card or number, a capital's crown, and marks.

import { BACK, INK, MUTED, PAPER, RED, RULE, inkOn } from "./colours.js";
import { shape } from "./dom.js";
import { FACE_DOWN } from "./squares.js";
/** @import { Attributes } from "./dom.js" */
/** @import { Pair } from "./squares.js" */

/**
 * @typedef {object} Mark
 * @property {number} square
 * @property {"move" | "attack" | "treaty" | "hint" | "chosen" | "danger" | "note"} kind
 * @property {string} [label] Up to six characters, which are drawn on the square.
 * @property {"good" | "bad"} [tone] The label's colour.
 * @property {string} [title] For the tooltip and for screen readers.
 */

/**
 * How much a square shows. A `small` card has its value in place of its rank, and a `distant`
 * square has no text.
 * @typedef {"card" | "small" | "map" | "distant"} Detail
 */

/** @type {Pair} */
export const CARD_PITCH = [60, 76];
/** @type {Pair} */
export const MAP_PITCH = [24, 24];
export const CARD_SHAPE = { x: 5, y: 5, width: 50, height: 66, rx: 6 };

/**
 * Each suit's name and symbol, which is a path because fonts vary. J is a joker's star.
 * @type {Map<string, [string, string]>}
 */
const SUITS = new Map([
  [
    "S",
    [
      "spades",
      "M0-10C3-5 9-2 9 3A4.2 4.2 0 0 1 1.2 4.8Q1.5 8.5 4 10H-4Q-1.5 8.5-1.2 4.8A4.2 4.2 0 0 1-9 3C-9-2-3-5 0-10z",
    ],
  ],
  ["H", ["hearts", "M0 10C-3 5-9.5 1-9.5-4A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4C9.5 1 3 5 0 10z"]],
  [
    "C",
    [
      "clubs",
      "M-2.8-2A4.5 4.5 0 1 1 2.8-2A4.5 4.5 0 1 1 1.1 4Q1.3 8.5 4 10H-4Q-1.3 8.5-1.1 4A4.5 4.5 0 1 1-2.8-2z",
    ],
  ],
  ["D", ["diamonds", "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5z"]],
  ["J", ["joker", "M0-10L2.7-3.2 10-2.8 4.3 1.9 6.2 9 0 5-6.2 9-4.3 1.9-10-2.8-2.7-3.2z"]],
]);
const RANKS = new Map([
  ["A", "ace"],
  ["J", "jack"],
  ["Q", "queen"],
  ["K", "king"],
]);
const CROWN = "M-6 4L-7-3-3 0 0-5 3 0 7-3 6 4z";

/** Each kind's colour, and its line's width and dashes on a card, so that colour is not the only sign. */
const MARKS = {
  move: { colour: INK, width: 2, dashes: [5, 4] },
  attack: { colour: RED, width: 4, dashes: [] },
  treaty: { colour: "#5b3fa8", width: 3, dashes: [2, 3] },
  hint: { colour: "#00784f", width: 5, dashes: [] },
  chosen: { colour: INK, width: 5, dashes: [] },
  danger: { colour: RED, width: 3, dashes: [9, 4] },
  note: { colour: MUTED, width: 0, dashes: [] },
};
const TONES = { good: "#00784f", bad: RED };

/** @param {string | number} words @param {Pair} at @param {number} size @param {Attributes} more */
function lettering(words, [x, y], size, more = {}) {
  return shape("text", { x, y, "font-size": size, "font-weight": "bold", ...more }, String(words));
}

/** @param {string} d @param {Pair} at @param {number} scale @param {string} fill */
function symbol(d, [x, y], scale, fill) {
  return shape("path", { d, fill, transform: `translate(${x} ${y})scale(${scale})` });
}

/** A card in words. @param {string} card */
export function cardName(card) {
  const [rank, suit] = [card.slice(0, -1), SUITS.get(card.slice(-1))?.[0]];
  if (card === FACE_DOWN) return "face down";
  if (suit === "joker") return `${rank === "R" ? "red" : "black"} joker`;
  return suit ? `${RANKS.get(rank) ?? rank} of ${suit}` : card;
}

/** @param {string} card @param {number | null} value @param {Detail} detail @returns {SVGElement[]} */
export function face(card, value, detail) {
  if (card === "" || detail === "distant") return [];
  if (detail === "map") {
    if (card === FACE_DOWN)
      return [
        shape("rect", { class: "back", x: 3, y: 5, width: 18, height: 14, rx: 3, fill: "#a6aebb" }),
      ];
    const number = String(value ?? card);
    return [lettering(number, [12, 16.5], number.length > 2 ? 9 : 13, { "font-weight": "normal" })];
  }
  if (card === FACE_DOWN) {
    const pattern = "M9 9h42v58H9zM30 20l12 18-12 18-12-18zm0 9l6 9-6 9-6-9z";
    return [
      shape("rect", { class: "back", ...CARD_SHAPE, fill: BACK }),
      shape("path", { d: pattern, fill: "none", stroke: RULE }),
    ];
  }
  const suit = SUITS.get(card.slice(-1));
  if (!suit) return [lettering(card, [30, 47], card.length > 2 ? 20 : 28)];
  const fill = /[HD]$|^RJ$/.test(card) ? RED : INK;
  const rank = suit[0] === "joker" ? "Jkr" : card.slice(0, -1);
  if (detail === "small")
    return [
      symbol(suit[1], [44, 16], 0.75, fill),
      lettering(value ?? rank, [30, 50], 31, { fill }),
    ];
  const parts = [
    lettering(rank, [10, 26], rank === "Jkr" ? 16 : 21, { fill, "text-anchor": "start" }),
    symbol(suit[1], [30, 41], 1, fill),
  ];
  if (value === null || rank === String(value)) return parts;
  return [
    ...parts,
    lettering(value, [52, rank === "Jkr" ? 66 : 23], 14, {
      fill: MUTED,
      "text-anchor": "end",
      "font-weight": "normal",
    }),
  ];
}

/**
 * A crown with the seat's number: a tag on a card, or the whole square of a map.
 * @param {number} seat @param {string} fill @param {Detail} detail @param {Pair} pitch
 */
export function capital(seat, fill, detail, [width, height]) {
  const [number, ink] = [String(seat + 1), inkOn(fill)];
  const tag = shape("g", { class: "capital", fill: ink });
  if (detail === "distant") {
    tag.append(
      shape("rect", { width, height, rx: 5, fill }),
      symbol(CROWN, [width / 2, height / 2], width / 20, ink),
    );
  } else if (detail === "map") {
    const size = Math.min(12, 36 / number.length);
    tag.append(
      shape("rect", { width, height, rx: 5, fill }),
      symbol(CROWN, [12, 6], 0.8, ink),
      lettering(number, [12, 21], size),
    );
  } else {
    const size = detail === "small" ? 19 : 15;
    tag.append(
      shape("rect", {
        x: 2,
        y: 54,
        width: 24 + 0.56 * size * number.length,
        height: 20,
        rx: 5,
        fill,
      }),
      symbol(CROWN, [12, 64], 1, ink),
      lettering(number, [22, 64 + 0.36 * size], size, { "text-anchor": "start" }),
    );
  }
  return tag;
}

/**
 * @param {Mark} mark @param {Detail} detail @param {Pair} pitch
 * @param {boolean} isCapital The label then keeps clear of the crown.
 */
export function marking({ kind, label, tone, title }, detail, pitch, isCapital) {
  const { colour, width, dashes } = MARKS[kind];
  const isCard = pitch === CARD_PITCH;
  const thinning = isCard ? 1 : 0.5;
  const box = isCard ? CARD_SHAPE : { x: 1.5, y: 1.5, width: 21, height: 21, rx: 4 };
  const line = {
    "stroke-width": width * thinning,
    "stroke-dasharray": dashes.map((dash) => dash * thinning).join(" ") || "none",
  };
  const group = shape("g", {}, shape("rect", { ...box, fill: "none", stroke: colour, ...line }));
  if (title) group.append(shape("title", {}, title));
  if (!label || detail === "distant") return group;
  const full = isCard ? (detail === "small" ? 19 : 15) : 7;
  const size = Math.min(full, (pitch[0] - 4) / (0.54 * label.length));
  const [wide, high] = [Math.min(pitch[0] - 2, size * (0.56 * label.length + 0.6)), full * 1.1];
  const top = isCapital ? (detail === "card" ? 33 : 0) : pitch[1] - high - (isCard ? 1 : 0);
  group.append(
    shape("rect", {
      x: (pitch[0] - wide) / 2,
      y: top,
      width: wide,
      height: high,
      rx: high / 3,
      fill: tone ? TONES[tone] : colour,
    }),
    lettering(label, [pitch[0] / 2, top + high / 2 + 0.36 * size], size, { fill: PAPER }),
  );
  return group;
}
