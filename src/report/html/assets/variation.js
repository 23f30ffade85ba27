// The buttons and keys that step through a line of a review, in place of the game's.

import { append, find, html } from "./dom.js";
import { clamp } from "./squares.js";
/** @import { TitledLine } from "./verdict.js" */

export class Variation {
  /** @type {TitledLine | null} */
  line = null;
  /** The number of its moves that are on the board. */
  made = 0;
  #root;
  #onChange;

  /** @param {Element} host @param {() => void} onChange @param {AbortSignal} signal Stops the keys. */
  constructor(host, onChange, signal) {
    this.#onChange = onChange;
    this.#root = append(
      host,
      html`<div class="variation" role="group" aria-label="The line" hidden>
        <button type="button" value="ArrowLeft">Back</button>
        <button type="button" value="ArrowRight">Next move</button>
        <button type="button" value="Escape">Close</button>
      </div>`,
    );
    for (const button of this.#root.querySelectorAll("button"))
      button.addEventListener("click", () => this.#press(button.value));
    const press = (/** @type {KeyboardEvent} */ event) => {
      if (this.line && !event.altKey && this.#press(event.key)) event.stopPropagation();
    };
    addEventListener("keydown", press, { signal, capture: true });
  }

  /** The moves that can be made. A line ends before it turns up a card. */
  get turns() {
    return this.line?.steps.flatMap(({ turn }) => (turn ? [turn] : [])) ?? [];
  }

  /** Starts a line, or with `null` leaves it. @param {TitledLine | null} line */
  open(line) {
    this.line = line;
    this.#root.toggleAttribute("hidden", !line);
    this.#step(0);
    if (line) this.#button("ArrowRight").focus({ preventScroll: true });
  }

  /** Says whether the key is one of the line's. @param {string} key */
  #press(key) {
    if (key === "Escape") this.open(null);
    else if (key === "ArrowLeft") this.#step(this.made - 1);
    else if (key === "ArrowRight") this.#step(this.made + 1);
    else return false;
    this.#onChange();
    return true;
  }

  /** @param {number} made */
  #step(made) {
    this.made = clamp(made, 0, this.turns.length);
    this.#button("ArrowLeft").ariaDisabled = String(this.made === 0);
    this.#button("ArrowRight").ariaDisabled = String(this.made === this.turns.length);
  }

  /** @param {string} key */
  #button(key) {
    return find(this.#root, `[value=${key}]`, HTMLElement);
  }
}
