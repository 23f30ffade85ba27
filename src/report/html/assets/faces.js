// What is drawn on one square: its card or number, a capital's crown, and marks.

import { BACK, INK, MUTED, PAPER, RED, RULE, inkOn } from "./colours.js";
import { html } from "./dom.js";
import { FACE_DOWN } from "./squares.js";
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
export const CARD_SHAPE = html`x="5" y="5" width="50" height="66" rx="6"`;

/** By letter. They are paths because fonts vary. J is a joker's star. */
const SYMBOLS = new Map(
  Object.entries({
    S: "M0-10C3-5 9-2 9 3A4.2 4.2 0 0 1 1.2 4.8Q1.5 8.5 4 10H-4Q-1.5 8.5-1.2 4.8A4.2 4.2 0 0 1-9 3C-9-2-3-5 0-10z",
    H: "M0 10C-3 5-9.5 1-9.5-4A4.8 4.8 0 0 1 0-5A4.8 4.8 0 0 1 9.5-4C9.5 1 3 5 0 10z",
    C: "M-2.8-2A4.5 4.5 0 1 1 2.8-2A4.5 4.5 0 1 1 1.1 4Q1.3 8.5 4 10H-4Q-1.3 8.5-1.1 4A4.5 4.5 0 1 1-2.8-2z",
    D: "M0-10.5Q3.5-4.5 8 0Q3.5 4.5 0 10.5Q-3.5 4.5-8 0Q-3.5-4.5 0-10.5z",
    J: "M0-10L2.7-3.2 10-2.8 4.3 1.9 6.2 9 0 5-6.2 9-4.3 1.9-10-2.8-2.7-3.2z",
  }),
);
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

/** @param {string | number} words @param {Pair} at @param {number} size @param {string} fill */
function lettering(words, [x, y], size, fill, anchor = "middle", weight = "bold") {
  return html`<text x="${x}" y="${y}" font-size="${size}" font-weight="${weight}" fill="${fill}"
    text-anchor="${anchor}">${words}</text>`;
}

/** @param {string} path @param {Pair} at @param {number} scale @param {string} fill */
function symbol(path, [x, y], scale, fill) {
  return html`<path d="${path}" fill="${fill}" transform="translate(${x} ${y})scale(${scale})" />`;
}

/** @param {string} card @param {number | null} value @param {Detail} detail */
export function face(card, value, detail) {
  if (card === "" || detail === "distant") return null;
  if (detail === "map") {
    const number = String(value ?? card);
    return card === FACE_DOWN
      ? html`<rect class="back" x="3" y="5" width="18" height="14" rx="3" fill="#a6aebb" />`
      : lettering(number, [12, 16.5], number.length > 2 ? 9 : 13, INK, "middle", "normal");
  }
  if (card === FACE_DOWN) {
    return html`<rect class="back" ${CARD_SHAPE} fill="${BACK}" />
      <path d="M9 9h42v58H9zM30 20l12 18-12 18-12-18zm0 9l6 9-6 9-6-9z" fill="none" stroke="${RULE}" />`;
  }
  const suit = SYMBOLS.get(card.slice(-1));
  if (!suit) return lettering(card, [30, 47], card.length > 2 ? 20 : 28, INK);
  const [ink, isJoker] = [/[HD]$|^RJ$/.test(card) ? RED : INK, card.endsWith("J")];
  const rank = isJoker ? "Jkr" : card.slice(0, -1);
  if (detail === "small")
    return [symbol(suit, [44, 16], 0.75, ink), lettering(value ?? rank, [30, 50], 31, ink)];
  return [
    lettering(rank, [10, 26], isJoker ? 16 : 21, ink, "start"),
    symbol(suit, [30, 41], 1, ink),
    value !== null &&
      rank !== String(value) &&
      lettering(value, [52, isJoker ? 66 : 23], 14, MUTED, "end", "normal"),
  ];
}

/**
 * A crown with the seat's number: a tag on a card, or the whole square of a map.
 * @param {number} seat @param {string} fill @param {Detail} detail @param {Pair} pitch
 */
export function capital(seat, fill, detail, [width, height]) {
  const [number, ink] = [String(seat + 1), inkOn(fill)];
  const square = html`<rect width="${width}" height="${height}" rx="5" fill="${fill}" />`;
  if (detail === "distant")
    return [square, symbol(CROWN, [width / 2, height / 2], width / 20, ink)];
  if (detail === "map") {
    const size = Math.min(12, 36 / number.length);
    return [square, symbol(CROWN, [12, 6], 0.8, ink), lettering(number, [12, 21], size, ink)];
  }
  const size = detail === "small" ? 19 : 15;
  return [
    html`<rect x="2" y="54" width="${24 + 0.56 * size * number.length}" height="20" rx="5" fill="${fill}" />`,
    symbol(CROWN, [12, 64], 1, ink),
    lettering(number, [22, 64 + 0.36 * size], size, ink, "start"),
  ];
}

/**
 * @param {Mark} mark @param {Detail} detail @param {Pair} pitch
 * @param {boolean} isCapital The label then keeps clear of the crown.
 */
export function marking({ kind, label = "", tone, title }, detail, pitch, isCapital) {
  const { colour, width, dashes } = MARKS[kind];
  const isCard = pitch === CARD_PITCH;
  const thinning = isCard ? 1 : 0.5;
  const box = isCard ? CARD_SHAPE : html`x="1.5" y="1.5" width="21" height="21" rx="4"`;
  const full = isCard ? (detail === "small" ? 19 : 15) : 7;
  const size = Math.min(full, (pitch[0] - 4) / (0.54 * label.length));
  const [wide, high] = [Math.min(pitch[0] - 2, size * (0.56 * label.length + 0.6)), full * 1.1];
  const top = isCapital ? (detail === "card" ? 33 : 0) : pitch[1] - high - (isCard ? 1 : 0);
  const tag = html`<rect x="${(pitch[0] - wide) / 2}" y="${top}" width="${wide}" height="${high}"
      rx="${high / 3}" fill="${tone ? TONES[tone] : colour}" />
    ${lettering(label, [pitch[0] / 2, top + high / 2 + 0.36 * size], size, PAPER)}`;
  return html`<g>
    <rect ${box} fill="none" stroke="${colour}" stroke-width="${width * thinning}"
      stroke-dasharray="${dashes.map((dash) => dash * thinning).join(" ") || "none"}" />
    ${title && html`<title>${title}</title>`}
    ${label && detail !== "distant" && tag}
  </g>`;
}
