import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ReviewedMove } from "../../../src/report/html/assets/replay.js";
import { Cancelled, Engine, engine, messageOf } from "../engine/client";
import type { Scene } from "../play/scene";

/** A position, and the verdict on the move that a person made to get there. */
export interface Step {
  scene: Scene;
  judged?: ReviewedMove;
}

export const sceneOf = (record: string, moves: string[] = []) =>
  engine.call<Scene>("play", "move", { record, moves });

/** The positions that a person has reached by trying moves, and the thinking that leads to them. */
export function useSteps() {
  const [steps, setSteps] = useState<Step[]>([]);
  const [state, setState] = useState<{ isBusy?: boolean; problem?: string }>({});
  const thinker = useMemo(() => new Engine(), []);
  const latest = useRef<object>({});
  useEffect(() => () => ((latest.current = {}), thinker.cancel()), []);

  /** Ends any earlier work. `work` may `show` steps as often as it likes. */
  async function run(work: (show: (steps: Step[]) => void) => Promise<unknown> | void) {
    if (state.isBusy) thinker.cancel();
    const own = (latest.current = {});
    setState({ isBusy: true });
    try {
      await work((steps) => {
        if (latest.current !== own) throw new Cancelled();
        setSteps(steps);
      });
      if (latest.current === own) setState({});
    } catch (error) {
      if (latest.current === own) setState({ problem: messageOf(error) });
    }
  }

  const back = steps.length > 1 ? () => run((show) => show(steps.slice(0, -1))) : undefined;
  return { steps, step: steps.at(-1), ...state, thinker, run, back };
}
