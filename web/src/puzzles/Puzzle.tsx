import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ReviewedMove } from "../../../src/report/html/assets/replay.js";
import { isMarked } from "../../../src/report/html/assets/verdict.js";
import { engine } from "../engine/client";
import type { Scene } from "../play/scene";
import { TrialBoard } from "../review/TrialBoard";
import { sceneOf, useSteps } from "../review/useSteps";
import { PERFECT } from "../ui/levels";
import { Problem } from "../ui/Problem";

const LEGEND = "Each label is your strength after that move.";

interface Props {
  index: number;
  name: string;
  onSolved(): void;
  onPrevious?(): void;
  onNext?(): void;
  children: ComponentChildren;
}

/** One puzzle. The defence answers each move that keeps the win, and any other must be taken back. */
export function Puzzle({ index, name, onSolved, onPrevious, onNext, children }: Props) {
  const { steps, step, thinker, run, back, ...state } = useSteps();
  const [task, setTask] = useState<string>();
  const [hint, setHint] = useState<{ scene: Scene; move: string }>();
  useEffect(() => {
    void run(async (show) => {
      type Start = { record: string; task: string };
      const start = await engine.call<Start>("puzzles", "start", { index, rival: PERFECT.spec });
      setTask(`${start.task} ${LEGEND}`);
      show([{ scene: await sceneOf(start.record) }]);
    });
  }, []);
  if (!step) return <Problem message={state.problem} />;

  const ask = <Answer,>(request: string, { record }: Scene) =>
    thinker.call<Answer>("puzzles", request, { record });
  const play = (move: string) =>
    run(async (show) => {
      let scene = await sceneOf(step.scene.record, [move]);
      show([...steps, { scene }]);
      const judged = await ask<ReviewedMove>("judge", scene);
      show([...steps, { scene, judged }]);
      if (isMarked(judged)) return;
      if (scene.toMove !== null) scene = await sceneOf(scene.record, [await ask("defend", scene)]);
      show([...steps, { scene, judged }]);
      if (scene.toMove === null) onSolved();
    });

  const { scene, judged } = step;
  const [isFailed, isOver] = [isMarked(judged), scene.toMove === null];
  const hinted = hint?.scene === scene ? hint.move : undefined;
  const askForHint = () => run(async () => setHint({ scene, move: await ask("hint", scene) }));
  const status = isFailed ? "the win is gone" : isOver ? "solved" : "win this";
  const news = isOver ? scene.outcome : steps.length > 1 ? scene.events.at(-1)?.text : task;
  return (
    <TrialBoard
      {...{ ...state, step, hinted }}
      heading={`${name}: ${state.isBusy ? "win this" : status}`}
      line={isFailed ? judged?.lines?.[0].words : undefined}
      note={isFailed ? null : hinted ? `Try ${hinted}.` : news}
      controls={{
        "Take back": back,
        Hint: scene.choices.length > 0 ? askForHint : undefined,
        Previous: onPrevious,
        "Next puzzle": onNext,
      }}
      primary={isFailed ? "Take back" : isOver ? "Next puzzle" : undefined}
      onPlay={play}
    >
      {children}
    </TrialBoard>
  );
}
