import { useEffect } from "preact/hooks";
import type { ReviewedMove } from "../../../src/report/html/assets/replay.js";
import { isMarked } from "../../../src/report/html/assets/verdict.js";
import { engine } from "../engine/client";
import type { Analysis } from "../play/scene";
import { Problem } from "../ui/Problem";
import { TrialBoard } from "./TrialBoard";
import { sceneOf, type Step, useSteps } from "./useSteps";

interface Props {
  record: string;
  /** The seat of the game's only person. */
  you: number | null;
  /** The game's moves before the trial. */
  played: number;
  /** The verdict on the move that came next in the game. */
  original?: ReviewedMove;
  /** The heading, if that move is a mistake to be retried. */
  retry?: string;
  onNext?(): void;
  onLeave(): void;
}

/** Any moves for any seat, from a position of a game, each with its verdict. */
export function Trial({ record, you, played, original, retry, onNext, onLeave }: Props) {
  const { steps, step, thinker, run, back, ...state } = useSteps();
  useEffect(() => {
    void run(async (show) => {
      const branch = await engine.call<string>("review", "branch", { record, played });
      show([{ scene: await sceneOf(branch) }]);
    });
  }, []);
  if (!step) {
    return (
      <div class="stack">
        <Problem message={state.problem && `No move can be tried: ${state.problem}.`} />
        <button type="button" hidden={!state.problem} onClick={onLeave}>
          Back to the review
        </button>
      </div>
    );
  }

  /** The game's own move keeps its verdict, which knows what followed. */
  const known = steps.length === 1 ? original : undefined;
  const make = async (move: string, show: (steps: Step[]) => void) => {
    const scene = await sceneOf(step.scene.record, [move]);
    show([...steps, { scene }]);
    const fields = { record: scene.record, refuted: isMarked(known) ? known?.move : null };
    const judged =
      move === known?.move ? known : await thinker.call<ReviewedMove>("review", "judge", fields);
    show([...steps, { scene, judged }]);
  };
  const playBest = () =>
    run(async (show) => {
      const hint = () => thinker.call<Analysis>("play", "hint", { record: step.scene.record });
      await make(known?.best ?? (await hint()).move, show);
    });

  const { scene, judged } = step;
  const isAnswer = retry !== undefined && steps.length === 2 && judged !== undefined;
  const isSolved = isAnswer && !isMarked(judged);
  const status = scene.toMove === null ? "the game is over" : `seat ${scene.toMove} to move`;
  const task = retry
    ? `Here ${original?.move} was played. Find a better move.`
    : "Try any move for any seat. The game itself stays as it was.";
  return (
    <TrialBoard
      {...state}
      step={step}
      names={{ you, players: scene.players.map((_, index) => `Seat ${index + 1}`) }}
      line={scene.toMove === null ? undefined : judged?.lines?.[0].words}
      heading={`${retry ?? "Analysis"}: ${isAnswer ? (isSolved ? "mended" : "not yet") : status}`}
      note={steps.length === 1 ? task : scene.toMove === null ? scene.outcome : null}
      controls={{
        "Take back": back,
        "Best move": scene.toMove === null ? undefined : playBest,
        ...(retry && { "Next mistake": onNext }),
        "Back to the review": onLeave,
      }}
      primary={
        isSolved
          ? onNext
            ? "Next mistake"
            : "Back to the review"
          : isAnswer
            ? "Take back"
            : undefined
      }
      onPlay={(move) => run((show) => make(move, show))}
    />
  );
}
