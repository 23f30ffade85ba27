import "../../../src/report/html/assets/board.css";
import "../../../src/report/html/assets/replay.css";
import "./review.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { Replay } from "../../../src/report/html/assets/replay.js";
import { Cancelled, messageOf } from "../engine/client";
import { Problem } from "../ui/Problem";
import { judge, type Opened } from "./opened";

/** A game to step through at once, whose review fills in as its moves are judged. */
export function ReviewedGame({ opened }: { opened: Opened }) {
  const host = useRef<HTMLDivElement>(null);
  const [done, setDone] = useState(0);
  const [problem, setProblem] = useState<string>();
  const { total } = opened;

  useEffect(() => {
    const replay = new Replay(host.current!, opened.game, "review?");
    setProblem(undefined);
    judge(opened, (moves, isComplete) => {
      replay.showReview(moves, isComplete);
      setDone(isComplete ? total : Math.min(moves.length, total - 1));
    }).catch((error) => {
      if (!(error instanceof Cancelled)) setProblem(`The review stopped: ${messageOf(error)}`);
    });
    return () => {
      opened.engine.cancel();
      replay.destroy();
    };
  }, [opened, total]);

  return (
    <>
      <Problem message={problem} />
      <label class="review-progress">
        Judged {done.toLocaleString("en")} of {total.toLocaleString("en")} moves
        <progress value={done} max={total} hidden={done === total} />
      </label>
      <div ref={host} />
    </>
  );
}
