import "../../../src/report/html/assets/board.css";
import "../../../src/report/html/assets/replay.css";
import "./review.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Replay, type ReviewData } from "../../../src/report/html/assets/replay.js";
import { isMarked } from "../../../src/report/html/assets/verdict.js";
import { Cancelled, messageOf } from "../engine/client";
import { Problem } from "../ui/Problem";
import { judge, type Opened } from "./opened";
import { Trial } from "./Trial";

interface Props {
  opened: Opened;
  /** What goes above and below the game, unless a move is being tried. */
  header: ComponentChildren;
  children: ComponentChildren;
}

/** A game to step through at once, whose review fills in as its moves are judged. */
export function ReviewedGame({ opened, header, children }: Props) {
  const [host, replay] = [useRef<HTMLDivElement>(null), useRef<Replay>(null)];
  const [report, setReport] = useState<{ review: ReviewData; isComplete: boolean }>();
  const [problem, setProblem] = useState<string>();
  /** Where moves are being tried, or were last. A retry leads on to the next mistake. */
  const [trial, setTrial] = useState<{ played: number; isOpen: boolean; isRetry?: boolean }>();
  const { game, total, record } = opened;

  useEffect(() => {
    judge(opened, (review, isComplete) => setReport({ review, isComplete })).catch((error) => {
      if (!(error instanceof Cancelled)) setProblem(`The review stopped: ${messageOf(error)}`);
    });
    return () => opened.engine.cancel();
  }, []);
  useLayoutEffect(() => {
    if (trial?.isOpen) return scrollTo(0, 0);
    const onTry = (played: number) => setTrial({ played, isOpen: true });
    const options = { prefix: "review?", start: trial?.played, onTry };
    const made = (replay.current = new Replay(host.current!, game, options));
    return () => ((replay.current = null), made.destroy());
  }, [trial]);
  useLayoutEffect(() => {
    if (report) replay.current?.showReview(report.review, report.isComplete);
  }, [report, trial]);

  const moves = report?.review.moves ?? [];
  const hasPeople = game.people.length > 0;
  const mistakes = moves.filter((move) => isMarked(move) && (move.person || !hasPeople));
  const retryAfter = (moves: number) => {
    const next = mistakes.find(({ number }) => number > moves);
    return next && (() => setTrial({ played: next.number - 1, isOpen: true, isRetry: true }));
  };

  if (trial?.isOpen) {
    const { played, isRetry } = trial;
    const place = mistakes.filter(({ number }) => number <= played + 1).length;
    return (
      <Trial
        key={played}
        {...{ record, played }}
        you={game.people.length === 1 ? game.people[0]! + 1 : null}
        original={moves.find(({ number }) => number === played + 1)}
        retry={isRetry ? `Mistake ${place} of ${mistakes.length}` : undefined}
        onNext={isRetry ? retryAfter(played + 1) : undefined}
        onLeave={() => setTrial({ played, isOpen: false })}
      />
    );
  }
  const done = report?.isComplete ? total : Math.max(0, Math.min(moves.length, total - 1));
  return (
    <div class="stack">
      {header}
      <Problem message={problem} />
      <div class="review-progress">
        <label>
          Judged {done.toLocaleString("en")} of {total.toLocaleString("en")} moves
          <progress value={done} max={total} hidden={done === total} />
        </label>
        <button type="button" class="primary" disabled={!mistakes.length} onClick={retryAfter(0)}>
          Retry {hasPeople ? "your" : "the"} mistakes
        </button>
      </div>
      <div ref={host} />
      {children}
    </div>
  );
}
