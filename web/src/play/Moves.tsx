import { Digits } from "./Digits";
import type { Analysis, Choice, Scene } from "./scene";
import { effect, title } from "./words";

interface Props {
  scene: Scene;
  choices: Choice[];
  /** A hint, whose values are shown beside the moves. */
  analysis?: Analysis;
  onPlay(choice: Choice): void;
  onPoint?(choice?: Choice): void;
}

const KINDS = ["attack", "annex", "pass", "give"];

/** Attacks first and treaties last, or after a hint the best first. */
export function ranked(scene: Scene, analysis?: Analysis): Choice[] {
  const order = analysis && [analysis.move, ...analysis.candidates.map(({ move }) => move)];
  const rank = ({ move, kind }: Choice) => order?.indexOf(move) ?? KINDS.indexOf(kind);
  return scene.choices.toSorted((a, b) => rank(a) - rank(b));
}

function valueOf(choice: Choice, analysis?: Analysis): string | undefined {
  const candidate = analysis?.candidates.find(({ move }) => move === choice.move);
  if (candidate?.value == null) return undefined;
  return `${Math.round(100 * candidate.value)}%${candidate.proven ? ", proven" : ""}`;
}

/** A button for each move, which says what it would do. */
export function Moves({ scene, choices, analysis, onPlay, onPoint }: Props) {
  return (
    <ul class="moves">
      {choices.map((choice) => (
        <li key={choice.move}>
          <button
            type="button"
            data-move={choice.move}
            class={choice.move === analysis?.move ? "hinted" : undefined}
            onClick={() => onPlay(choice)}
            onPointerEnter={() => onPoint?.(choice)}
            onFocus={() => onPoint?.(choice)}
            onPointerLeave={() => onPoint?.()}
            onBlur={() => onPoint?.()}
          >
            <span>
              <b>{title(choice)}</b>{" "}
              {valueOf(choice, analysis) && <span class="value">{valueOf(choice, analysis)}</span>}
              <small class={choice.after && choice.threats.length > 0 ? "bad" : undefined}>
                {effect(scene, choice)}
              </small>
            </span>
            {choice.after && (
              <Digits fill={choice.after} gain={choice.gain} base={Number(scene.rules.base)} />
            )}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** What each value among the face-down cards would make of the mover. */
export function Unseen({ scene }: { scene: Scene }) {
  if (scene.unseen.length === 0) return null;
  return (
    <details>
      <summary>What a face-down card could bring</summary>
      <ul class="unseen">
        {scene.unseen.map(({ value, cards, after, gain }) => (
          <li key={value}>
            <span>
              +{value} <small>×{cards}</small>
            </span>
            <Digits fill={after} gain={gain} base={Number(scene.rules.base)} />
          </li>
        ))}
      </ul>
    </details>
  );
}
