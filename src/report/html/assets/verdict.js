// The verdict on the next move, with the line that follows it and the better line.

import { append, fill, find, html } from "./dom.js";
/** @import { Mark } from "./faces.js" */
/** @import { Line, ReviewedMove } from "./review.js" */

/** The most moves of a line that are numbered on the board at once. */
const MAX_NUMBERED = 6;

export const percent = (/** @type {number} */ chance) => `${Math.round(100 * chance)}%`;

/** @param {ReviewedMove | undefined} judged */
export const isMarked = (judged) => Boolean(judged?.mistake || judged?.doubtful);

/** The lines that are worth showing, each with its heading. @param {ReviewedMove | undefined} judged */
export function linesOf(judged) {
  if (!judged?.lines) return [];
  const [played, best] = judged.lines;
  const better = `${judged.doubtful ? "Perhaps better" : "Better"}: ${judged.best}`;
  const isBad = isMarked(judged);
  /** @type {(Line & {title: string, kind: Mark["kind"], label: string})[]} */
  const lines = [
    { ...played, title: "What follows", kind: isBad ? "danger" : "chosen", label: "played" },
    { ...best, title: better, kind: "hint", label: "better" },
  ];
  return isBad ? lines : lines.slice(0, played.steps.length > 1 ? 1 : 0);
}

/** @typedef {ReturnType<typeof linesOf>[number]} TitledLine */

/** A mistake and the better move. @param {ReviewedMove | undefined} judged @returns {Mark[]} */
export function verdictMarks(judged) {
  return linesOf(isMarked(judged) ? judged : undefined).flatMap(
    ({ steps: [first], kind, label }) =>
      first && first.square !== null
        ? [{ square: first.square, kind, label, title: `${label}: ${first.move}` }]
        : [],
  );
}

/**
 * Numbers the moves of a line that come after so many.
 * @param {TitledLine} line @param {number} made @returns {Mark[]}
 */
export function lineMarks({ steps, kind }, made) {
  return steps.flatMap(({ move, square }, index) => {
    if (square === null || index < made || index >= made + MAX_NUMBERED) return [];
    const label = String(index + 1);
    return [{ square, kind: index ? "move" : kind, label, title: `${label}. ${move}` }];
  });
}

export class VerdictPanel {
  /** What is shown, so that a button stays while more moves are judged. */
  #shown = "";
  #onLine;

  /**
   * @param {Element} host
   * @param {(line: TitledLine) => void} onLine The reader wants a line on the board.
   * @param {() => void} [onTry] The reader wants to make a move, which only the app allows.
   */
  constructor(host, onLine, onTry) {
    this.#onLine = onLine;
    this.root = append(
      host,
      html`<div class="advice" hidden>
        <p id="verdict" aria-live="polite"></p>
        <div id="lines"></div>
        <button type="button" ${!onTry && "hidden"}>Try a move here</button>
      </div>`,
    );
    find(this.root, "button", Element).addEventListener("click", () => onTry?.());
  }

  /** @param {ReviewedMove | undefined} judged @param {boolean} isOver No move can follow. */
  show(judged, isOver) {
    const lines = linesOf(judged);
    const shown = JSON.stringify([judged?.words, lines, isOver]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.root.classList.toggle("over", isOver);
    const verdict = find(this.root, "#verdict", Element);
    fill(verdict, judged && html`<b>Next:</b> ${judged.words}`);
    verdict.className = judged?.mistake ? "mistake" : judged?.doubtful ? "doubtful" : "";
    const host = find(this.root, "#lines", Element);
    host.replaceChildren();
    for (const line of lines) {
      const item = append(
        host,
        html`<div class="line ${line.kind}">
          <h3>${line.title}</h3>
          <button type="button" aria-label="Show on the board: ${line.title}">Show</button>
          <p>${line.words}</p>
        </div>`,
      );
      find(item, "button", Element).addEventListener("click", () => this.#onLine(line));
    }
  }
}
