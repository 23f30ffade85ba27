// The layers of a drawn position. Each is redrawn only where it changed, and squares are drawn only
// while they are in view, so a large map stays quick.

import { INK, MUTED, PAPER, RULE, TERRAINS, WASH, seatColour } from "./colours.js";
import { append, fill, html, update } from "./dom.js";
import { CARD_PITCH, MAP_PITCH, capital, cardShape, face, labelSize, marking } from "./faces.js";
import { NOBODY, coordinates, outline, squareName } from "./squares.js";
/** @import { Detail, Mark } from "./faces.js" */
/** @import { Pair, Position } from "./squares.js" */

/** The most cells that are drawn as cards. */
const MAX_CARDS = 256;
/** How far inside its squares an empire's border runs, so that neighbours' borders both show. */
const INSET = 2;
/** The pixels across a square below which a card is small, a number is illegible, and a crown is a speck. */
export const [SMALL, ILLEGIBLE, SPECK] = [46, 14, 4];
/** The pixels of the smallest letters in a label on a map. A smaller label is left out. */
const LEAST_LETTERS = 10;

export class Layers {
  pitch = CARD_PITCH;
  /** @type {Position} */
  position = { width: 0, height: 0, cards: [] };
  /** @type {Map<number, Mark[]>} */
  marks = new Map();
  #showsHoles = false;
  #cardPitch = CARD_PITCH;
  #owners = new Int32Array();
  /** @type {Map<number, Element>} By seat. */
  #lands = new Map();
  /** @type {Map<number, {key: string, group: Element}>} By square, with what it shows. */
  #drawn = new Map();

  /** @param {Element} host An SVG group. */
  constructor(host) {
    this.ground = append(host, html`<g class="ground" />`);
    this.empires = append(host, html`<g class="empires" stroke-linejoin="round" />`);
    this.last = append(
      host,
      html`<path class="last" fill="${INK}" fill-opacity="0.08" stroke="${INK}"
      stroke-width="2.5" vector-effect="non-scaling-stroke" stroke-linejoin="round" />`,
    );
    this.squares = append(host, html`<g class="squares" />`);
  }

  /** @param {Position} position @param {Mark[]} marks @param {boolean} showsHoles */
  show(position, marks, showsHoles) {
    const { width, cards, terrain } = this.position;
    const isSameGround =
      width === position.width &&
      terrain === position.terrain &&
      showsHoles === this.#showsHoles &&
      cards.length === position.cards.length &&
      cards.every((card, square) => (card === null) === (position.cards[square] === null));
    [this.position, this.#showsHoles] = [position, showsHoles];
    this.marks = new Map();
    for (const mark of marks)
      this.marks.set(mark.square, [...(this.marks.get(mark.square) ?? []), mark]);
    if (!isSameGround) this.#drawGround();
    this.#drawEmpires();
  }

  /** Gives the cards a shape, unless the position is a map. @param {Pair} pitch */
  shapeCards(pitch) {
    if (this.pitch === MAP_PITCH || this.pitch === pitch) return;
    this.#cardPitch = pitch;
    this.#drawGround();
    this.#drawEmpires();
  }

  #drawGround() {
    const { width, cards, terrain } = this.position;
    const cells = [...cards.keys()].filter((square) => cards[square] !== null);
    // While holes can be filled, filling one must not turn cards into a map.
    const isMap = Boolean(terrain) || (this.#showsHoles ? cards : cells).length > MAX_CARDS;
    this.pitch = isMap ? MAP_PITCH : this.#cardPitch;
    const area = (/** @type {(letter?: string) => boolean} */ has) =>
      outline(
        cells.filter((square) => has(terrain?.[square])),
        width,
        this.pitch,
      );
    const land = ({ name = "", colour = "" }) =>
      html`<path fill="${colour}" d="${area((letter) => letter === name[0])}" />`;
    const blank = (/** @type {number} */ square) =>
      html`<rect ${cardShape(this.pitch)} fill="${PAPER}" stroke="${RULE}" transform="${this.moveTo(square)}" />`;
    fill(
      this.ground,
      html`<path fill="${isMap && !terrain ? RULE : WASH}" d="${area(() => true)}" />
      ${
        terrain &&
        html`${TERRAINS.map(land)}
        <path fill="none" stroke="${MUTED}" stroke-opacity="0.4" d="${area((letter) => letter !== "w")}" />`
      }
      ${!isMap && cells.map(blank)}`,
    );
    update(this.empires, { "fill-opacity": isMap ? 0.42 : 0.22, "stroke-width": isMap ? 4 : 3 });
    this.#owners = new Int32Array(cards.length).fill(NOBODY);
    this.#lands.clear();
    this.empires.replaceChildren();
    this.#drawn.clear();
    this.squares.replaceChildren();
  }

  #drawEmpires() {
    const { width, owners = [], last = [] } = this.position;
    update(this.last, { d: outline(last, width, this.pitch) });
    /** @type {Map<number, number[]>} */
    const changed = new Map();
    this.#owners.forEach((before, square) => {
      const seat = owners[square] ?? NOBODY;
      if (seat === before) return;
      for (const each of [seat, before])
        if (each !== NOBODY && !changed.has(each)) changed.set(each, []);
      this.#owners[square] = seat;
    });
    this.#owners.forEach((seat, square) => changed.get(seat)?.push(square));
    for (const [seat, land] of changed) {
      const path =
        this.#lands.get(seat) ?? append(this.empires, html`<path data-seat="${seat + 1}" />`);
      update(path, { d: outline(land, width, this.pitch, INSET) });
      this.#lands.set(seat, path);
      if (!land.length && this.#lands.delete(seat)) path.remove();
    }
    for (const [seat, path] of this.#lands) {
      const colour = this.#colour(seat);
      if (path.getAttribute("fill") !== colour) update(path, { fill: colour, stroke: colour });
    }
  }

  /**
   * Draws the squares in a range of columns and rows, and removes the others.
   * @param {{left: number, top: number, right: number, bottom: number}} range
   * @param {number} pixels The width of a square on the screen.
   */
  drawSquares({ left, top, right, bottom }, pixels) {
    const { width, cards, values, capitals = [] } = this.position;
    const cardDetail = pixels < SMALL || this.pitch !== CARD_PITCH ? "small" : "card";
    const detail = pixels < ILLEGIBLE ? "distant" : this.pitch === MAP_PITCH ? "map" : cardDetail;
    const seats = new Map(pixels < SPECK ? [] : capitals.map((square, seat) => [square, seat]));
    const legible = (/** @type {Mark} */ mark) => {
      const letters = (labelSize(mark.label ?? "", detail, MAP_PITCH)[0] * pixels) / MAP_PITCH[0];
      return detail === "map" && letters < LEAST_LETTERS ? { ...mark, label: "" } : mark;
    };
    const stale = new Map(this.#drawn);
    for (let row = top; row < bottom; row++) {
      for (let square = row * width + left; square < row * width + right; square++) {
        const [seat, marks] = [seats.get(square), this.marks.get(square)?.map(legible)];
        const isBlank = detail === "distant" || (cards[square] === null && !this.#showsHoles);
        if (isBlank && seat === undefined && !marks) continue;
        const colour = seat === undefined ? "" : this.#colour(seat);
        const key = [
          detail,
          cards[square],
          values?.[square],
          seat,
          colour,
          JSON.stringify(marks),
        ].join();
        const old = stale.get(square);
        stale.delete(square);
        if (old?.key === key) continue;
        old?.group.remove();
        this.#drawn.set(square, {
          key,
          group: append(this.squares, this.#square(square, seat, detail, marks)),
        });
      }
    }
    for (const [square, { group }] of stale) if (this.#drawn.delete(square)) group.remove();
  }

  /**
   * @param {number} square @param {number | undefined} seat Whose capital it is.
   * @param {Detail} detail @param {Mark[]} marks
   */
  #square(square, seat, detail, marks = []) {
    const { width, cards, values, terrain } = this.position;
    const [card = null, pitch] = [cards[square], this.pitch];
    const isMap = pitch === MAP_PITCH;
    const isCapital = seat !== undefined;
    // Water is known to be 0, and on a map a crown takes the place of the number.
    const isBare = card === null || terrain?.[square] === "w" || (isCapital && isMap);
    const hole = html`<rect ${cardShape(pitch)} fill="none" stroke="${RULE}" stroke-dasharray="4 4" />`;
    const shown = !isBare && face(card, values?.[square] ?? null, detail, pitch);
    const isUnderLabel = isMap && marks.some(({ label }) => label);
    const kind = marks.length > 0 && html`data-mark="${marks.at(-1)?.kind}"`;
    return html`<g data-square="${squareName(square, width)}" ${kind} transform="${this.moveTo(square)}">
      <rect width="${pitch[0]}" height="${pitch[1]}" fill="none" pointer-events="all"
        stroke="${this.#showsHoles && isMap ? WASH : "none"}" />
      ${isUnderLabel ? html`<g transform="translate(3.5 -1)scale(0.8)">${shown}</g>` : shown}
      ${this.#showsHoles && !isMap && card === null && hole}
      ${isCapital && html`<g class="capital">${capital(seat, this.#colour(seat), detail, pitch)}</g>`}
      ${marks.map((mark) => marking(mark, detail, pitch, isCapital))}
    </g>`;
  }

  /** @param {number} seat */
  #colour(seat) {
    return this.position.colours?.[seat] ?? seatColour(seat);
  }

  /** The transform that puts a drawing on a square. @param {number} square */
  moveTo(square) {
    const [column, row] = coordinates(square, this.position.width);
    return `translate(${column * this.pitch[0]} ${row * this.pitch[1]})`;
  }
}
