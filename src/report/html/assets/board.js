// A board that draws a position, pans and zooms, and reports the squares that its user chooses.
// Its styles are in `board.css`. The picture itself needs none, so it can be saved as a file.

import { Camera } from "./camera.js";
import { INK, MUTED, PAPER } from "./colours.js";
import { cursorAfter, describe } from "./cursor.js";
import { append, fill, find, html, iconButton, update } from "./dom.js";
import { CARD_PITCH, MAP_PITCH, TILE_PITCH } from "./faces.js";
import { listenForGestures } from "./gestures.js";
import { Layers, SMALL } from "./layers.js";

/** @typedef {import("./faces.js").Mark} Mark */
/** @typedef {import("./squares.js").Position} Position */
/** @import { Pair } from "./squares.js" */

/**
 * @typedef {object} BoardOptions
 * @property {string} [label] The board's name for screen readers.
 * @property {boolean} [showsHoles] Outlines the holes, so that they can be filled.
 * @property {boolean} [leavesArrows] Leaves the arrow keys and Space to the page.
 * @property {() => void} [onHome] Adds a button that asks to `follow` again.
 * @property {(square: number) => void} [onSelect] A tap, a click, Enter or Space.
 * @property {(square: number | null) => void} [onHover] The mouse or the keyboard's cursor moved.
 * @property {(square: number, start: number) => void} [onDrag] A drag entered a square. With this
 *   option it takes two fingers, or the middle button, to pan.
 * @property {(square: number, start: number) => void} [onDrop] Such a drag ended.
 */

const ZOOM_STEP = 1.6;
/** The pixels across a card from which a board needs no zooming. */
const COMFORTABLE = 34;

const CORNERS = "M1 1h5v2H3v3H1zM15 1v5h-2V3h-3V1zM1 15v-5h2v3h3v2zM15 15h-5v-2h3v-3h2z";
const BOARD = html`<div class="kings-board">
  <div class="board-view" tabindex="0" role="application">
    <svg font-family="Helvetica,Arial,sans-serif" text-anchor="middle" fill="${INK}" aria-hidden="true">
      <rect class="paper" width="100%" height="100%" fill="${PAPER}" />
      <g class="layers" />
      <g class="labels" font-size="12" fill="${MUTED}" />
    </svg>
  </div>
  <div class="board-tools" role="group" aria-label="Zoom">
    ${iconButton("Return to your empire", "h", "M2 13 1 4l4 3 3-5 3 5 4-3-1 9z")}
    ${iconButton("Zoom out", "-", "M2 7h12v2H2z")}
    ${iconButton("Zoom in", "+", "M2 7h5V2h2v5h5v2H9v5H7V9H2z")}
    ${iconButton("Show the whole board", "0", CORNERS)}
  </div>
  <p class="board-voice" aria-live="polite"></p>
</div>`;

export class Board {
  #camera = new Camera();
  #resizes = new ResizeObserver(() => this.#draw());
  #isZoomedByHand = false;
  /** @type {number | null} The keyboard's square. */
  #cursor = null;
  /** @type {number | null} The square last reported to `onHover`. */
  #hovered = null;
  /** @type {number | null} The square last reported to `onDrag`. */
  #dragged = null;
  #view;
  #layers;
  #ring;

  /** @param {Element} host @param {BoardOptions} options */
  constructor(host, options = {}) {
    this.options = options;
    this.root = append(host, BOARD);
    this.#view = find(this.root, ".board-view", HTMLElement);
    const layers = find(this.root, ".layers", Element);
    this.#layers = new Layers(layers);
    this.#ring = append(
      layers,
      html`<rect class="cursor" rx="5" fill="none" vector-effect="non-scaling-stroke" />`,
    );
    for (const button of this.root.querySelectorAll("button"))
      button.addEventListener("click", () => this.#press(button.value));
    this.#view.addEventListener("keydown", (event) => {
      const { key, altKey, ctrlKey, metaKey } = event;
      if (altKey || ctrlKey || metaKey || (this.options.leavesArrows && /^Arrow|^ $/.test(key)))
        return;
      if (this.#press(key)) event.preventDefault();
    });
    this.#listen();
    this.#resizes.observe(this.#view);
  }

  /** Keeps the view, unless the board's size changes. @param {Position} position @param {Mark[]} marks */
  show(position, marks = []) {
    const [{ width, height }, camera] = [position, this.#camera];
    this.#layers.show(position, marks, this.options.showsHoles ?? false);
    const pitch = this.#layers.pitch === MAP_PITCH ? MAP_PITCH : CARD_PITCH;
    if (width !== camera.grid[0] || height !== camera.grid[1]) {
      Object.assign(camera, { grid: [width, height], pitch, isFitted: true });
      this.#cursor = null;
    }
    this.#view.style.aspectRatio = `${width * pitch[0]} / ${height * pitch[1]}`;
    this.#view.classList.toggle("map", pitch === MAP_PITCH);
    const keys = this.options.leavesArrows ? "W, A, S and D" : "The arrow keys";
    update(this.#view, {
      "aria-label": this.options.label ?? "The board",
      "aria-description": `${keys} move over the squares, N goes to the next marked one, and Enter chooses.`,
    });
    this.#draw();
  }

  /** Zooms to some squares, unless the whole board is easy to read. @param {number[]} squares */
  reveal(squares) {
    if (squares.length && this.#needsZoom) this.#camera.frame(squares);
    this.#draw();
  }

  /**
   * Frames an empire, or if it is too large the part around `focus`. A zoom that the user chose is
   * kept, and the view then only pans to `focus`.
   * @param {number[]} squares @param {number} focus
   */
  follow(squares, focus) {
    if (this.#isZoomedByHand) return this.include([focus]);
    if (this.#needsZoom) this.#camera.frame(squares, focus);
    this.#draw();
  }

  /** Pans as little as it takes to show some squares. @param {number[]} squares */
  include(squares) {
    if (squares.length) this.#camera.include(squares);
    this.#draw();
  }

  fit() {
    this.#camera.isFitted = true;
    this.#draw();
  }

  focus() {
    this.#view.focus({ preventScroll: true });
  }

  destroy() {
    this.#resizes.disconnect();
    this.root.remove();
  }

  get #needsZoom() {
    const { pitch, fittedScale } = this.#camera;
    return pitch === MAP_PITCH || fittedScale * CARD_PITCH[0] < COMFORTABLE;
  }

  /** @param {number} factor @param {Pair} [about] */
  #zoom(factor, about) {
    this.#camera.zoom(factor, about);
    this.#isZoomedByHand = true;
    this.#draw();
  }

  #draw() {
    const camera = this.#camera;
    const [width, height] = [this.#view.clientWidth, this.#view.clientHeight];
    if (!width || !this.#layers.position.width) return;
    // What is in the middle stays there when the view is resized.
    camera.pan([(width - camera.size[0]) / 2, (height - camera.size[1]) / 2]);
    camera.size = [width, height];
    // Where height is short, square cards are larger.
    const [card, tile] = [camera.widthFor(CARD_PITCH), camera.widthFor(TILE_PITCH)];
    this.#layers.shapeCards(card < SMALL && tile > card + 1 ? TILE_PITCH : CARD_PITCH);
    if (camera.pitch !== this.#layers.pitch)
      Object.assign(camera, { pitch: this.#layers.pitch, isFitted: true });
    camera.constrain();
    const part = (/** @type {string} */ selector) => find(this.root, selector, Element);
    update(part("svg"), { width, height, viewBox: `0 0 ${width} ${height}` });
    update(part(".layers"), {
      transform: `translate(${camera.corner.join(" ")})scale(${camera.scale})`,
    });
    this.#layers.drawSquares(camera.range, camera.pixels);
    fill(part(".labels"), camera.labels());
    const [across, down] = this.#cursor === null ? [0, 0] : camera.pitch;
    update(this.#ring, {
      width: across,
      height: down,
      transform: this.#layers.moveTo(this.#cursor ?? 0),
    });
    part(".board-tools").toggleAttribute("hidden", camera.isFitted && !this.#needsZoom);
    this.root.classList.toggle("fitted", camera.isFitted);
    part('[value="h"]').toggleAttribute("hidden", !this.options.onHome);
    // While there is nothing to pan, a finger on the board scrolls the page.
    this.#view.style.touchAction = camera.isFitted && !this.options.onDrag ? "pan-y" : "none";
  }

  #listen() {
    const camera = this.#camera;
    listenForGestures(this.#view, {
      tap: (at) => {
        const square = camera.squareAt(at);
        if (square === null) return;
        this.#cursor = square;
        this.#draw();
        this.options.onSelect?.(square);
      },
      hover: (at) => this.#hover(at && camera.squareAt(at)),
      drag: (from, to, start) => {
        if (this.options.onDrag) return this.#sweep(from, to, start);
        camera.pan([to[0] - from[0], to[1] - from[1]]);
        this.#draw();
      },
      drop: (start) => {
        const [first, last] = [camera.squareAt(start), this.#dragged];
        if (first !== null && last !== null) this.options.onDrop?.(last, first);
      },
      pinch: (factor, about, by) => {
        camera.pan(by);
        this.#zoom(factor, [about[0] + by[0], about[1] + by[1]]);
      },
      wheel: (factor, about, isPinch) => {
        // The wheel scrolls the page where zooming would be of no use.
        if (!isPinch && camera.isFitted && (factor <= 1 || !this.#needsZoom)) return false;
        this.#zoom(factor, about);
        return true;
      },
    });
  }

  /** Reports each square on a line, so that a quick drag skips none. @param {Pair} from @param {Pair} to @param {Pair} start */
  #sweep(from, to, start) {
    const first = this.#camera.squareAt(start);
    if (from[0] === start[0] && from[1] === start[1]) this.#dragged = null;
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const steps = Math.max(1, Math.ceil((2 * Math.hypot(across, down)) / this.#camera.pixels));
    for (let step = 0; step <= steps && first !== null; step++) {
      const square = this.#camera.squareAt([
        from[0] + (across * step) / steps,
        from[1] + (down * step) / steps,
      ]);
      if (square !== null && square !== this.#dragged)
        this.options.onDrag?.((this.#dragged = square), first);
    }
  }

  /** @param {number | null} square */
  #hover(square) {
    const isMarked = square !== null && this.#layers.marks.has(square);
    this.#view.classList.toggle("on-mark", isMarked && Boolean(this.options.onSelect));
    if (square !== this.#hovered) this.options.onHover?.(square);
    this.#hovered = square;
  }

  /** Says whether the key was the board's. @param {string} key */
  #press(key) {
    const isChoice = key === "Enter" || key === " ";
    // Where squares can be chosen, these marks come and go with the cursor, and would trap it.
    const isStop = (/** @type {Mark} */ { kind }) =>
      !this.options.onSelect || (kind !== "danger" && kind !== "chosen");
    const stops = [...this.#layers.marks].filter(([, marks]) => marks.some(isStop));
    const target = cursorAfter(
      key,
      this.#cursor,
      this.#camera,
      stops.map(([square]) => square),
    );
    if (key === "+" || key === "=") this.#zoom(ZOOM_STEP);
    else if (key === "-") this.#zoom(1 / ZOOM_STEP);
    else if (key === "0") this.#zoom(0);
    else if (key === "h" && this.options.onHome) {
      this.#isZoomedByHand = false;
      this.options.onHome();
    } else if (isChoice && this.#cursor !== null) this.options.onSelect?.(this.#cursor);
    else if (target !== null) this.#moveCursor(target);
    else return false;
    return true;
  }

  /** @param {number} square */
  #moveCursor(square) {
    this.#cursor = square;
    this.include([square]);
    const words = describe(this.#layers.position, square, this.#layers.marks.get(square) ?? []);
    fill(find(this.root, ".board-voice", Element), words);
    this.#hover(square);
  }
}
