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
 * @property {"good" | "doubt" | "bad"} [tone] Its colour. The last two add a warning sign, and the
 *   last also hatches the square.
 * @property {string} [title] For the tooltip and for screen readers.
 */

/**
 * How much a square shows. A `small` card has its value in place of its rank, and a `distant`
 * square has no text.
 * @typedef {"card" | "small" | "map" | "distant"} Detail
 */

/** @type {Pair} */
export const CARD_PITCH = [60, 76];
/** @type {Pair} For small cards where height is short. */
export const TILE_PITCH = [60, 60];
/** @type {Pair} */
export const MAP_PITCH = [24, 24];

/** The attributes of a card's rectangle. @param {Pair} pitch */
export const cardShape = (pitch) => html`x="5" y="5" width="50" height="${pitch[1] - 10}" rx="6"`;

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
const TONES = { good: "#00784f", doubt: "#9a5b00", bad: RED };
const HIGHLIGHT = "#ffd400";
/** A triangle, and the exclamation mark in it. */
export const WARNING = ["M0-10L11 9H-11z", "M-1.4-3.5h2.8l-.5 7h-1.8zM-1.3 5h2.6v2.4h-2.6z"];
/** Across a square of one unit. */
const HATCHING = "M0 .33L.33 0M0 .67L.67 0M0 1L1 0M.33 1L1 .33M.67 1L1 .67";

/** @param {string | number} words @param {Pair} at @param {number} size @param {string} fill */
function lettering(words, [x, y], size, fill, anchor = "middle", weight = "bold") {
  return html`<text x="${x}" y="${y}" font-size="${size}" font-weight="${weight}" fill="${fill}"
    text-anchor="${anchor}">${words}</text>`;
}

/** @param {string} path @param {Pair} at @param {number} scale @param {string} fill */
function symbol(path, [x, y], scale, fill) {
  return html`<path d="${path}" fill="${fill}" transform="translate(${x} ${y})scale(${scale})" />`;
}

/** @param {string} card @param {number | null} value @param {Detail} detail @param {Pair} pitch */
export function face(card, value, detail, pitch) {
  if (card === "" || detail === "distant") return null;
  if (detail === "map") {
    const number = String(value ?? card);
    return card === FACE_DOWN
      ? html`<rect class="back" x="3" y="5" width="18" height="14" rx="3" fill="#a6aebb" />`
      : lettering(number, [12, 16.5], number.length > 2 ? 9 : 13, INK, "middle", "normal");
  }
  if (card === FACE_DOWN) {
    return html`<rect class="back" ${cardShape(pitch)} fill="${BACK}" />
      <path d="M9 9h42v${pitch[1] - 18}H9zM30 ${pitch[1] / 2 - 18}l12 18-12 18-12-18zm0 9l6 9-6 9-6-9z"
        fill="none" stroke="${RULE}" />`;
  }
  const suit = SYMBOLS.get(card.slice(-1));
  const isTile = pitch === TILE_PITCH;
  if (!suit) return lettering(card, [30, isTile ? 38 : 47], card.length > 2 ? 20 : 28, INK);
  const [ink, isJoker] = [/[HD]$|^RJ$/.test(card) ? RED : INK, card.endsWith("J")];
  const rank = isJoker ? "Jkr" : card.slice(0, -1);
  if (isTile)
    return [symbol(suit, [48, 13], 0.55, ink), lettering(value ?? rank, [30, 38], 27, ink)];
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
    html`<rect x="2" y="${height - 22}" width="${24 + 0.56 * size * number.length}" height="20" rx="5" fill="${fill}" />`,
    symbol(CROWN, [12, height - 12], 1, ink),
    lettering(number, [22, height - 12 + 0.36 * size], size, ink, "start"),
  ];
}

/** The size of a label's letters, and the most for any label. @param {string} label @param {Detail} detail @param {Pair} pitch @returns {Pair} */
export function labelSize(label, detail, pitch) {
  const full = pitch === MAP_PITCH ? 9.5 : detail === "card" ? 16 : pitch === TILE_PITCH ? 18 : 19;
  return [Math.min(full, (pitch[0] - 4) / (0.56 * label.length)), full];
}

/**
 * @param {Mark} mark @param {Detail} detail @param {Pair} pitch
 * @param {boolean} isCapital The label then keeps clear of the crown.
 */
export function marking({ kind, label = "", tone, title }, detail, pitch, isCapital) {
  const { width, dashes } = MARKS[kind];
  const colour = tone ? TONES[tone] : MARKS[kind].colour;
  const isCard = pitch !== MAP_PITCH;
  const [thinning, inset] = isCard ? [1, 5] : [0.5, 1.5];
  const box = isCard ? cardShape(pitch) : html`x="1.5" y="1.5" width="21" height="21" rx="4"`;
  const [size, full] = labelSize(label, detail, pitch);
  const [wide, high] = [Math.min(pitch[0] - 2, size * (0.66 * label.length + 0.6)), full * 1.05];
  const top = isCapital ? (detail === "card" ? 33 : 0) : pitch[1] - high - (isCard ? 1 : 0);
  const tag = html`<rect x="${(pitch[0] - wide) / 2}" y="${top}" width="${wide}" height="${high}"
      rx="${high / 3}" fill="${colour}" />
    ${lettering(label, [pitch[0] / 2, top + high / 2 + 0.36 * size], size, PAPER)}`;
  const hatching = html`<path d="${HATCHING}" stroke="${colour}" stroke-opacity="0.22" stroke-width="0.1"
    transform="translate(${inset} ${inset})scale(${pitch[0] - 2 * inset} ${pitch[1] - 2 * inset})" />`;
  /** @type {Pair} Clear of the card's rank. */
  const corner = isCard ? [11, detail === "card" ? 44 : 10] : [4.5, 4.5];
  const sign = WARNING.map((path, part) =>
    symbol(path, corner, isCard ? 1 : 0.42, part ? PAPER : colour),
  );
  return html`<g>
    ${tone === "bad" && hatching}
    <rect ${box} fill="${kind === "chosen" ? HIGHLIGHT : "none"}" fill-opacity="0.3" stroke="${colour}" stroke-width="${width * thinning}"
      stroke-dasharray="${dashes.map((dash) => dash * thinning).join(" ") || "none"}" />
    ${title && html`<title>${title}</title>`}
    ${tone && tone !== "good" && html`<g class="warning-sign">${sign}</g>`}
    ${label && detail !== "distant" && tag}
  </g>`;
}
