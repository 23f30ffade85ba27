import "./moves.css";
import { Digits } from "./Digits";
import type { Analysis, Choice, Scene } from "./scene";
import { Warning } from "./Warning";
import { DANGERS, effect, title, toneOf } from "./words";

interface Props {
  scene: Scene;
  choices: Choice[];
  /** A hint, whose values are shown beside the moves. */
  analysis?: Analysis;
  onPlay(choice: Choice): void;
  onPoint?(choice?: Choice): void;
}

const KINDS = ["attack", "annex", "pass", "give"];

/** Safe moves first, and among them attacks first and treaties last; or after a hint the best first. */
export function ranked(scene: Scene, analysis?: Analysis): Choice[] {
  const order = analysis && [analysis.move, ...analysis.candidates.map(({ move }) => move)];
  const rank = ({ move, kind, risk }: Choice) =>
    order?.indexOf(move) ?? Math.ceil(2 * risk) * KINDS.length + KINDS.indexOf(kind);
  return scene.choices.toSorted((a, b) => rank(a) - rank(b));
}

function valueOf(choice: Choice, analysis?: Analysis): string | undefined {
  const candidate = analysis?.candidates.find(({ move }) => move === choice.move);
  if (candidate?.value == null) return undefined;
  if (!candidate.proven) return `${Math.round(100 * candidate.value)}% chance`;
  return `proven ${candidate.value === 1 ? "win" : candidate.value === 0 ? "loss" : "tie"}`;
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
            data-tone={toneOf(choice)}
            onClick={() => onPlay(choice)}
            onPointerEnter={() => onPoint?.(choice)}
            onFocus={() => onPoint?.(choice)}
            onPointerLeave={() => onPoint?.()}
            onBlur={() => onPoint?.()}
          >
            <span>
              <b>{title(choice)}</b>{" "}
              {valueOf(choice, analysis) && <span class="value">{valueOf(choice, analysis)}</span>}
              <small>
                <strong>
                  {choice.risk > 0 && <Warning />}
                  {DANGERS[toneOf(choice)]}.
                </strong>{" "}
                {effect(scene, choice)}
              </small>
            </span>
            {choice.after && <Digits fill={choice.after} base={Number(scene.rules.base)} />}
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
        {scene.unseen.map(({ value, cards, after }) => (
          <li key={value}>
            <span>
              +{value} <small>×{cards}</small>
            </span>
            <Digits fill={after} base={Number(scene.rules.base)} />
          </li>
        ))}
      </ul>
    </details>
  );
}
