// The buttons, slider, keys and clock that move through a game.

import { fill, find, html, iconButton, numberForm } from "./dom.js";
import { clamp } from "./squares.js";
/** @import { Timeline } from "./timeline.js" */

/** At normal speed a small game shows two moves a second, and a long one takes 40 seconds. */
const [MOVES_A_SECOND, LONGEST_SECONDS] = [2, 40];

const STEP_BUTTONS = html`
  ${iconButton("To the start", "Home", "M2 2h2v12H2zM14 2v12L5 8z")}
  ${iconButton("A round back", "Shift+ArrowLeft", "M8 3v10L1 8zM15 3v10L8 8z")}
  ${iconButton("A move back", "ArrowLeft", "M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z")}
  <button type="button" id="play" title="Play or pause (Space)">Play</button>
  ${iconButton("A move on", "ArrowRight", "M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z")}
  ${iconButton("A round on", "Shift+ArrowRight", "M1 3v10l7-5zM8 3v10l7-5z")}
  ${iconButton("To the end", "End", "M12 2h2v12h-2zM2 2v12l9-6z")}`;

const OPTIONS = html`<span class="attacks">Attacks
    ${iconButton("The attack before", "[", "M1 8l7-6v4h7v4H8v4z")}
    ${iconButton("The next attack", "]", "M15 8L8 2v4H1v4h7v4z")}
  </span>
  <label>Speed <select>
    <option value="0.25">¼×</option>
    <option value="1" selected>1×</option>
    <option value="4">4×</option>
    <option value="16">16×</option>
  </select></label>`;

export class Player {
  played = 0;
  /** @type {number | null} The request for the next frame, while playing. */
  #frame = null;
  #root;
  #timeline;
  #onMove;
  #play;
  #slider;
  #buttons;

  /**
   * @param {Element} root It has an empty `.player` and `.options`.
   * @param {Timeline} timeline
   * @param {(played: number, isJump: boolean) => void} onMove
   * @param {AbortSignal} signal Stops the clock and the keys.
   */
  constructor(root, timeline, onMove, signal) {
    this.#root = root;
    this.#timeline = timeline;
    this.#onMove = onMove;
    const { length, attacks } = timeline;
    fill(
      find(root, ".player", Element),
      html`<div class="steps">${STEP_BUTTONS}</div>
      <div class="track">
        <svg id="attacks" viewBox="0 0 ${length || 1} 1" preserveAspectRatio="none" aria-hidden="true">
          <path d="${attacks.map((number) => `M${number} 0v1`)}" vector-effect="non-scaling-stroke" />
        </svg>
        <input id="slider" type="range" min="0" max="${length}" value="0" aria-label="Move" />
      </div>
      <span id="progress"></span>`,
    );
    const options = find(root, ".options", Element);
    fill(options, OPTIONS);
    const toRound = (/** @type {number} */ round) => this.go(timeline.afterRounds(round), true);
    numberForm(options, "Go to round", "Go", [0, Math.ceil(timeline.rounds(length))], toRound);

    this.#play = find(root, "#play", HTMLButtonElement);
    this.#play.addEventListener("click", () =>
      this.#frame === null ? this.#start() : this.#pause(),
    );
    this.#slider = find(root, "#slider", HTMLInputElement);
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber, false));
    this.#buttons = [...root.querySelectorAll("button")].filter(({ value }) => value);
    for (const button of this.#buttons)
      button.addEventListener("click", () =>
        this.go(this.#aim(button.value), !button.value.includes("Arrow")),
      );
    this.#listenForKeys(signal);
    signal.addEventListener("abort", () => this.#pause());
  }

  /** Where a key, or its button, leads. @param {string} key */
  #aim(key) {
    const [timeline, at] = [this.#timeline, this.played];
    const target = {
      Home: 0,
      End: timeline.length,
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      "Shift+ArrowLeft": timeline.afterRounds(Math.ceil(timeline.rounds(at)) - 1),
      "Shift+ArrowRight": timeline.afterRounds(Math.floor(timeline.rounds(at)) + 1),
      "[": timeline.attacks.findLast((number) => number < at),
      "]": timeline.attacks.find((number) => number > at),
    }[key];
    return clamp(target ?? at, 0, timeline.length);
  }

  /** @param {number} played @param {boolean} isJump Whether Back should undo it. */
  go(played, isJump) {
    this.#pause();
    this.#show(played, isJump);
  }

  /** @param {number} played @param {boolean} isJump */
  #show(played, isJump) {
    const timeline = this.#timeline;
    this.played = this.#slider.valueAsNumber = clamp(played, 0, timeline.length);
    const count = (/** @type {number} */ number) => number.toLocaleString("en");
    const round = this.played ? `, round ${Math.floor(timeline.rounds(this.played - 1)) + 1}` : "";
    const left = timeline.game.seats.filter(
      (_, seat) => timeline.empire(seat, this.played).cells,
    ).length;
    const empires = `${count(left)} ${left === 1 ? "empire" : "empires"}`;
    const progress = `Move ${count(this.played)} of ${count(timeline.length)}${round}, ${empires}`;
    fill(find(this.#root, "#progress", Element), progress);
    // A disabled button would lose the focus.
    for (const button of this.#buttons)
      button.ariaDisabled = String(this.#aim(button.value) === this.played);
    this.#onMove(this.played, isJump);
  }

  #pause() {
    if (this.#frame !== null) cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#play.textContent = "Play";
  }

  #start() {
    const { length } = this.#timeline;
    if (this.played === length) this.#show(0, false);
    this.#play.textContent = "Pause";
    let [due, then] = [this.played, performance.now()];
    const tick = (/** @type {number} */ now) => {
      // A tab that was hidden carries on where it was.
      const seconds = clamp(now - then, 0, 500) / 1000;
      const speed = Number(find(this.#root, "select", HTMLSelectElement).value);
      due += seconds * speed * Math.max(MOVES_A_SECOND, length / LONGEST_SECONDS);
      then = now;
      if (due >= this.played + 1) this.#show(Math.floor(due), false);
      if (this.played === length) this.#pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }

  /** The keys work whatever has the focus, unless a number is being typed. @param {AbortSignal} signal */
  #listenForKeys(signal) {
    // Space presses a control that was reached with Tab, but not one that was merely clicked.
    let isTabbing = false;
    addEventListener("pointerdown", () => (isTabbing = false), { signal });
    const press = (/** @type {KeyboardEvent} */ event) => {
      const { key, target, shiftKey, altKey, ctrlKey, metaKey } = event;
      isTabbing ||= key === "Tab";
      // Many keyboards need AltGr or Option for a bracket.
      if (metaKey || ((altKey || ctrlKey) && !"[]".includes(key))) return;
      if (target instanceof HTMLInputElement && target.type === "number" && target.value) return;
      const isControl =
        target instanceof Element && target.matches("button, select, summary, [type=checkbox]");
      if (key === " " && isTabbing && isControl) return;
      const name = shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
      const button = key === " " ? this.#play : this.#buttons.find(({ value }) => value === name);
      if (!button) return;
      event.preventDefault();
      button.click();
    };
    addEventListener("keydown", press, { signal });
  }
}
