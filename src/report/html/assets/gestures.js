// Turns a mouse, a pen or fingers into taps, drags and pinches.

import { clamp } from "./squares.js";
/** @import { Pair } from "./squares.js" */

/**
 * Points are pixels from the element's top left corner.
 * @typedef {object} Gestures
 * @property {(at: Pair) => void} tap
 * @property {(at: Pair | null) => void} hover
 * @property {(from: Pair, to: Pair, start: Pair) => void} drag One pointer moved.
 * @property {(start: Pair) => void} drop
 * @property {(factor: number, about: Pair, by: Pair) => void} pinch
 * @property {(factor: number, about: Pair, isPinch: boolean) => boolean} wheel Says whether it zoomed.
 */

/** The pixels that a pointer may slip during a tap. */
const SLIP = 8;

/** @type {(a: Pair, b: Pair) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {HTMLElement} target @param {Gestures} gestures */
export function listenForGestures(target, gestures) {
  /** @type {Map<number, Pair>} The pointers that are down, where each was last reported. */
  const pointers = new Map();
  /** @type {"tap" | "drag" | "pinch"} */
  let gesture = "tap";
  /** @type {Pair} */
  let start = [0, 0];

  /** @type {(event: MouseEvent) => Pair} */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = target.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  target.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, pointOf(event));
    target.setPointerCapture(event.pointerId);
    // The middle button pans, as two fingers do.
    [gesture, start] = [pointers.size > 1 || event.button === 1 ? "pinch" : "tap", pointOf(event)];
  });

  target.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return gestures.hover(to);
    if (gesture === "tap" && distance(start, to) < SLIP) return;
    pointers.set(event.pointerId, to);
    if (gesture !== "pinch") {
      gesture = "drag";
      return gestures.drag(from, to, start);
    }
    const other = [...pointers.values()].find((point) => point !== to);
    const factor = other ? distance(to, other) / Math.max(1, distance(from, other)) : 1;
    const [x, y] = other ?? to;
    /** @type {Pair} */
    const by = [(to[0] - from[0]) / pointers.size, (to[1] - from[1]) / pointers.size];
    gestures.pinch(factor, [(from[0] + x) / 2, (from[1] + y) / 2], by);
  });

  target.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (gesture === "tap") gestures.tap(start);
    if (gesture === "drag") gestures.drop(start);
  });
  target.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  target.addEventListener("pointerleave", () => gestures.hover(null));

  const turn = (/** @type {WheelEvent} */ event) => {
    // A touchpad's pinch arrives as a wheel with Ctrl, in small steps.
    const factor = 2 ** (-clamp(event.deltaY, -50, 50) / (event.ctrlKey ? 100 : 150));
    if (gestures.wheel(factor, pointOf(event), event.ctrlKey)) event.preventDefault();
  };
  target.addEventListener("wheel", turn, { passive: false });
}
