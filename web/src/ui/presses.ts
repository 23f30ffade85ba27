// Makes a press on a button do one thing, to what the user sees.

/** The usual limit between the halves of a double click, in milliseconds. */
const DOUBLE_PRESS_MS = 500;
/** Where pressing again and again is meant, as on Undo. */
const REPEATING = "[data-repeats], .replay, .board-tools";

/**
 * Covers the place of a press for a moment. The press may bring another control there, such as the
 * next person's move, and the second half of a double press must not reach it.
 */
export function shield({ target, clientX, clientY }: MouseEvent): void {
  if ((target as Element).closest(REPEATING)) return;
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "shield";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  // A double click would otherwise select text, and take the focus away.
  cover.onmousedown = (event) => event.preventDefault();
  setTimeout(() => cover.remove(), DOUBLE_PRESS_MS);
}

/** It runs before the button's own handler. */
function beforePress(event: MouseEvent): void {
  const button = (event.target as Element).closest("button");
  if (!button) return;
  // On a touch screen a button may not take the focus, which leaves the last edit uncounted.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const isByPointer = event.detail > 0;
  if (isByPointer) shield(event);
}

export const guardPresses = () => addEventListener("click", beforePress, { capture: true });
