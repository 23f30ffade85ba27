// The layers of a drawn position. Each is redrawn only where it changed, and squares are drawn only
// while they are in view, so a large map stays quick.

import { INK, MUTED, PAPER, RULE, TERRAINS, WASH, seatColour } from "./colours.js";
import { shape, update } from "./dom.js";
import { CARD_PITCH, CARD_SHAPE, MAP_PITCH, capital, face, marking } from "./faces.js";
import { NOBODY, coordinates, outline, squareName } from "./squares.js";
/** @import { Detail, Mark } from "./faces.js" */
/** @import { Position } from "./squares.js" */

/** The most cells that are drawn as cards. */
const MAX_CARDS = 256;
/** How far inside its squares an empire's border runs, so that neighbours' borders both show. */
const INSET = 2;
/** The pixels across a square below which a card is small, a number is illegible, and a crown is a speck. */
const [SMALL, ILLEGIBLE, SPECK] = [46, 14, 4];

export class Layers {
  ground = shape("g", { class: "ground" });
  empires = shape("g", { class: "empires", "stroke-linejoin": "round" });
  last = shape("path", {
    class: "last",
    fill: INK,
    "fill-opacity": 0.08,
    stroke: INK,
    "stroke-width": 2.5,
    "vector-effect": "non-scaling-stroke",
    "stroke-linejoin": "round",
  });
  squares = shape("g", { class: "squares" });
  root = shape("g", {}, this.ground, this.empires, this.last, this.squares);
  pitch = CARD_PITCH;
  /** @type {Position} */
  position = { width: 0, height: 0, cards: [] };
  /** @type {Map<number, Mark[]>} */
  marks = new Map();
  #showsHoles = false;
  #owners = new Int32Array();
  /** @type {Map<number, SVGPathElement>} By seat. */
  #lands = new Map();
  /** @type {Map<number, {key: string, group: SVGGElement}>} By square, with what it shows. */
  #drawn = new Map();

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
    update(this.last, { d: outline(position.last ?? [], position.width, this.pitch) });
  }

  #drawGround() {
    const { width, cards, terrain } = this.position;
    const cells = [...cards.keys()].filter((square) => cards[square] !== null);
    // While holes can be filled, filling one must not turn cards into a map.
    const isMap = Boolean(terrain) || (this.#showsHoles ? cards : cells).length > MAX_CARDS;
    this.pitch = isMap ? MAP_PITCH : CARD_PITCH;
    /** @param {number[]} squares @param {string} fill */
    const area = (squares, fill) => shape("path", { fill, d: outline(squares, width, this.pitch) });
    this.ground.replaceChildren(area(cells, isMap && !terrain ? RULE : WASH));
    if (terrain) {
      for (const [letter, { colour }] of Object.entries(TERRAINS)) {
        this.ground.append(
          area(
            cells.filter((square) => terrain[square] === letter),
            colour,
          ),
        );
      }
      const coast = area(
        cells.filter((square) => terrain[square] !== "w"),
        "none",
      );
      this.ground.append(update(coast, { stroke: MUTED, "stroke-opacity": 0.4 }));
    }
    for (const square of isMap ? [] : cells) {
      this.ground.append(
        shape("rect", { ...CARD_SHAPE, fill: PAPER, stroke: RULE, transform: this.moveTo(square) }),
      );
    }
    update(this.empires, { "fill-opacity": isMap ? 0.42 : 0.22, "stroke-width": isMap ? 4 : 3 });
    this.#owners = new Int32Array(cards.length).fill(NOBODY);
    this.#lands.clear();
    this.empires.replaceChildren();
    this.#drawn.clear();
    this.squares.replaceChildren();
  }

  #drawEmpires() {
    const { width, owners = [] } = this.position;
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
        this.#lands.get(seat) ?? this.empires.appendChild(shape("path", { "data-seat": seat + 1 }));
      this.#lands.set(seat, update(path, { d: outline(land, width, this.pitch, INSET) }));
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
    const cardDetail = pixels < SMALL ? "small" : "card";
    const detail = pixels < ILLEGIBLE ? "distant" : this.pitch === MAP_PITCH ? "map" : cardDetail;
    const seats = new Map(pixels < SPECK ? [] : capitals.map((square, seat) => [square, seat]));
    const stale = new Map(this.#drawn);
    for (let row = top; row < bottom; row++) {
      for (let square = row * width + left; square < row * width + right; square++) {
        const [seat, marks] = [seats.get(square), this.marks.get(square)];
        if (
          seat === undefined &&
          !marks &&
          (detail === "distant" || (cards[square] === null && !this.#showsHoles))
        )
          continue;
        const colour = seat === undefined ? "" : this.#colour(seat);
        const key = [
          detail,
          cards[square],
          values?.[square],
          seat,
          colour,
          marks && JSON.stringify(marks),
        ].join();
        const old = stale.get(square);
        stale.delete(square);
        if (old?.key === key) continue;
        old?.group.remove();
        this.#drawn.set(square, {
          key,
          group: this.squares.appendChild(this.#square(square, seat, detail)),
        });
      }
    }
    for (const [square, { group }] of stale) if (this.#drawn.delete(square)) group.remove();
  }

  /** @param {number} square @param {number | undefined} seat Whose capital it is. @param {Detail} detail */
  #square(square, seat, detail) {
    const { width, cards, values, terrain } = this.position;
    const [card, pitch] = [cards[square] ?? null, this.pitch];
    const target = shape("rect", {
      width: pitch[0],
      height: pitch[1],
      fill: "none",
      "pointer-events": "all",
    });
    const group = shape(
      "g",
      { "data-square": squareName(square, width), transform: this.moveTo(square) },
      target,
    );
    // Water is known to be 0, and on a map a crown takes the place of the number.
    const isBare = terrain?.[square] === "w" || (seat !== undefined && pitch === MAP_PITCH);
    if (card !== null && !isBare) group.append(...face(card, values?.[square] ?? null, detail));
    if (this.#showsHoles && pitch === MAP_PITCH) update(target, { stroke: WASH });
    else if (this.#showsHoles && card === null) {
      group.append(
        shape("rect", { ...CARD_SHAPE, fill: "none", stroke: RULE, "stroke-dasharray": "4 4" }),
      );
    }
    if (seat !== undefined) group.append(capital(seat, this.#colour(seat), detail, pitch));
    for (const mark of this.marks.get(square) ?? []) {
      update(group, { "data-mark": mark.kind }, marking(mark, detail, pitch, seat !== undefined));
    }
    return group;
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
