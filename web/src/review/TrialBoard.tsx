import "../play/screen.css";
import "./review.css";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { lineMarks, linesOf } from "../../../src/report/html/assets/verdict.js";
import { Guide } from "../play/Guide";
import { marksOf } from "../play/marks";
import { Moves, ranked } from "../play/Moves";
import type { Choice, Scene } from "../play/scene";
import { Standings } from "../play/Standings";
import { isLarge, useBoard } from "../play/useBoard";
import { BoardView } from "../ui/BoardView";
import { shield } from "../ui/presses";
import { Problem } from "../ui/Problem";
import type { Step } from "./useSteps";

interface Props {
  step: Step;
  heading: string;
  /** What would follow the last move, in words. */
  line?: string;
  /** What to do, or what has happened. It follows the verdict. */
  note?: string | null;
  /** What the standings call the seats, if not what the scene does. */
  names?: Pick<Scene, "players" | "you">;
  /** The move to point out. */
  hinted?: string;
  isBusy?: boolean;
  problem?: string;
  /** By label, what each button does. One that does nothing is disabled. */
  controls: Record<string, (() => unknown) | undefined>;
  /** The label of the button that leads on. */
  primary?: string;
  onPlay(move: string): void;
  children?: ComponentChildren;
}

/** The table of Play, with the verdict on the last move, and after a mistake its line on the board. */
export function TrialBoard({ step: { scene, judged }, hinted, isBusy, ...props }: Props) {
  const play = ({ move }: Choice) => props.onPlay(move);
  const { view, find, pointed, inspected, refusal } = useBoard(scene, play);
  const chosen = pointed[0] ?? scene.choices.find(({ move }) => move === hinted);
  const [punishing] = linesOf(judged);
  const marks = useMemo(
    () => (punishing && !chosen ? lineMarks(punishing, 1) : marksOf(scene, chosen)),
    [scene, judged, chosen],
  );
  const tone = judged?.mistake ? "mistake" : judged?.doubtful ? "doubtful" : "sound";

  return (
    <div class="screen trial" data-moves={scene.moves} aria-busy={isBusy === true}>
      <section class="table">
        <div class="status">
          <h2 aria-live="polite">{props.heading}</h2>
          <span class="muted">{isBusy ? "Thinking…" : `Round ${scene.round}`}</span>
        </div>
        <Standings scene={{ ...scene, ...props.names }} onFind={find} />
        <div
          class={isLarge(scene) ? "board-slot large" : "board-slot"}
          onPointerUp={(event) => event.pointerType === "mouse" && shield(event)}
        >
          <BoardView {...view} marks={marks} />
        </div>
        <div class="guide roomy" aria-live="polite">
          <Problem message={props.problem} />
          {judged && <p class={`judged ${tone}`}>{judged.words}</p>}
          {pointed.length > 0 || refusal ? (
            <Guide {...{ scene, pointed, inspected, refusal }} onPlay={play} />
          ) : (
            <>
              {props.line && <p>{props.line}</p>}
              {props.note && <p class="note">{props.note}</p>}
            </>
          )}
        </div>
        <div class="controls" data-repeats>
          {Object.entries(props.controls).map(([label, act]) => (
            <button
              key={label}
              type="button"
              class={label === props.primary ? "primary" : undefined}
              disabled={!act}
              onClick={act}
            >
              {label}
            </button>
          ))}
        </div>
      </section>

      <div class="stack more">
        {props.children}
        {scene.choices.length > 0 && (
          <section class="panel all-moves">
            <h3>The possible moves</h3>
            <Moves
              scene={scene}
              choices={ranked(scene)}
              onPlay={(it) => (play(it), scrollTo(0, 0))}
            />
          </section>
        )}
      </div>
    </div>
  );
}
