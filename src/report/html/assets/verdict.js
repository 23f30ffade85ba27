// The verdict on the next move, with the line that follows it and the better line.

import { append, fill, find, html } from "./dom.js";
/** @import { Mark } from "./faces.js" */
/** @import { Line, ReviewedMove } from "./review.js" */

/** The most moves of a line that are numbered on the board at once. */
const MAX_NUMBERED = 6;

export const percent = (/** @type {number} */ chance) => `${Math.round(100 * chance)}%`;

/** @param {ReviewedMove | undefined} judged */
export const isMarked = (judged) => Boolean(judged?.mistake || judged?.doubtful);

/** @typedef {Line & {title: string, kind: Mark["kind"], label: string}} TitledLine */

/** The two lines of a marked move. @param {ReviewedMove | undefined} judged @returns {TitledLine[]} */
export function linesOf(judged) {
  if (!judged?.lines || !isMarked(judged)) return [];
  const [played, best] = judged.lines;
  const better = `${judged.doubtful ? "Perhaps better" : "Better"}: ${judged.best}`;
  return [
    { ...played, title: "What follows", kind: "danger", label: "played" },
    { ...best, title: better, kind: "hint", label: "better" },
  ];
}

/** A mistake and the better move. @param {ReviewedMove | undefined} judged @returns {Mark[]} */
export function verdictMarks(judged) {
  return linesOf(judged).flatMap(({ steps: [first], kind, label }) =>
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
    const [label, isAttack] = [String(index + 1), move.startsWith("attack")];
    const title = `${label}. ${move}`;
    return [{ square, kind: index === 0 ? kind : isAttack ? "attack" : "move", label, title }];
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
