import type { ReplayData, ReviewedMove } from "../../../src/report/html/assets/replay.js";
import { Engine } from "../engine/client";

/** A record that the engine has read. */
export interface Opened {
  record: string;
  game: ReplayData;
  /** The moves to judge, from 1. */
  numbers: number[];
  warnings: string[];
  /** The worker that holds the record. Whoever shows the game cancels it. */
  engine: Engine;
}

export async function openRecord(record: string): Promise<Opened> {
  const engine = new Engine();
  try {
    type Answer = Omit<Opened, "record" | "engine">;
    return { ...(await engine.call<Answer>("review", "open", { record })), record, engine };
  } catch (error) {
    engine.cancel();
    throw error;
  }
}

/** Milliseconds between two reports of progress, since each redraws the chart. */
const REPORT_PAUSE = 300;

/** Judges the moves in order, and reports all that are done now and then, and at the end. */
export async function judge({ engine, numbers }: Opened, report: (moves: ReviewedMove[]) => void) {
  const moves: ReviewedMove[] = [];
  let due = 0;
  for (const number of numbers) {
    if (performance.now() >= due) {
      report(moves);
      due = performance.now() + REPORT_PAUSE;
    }
    moves.push(await engine.call<ReviewedMove>("review", "judge", { number }));
  }
  report(moves);
}
