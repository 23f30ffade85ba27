import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Engine, messageOf } from "../engine/client";
import { LEVELS } from "../ui/levels";
import type { Analysis, Scene } from "./scene";

/** How the computer's moves are shown: not made at all, one by one, or without a pause. */
export type Pace = "paused" | "calm" | "quick";

/** The milliseconds for which a move stays in view at the calm pace. */
const PAUSE = 700;
/** At the quick pace, the most moves between two drawings of the board. */
const BURST = 100;
const ADVISER = LEVELS[3].spec;

const pause = (milliseconds: number) => new Promise((done) => setTimeout(done, milliseconds));

/** Makes the computer's moves, and carries out a person's requests, which come before them. */
export function useGame(scene: Scene, pace: Pace, onChange: (scene: Scene) => void) {
  const worker = useMemo(() => new Engine(), []);
  const underWay = useRef<object | null>(null);
  const [hint, setHint] = useState<{ scene: Scene; analysis?: Analysis }>();
  const [problem, setProblem] = useState<string>();

  function drop() {
    if (underWay.current) worker.cancel();
    underWay.current = null;
  }

  /** Replaces any request under way, so that a long think never holds up a person. */
  async function request<Answer>(
    name: string,
    fields: object,
    use: (answer: Answer) => void,
    least = 0,
  ) {
    drop();
    const own = (underWay.current = {});
    try {
      const call = worker.call<Answer>("play", name, { record: scene.record, ...fields });
      const [answer] = await Promise.all([call, least && pause(least)]);
      if (underWay.current !== own) return;
      underWay.current = null;
      setProblem(undefined);
      use(answer);
    } catch (error) {
      if (underWay.current !== own) return;
      underWay.current = null;
      setHint(undefined);
      setProblem(messageOf(error));
    }
  }

  const isComputers = scene.toMove !== null && scene.choices.length === 0;
  useLayoutEffect(() => {
    if (!isComputers) return;
    if (pace === "paused") return drop();
    const moves = pace === "quick" ? BURST : scene.crowded ? scene.players.length : 1;
    void request("advance", { moves }, onChange, pace === "calm" ? PAUSE : 0);
  }, [scene, pace]);

  useEffect(
    () => () => {
      underWay.current = null;
      worker.cancel();
    },
    [],
  );

  return {
    problem,
    /** Its analysis is missing while the adviser thinks. */
    hint: hint?.scene === scene ? hint : undefined,
    play: (chosen: string) => request("move", { chosen }, onChange),
    undo: () => request("undo", {}, onChange),
    seat: (players: string[]) => request("seat", { players }, onChange),
    askForHint() {
      setHint({ scene });
      void request<Analysis>("hint", { agent: ADVISER }, (analysis) =>
        setHint({ scene, analysis }),
      );
    },
  };
}
