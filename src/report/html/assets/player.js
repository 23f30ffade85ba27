// The buttons, slider, keys and clock that move through a game.

import { element, iconButton, numberForm, shape } from "./dom.js";
import { clamp } from "./squares.js";
/** @import { Timeline } from "./timeline.js" */

/** At normal speed a small game shows two moves a second, and a long one takes 40 seconds. */
const [MOVES_A_SECOND, LONGEST_SECONDS] = [2, 40];
const SPEEDS = [
  ["0.25", "¼×"],
  ["1", "1×"],
  ["4", "4×"],
  ["16", "16×"],
];

export class Player {
  played = 0;
  #play = element("button", { type: "button", id: "play", title: "Play or pause (Space)" }, "Play");
  #speed = element(
    "select",
    {},
    ...SPEEDS.map(([value = "", words = ""]) => element("option", { value }, words)),
  );
  #progress = element("span", { id: "progress" });
  /** @type {number | null} The request for the next frame, while playing. */
  #frame = null;
  #timeline;
  #onMove;
  #slider;
  #steps;

  /**
   * @param {Timeline} timeline
   * @param {(played: number, isJump: boolean) => void} onMove
   * @param {AbortSignal} signal Stops the clock and the keys.
   */
  constructor(timeline, onMove, signal) {
    this.#timeline = timeline;
    this.#onMove = onMove;
    const { length, attacks } = timeline;
    /** @param {string} name @param {string} key @param {string} icon @param {(played: number) => number | undefined} target */
    const step = (name, key, icon, target) => {
      const aim = () => clamp(target(this.played) ?? this.played, 0, length);
      const isJump = !key.includes("Arrow");
      return {
        key,
        aim,
        button: iconButton(name, key.replace("Arrow", ""), icon, () => this.go(aim(), isJump)),
      };
    };
    this.#steps = [
      step("To the start", "Home", "M2 2h2v12H2zM14 2v12L5 8z", () => 0),
      step("A round back", "Shift+ArrowLeft", "M8 3v10L1 8zM15 3v10L8 8z", (at) =>
        timeline.afterRounds(Math.ceil(timeline.rounds(at)) - 1),
      ),
      step("A move back", "ArrowLeft", "M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z", (at) => at - 1),
      step("A move on", "ArrowRight", "M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z", (at) => at + 1),
      step("A round on", "Shift+ArrowRight", "M1 3v10l7-5zM8 3v10l7-5z", (at) =>
        timeline.afterRounds(Math.floor(timeline.rounds(at)) + 1),
      ),
      step("To the end", "End", "M12 2h2v12h-2zM2 2v12l9-6z", () => length),
      step("The attack before", "[", "M1 8l7-6v4h7v4H8v4z", (at) =>
        attacks.findLast((number) => number < at),
      ),
      step("The next attack", "]", "M15 8L8 2v4H1v4h7v4z", (at) =>
        attacks.find((number) => number > at),
      ),
    ];
    this.#slider = element("input", {
      id: "slider",
      type: "range",
      min: 0,
      max: length,
      value: 0,
      "aria-label": "Move",
    });
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber, false));
    this.#play.addEventListener("click", () =>
      this.#frame === null ? this.#start() : this.#pause(),
    );
    this.#speed.value = "1";

    const ticks = shape("path", {
      d: attacks.map((number) => `M${number} 0v1`).join(""),
      "vector-effect": "non-scaling-stroke",
    });
    const marks = shape(
      "svg",
      {
        id: "attacks",
        viewBox: `0 0 ${length || 1} 1`,
        preserveAspectRatio: "none",
        "aria-hidden": "true",
      },
      ticks,
    );
    const buttons = this.#steps.map(({ button }) => button);
    const rounds = Math.ceil(timeline.rounds(length));
    this.root = element(
      "div",
      { class: "player", role: "group", "aria-label": "Replay" },
      element(
        "div",
        { class: "steps" },
        ...buttons.slice(0, 3),
        this.#play,
        ...buttons.slice(3, 6),
      ),
      element("div", { class: "track" }, marks, this.#slider),
      this.#progress,
    );
    this.options = element(
      "div",
      { class: "options" },
      element("span", { class: "attacks" }, "Attacks", ...buttons.slice(6)),
      element("label", {}, "Speed ", this.#speed),
      numberForm("Go to round", "Go", [0, rounds], (round) =>
        this.go(timeline.afterRounds(round), true),
      ),
    );
    this.#listenForKeys(signal);
    signal.addEventListener("abort", () => this.#pause());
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
    this.#progress.textContent = `Move ${count(this.played)} of ${count(timeline.length)}${round}, ${count(left)} ${left === 1 ? "empire" : "empires"}`;
    // A disabled button would lose the focus.
    for (const { button, aim } of this.#steps) button.ariaDisabled = String(aim() === this.played);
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
      due +=
        seconds * Math.max(MOVES_A_SECOND, length / LONGEST_SECONDS) * Number(this.#speed.value);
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
    addEventListener(
      "keydown",
      (event) => {
        const { key, target, shiftKey, altKey, ctrlKey, metaKey } = event;
        isTabbing ||= key === "Tab";
        // Many keyboards need AltGr or Option for a bracket.
        if (metaKey || ((altKey || ctrlKey) && !"[]".includes(key))) return;
        if (target instanceof HTMLInputElement && target.type === "number" && target.value) return;
        if (
          key === " " &&
          isTabbing &&
          target instanceof Element &&
          target.matches("button, select, summary, [type=checkbox]")
        )
          return;
        const name = shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
        const button =
          key === " " ? this.#play : this.#steps.find((step) => step.key === name)?.button;
        if (!button) return;
        event.preventDefault();
        button.click();
      },
      { signal },
    );
  }
}
