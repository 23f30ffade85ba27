import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Engine, messageOf } from "../engine/client";
import { redone, show, type Shown, type ShownGame } from "./saved";
import type { Analysis, Scene } from "./scene";

/** How the computer's moves are shown: not made at all, one by one, or without a pause. */
export type Pace = "paused" | "calm" | "quick";

/** `isNewLine` says that the game has gone another way than Redo would. */
export type OnChange = (shown: Shown, isNewLine?: boolean) => void;

/** The milliseconds for which a move stays in view at the calm pace. */
const PAUSE = 700;
/** At the quick pace, the most moves between two drawings of the board. */
const BURST = 100;

const pause = (milliseconds: number) => new Promise((done) => setTimeout(done, milliseconds));

/** Makes the computer's moves, and carries out a person's requests, which come before them. */
export function useGame({ game, scene }: ShownGame, pace: Pace, onChange: OnChange) {
  const worker = useMemo(() => new Engine(), []);
  const underWay = useRef<object | null>(null);
  const [hint, setHint] = useState<{ scene: Scene; analysis?: Analysis }>();
  const [problem, setProblem] = useState<string>();

  function drop() {
    if (underWay.current) worker.cancel();
    underWay.current = null;
  }

  /** Replaces any work under way, so that a long think never holds up a person. */
  async function run<Answer>(work: () => Promise<Answer>, use: (answer: Answer) => void) {
    drop();
    const own = (underWay.current = {});
    try {
      const answer = await work();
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

  const ask = <Answer>(request: string, fields: object = {}) =>
    worker.call<Answer>("play", request, { record: scene.record, ...fields });
  const shownAt = (scene: Scene, undone = game.undone): Shown => ({
    game: { ...game, record: scene.record, undone },
    scene,
  });
  const playOn = (next: Scene) => onChange(shownAt(next), true);

  async function undone(keep?: number): Promise<Shown> {
    if (!scene.canUndo && keep === undefined) {
      const { undone, ...stage } = game;
      return show({ laying: game.laying, undone: [...undone, stage] });
    }
    const taken = await ask<{ scene: Scene; moves: string[] }>("undo", { keep });
    return shownAt(taken.scene, [...game.undone, taken.moves]);
  }

  const isComputers = scene.toMove !== null && scene.choices.length === 0;
  useLayoutEffect(() => {
    if (!isComputers) return;
    if (pace === "paused") return drop();
    const moves = pace === "quick" ? BURST : scene.crowded ? scene.players.length : 1;
    const advance = () =>
      Promise.all([ask<Scene>("advance", { moves }), pace === "calm" && pause(PAUSE)]);
    void run(advance, ([next]) => playOn(next));
  }, [scene, pace]);

  useLayoutEffect(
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
    play: (move: string) => run(() => ask<Scene>("move", { moves: [move] }), playOn),
    /** This and `redo` are missing if there is no such step. */
    undo: scene.canUndo || game.laying ? () => run(undone, onChange) : undefined,
    /** Takes back all moves after so many. */
    undoTo: (moves: number) => run(() => undone(moves), onChange),
    redo: game.undone.length > 0 ? () => run(() => redone(game), onChange) : undefined,
    seat: (players: string[]) =>
      run(
        () => ask<Scene>("seat", { players }),
        (next) => onChange(shownAt(next)),
      ),
    askForHint() {
      setHint({ scene });
      void run(
        () => ask<Analysis>("hint"),
        (analysis) => setHint({ scene, analysis }),
      );
    },
  };
}
