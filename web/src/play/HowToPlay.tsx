import { useRef } from "preact/hooks";
import { Digits } from "./Digits";
import type { Scene } from "./scene";

/** The game in a few lines, under the rules in force. */
export function HowToPlay({ scene }: { scene: Scene }) {
  const [[before, after], base] = [scene.example, Number(scene.rules.base)];
  return (
    <div class="how">
      <h2>How to play</h2>
      {scene.howToPlay.map(([title, text], index) => (
        <p key={title}>
          <b>{title}.</b> {text}
          {index === 1 && before.digits.length > 0 && (
            <span class="example">
              <Digits base={base} fill={before} />
              <span>+ 1 →</span>
              <Digits base={base} fill={after} />
            </span>
          )}
        </p>
      ))}
      <small>
        A move that lets a rival attack is red, with a warning sign. On the board, the arrow keys
        move, N goes to the next marked cell, and Enter plays it.
      </small>
    </div>
  );
}

/** A button that shows the same over the game. */
export function RulesButton({ scene }: { scene: Scene }) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        Rules
      </button>
      <dialog ref={dialog} class="panel" aria-label="How to play">
        <form method="dialog">
          <button>Close</button>
        </form>
        <HowToPlay scene={scene} />
      </dialog>
    </>
  );
}
