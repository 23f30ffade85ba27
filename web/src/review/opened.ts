import type { ReplayData, ReviewedMove } from "../../../src/report/html/assets/replay.js";
import { Engine } from "../engine/client";

/** A record that the engine has read. */
export interface Opened {
  record: string;
  game: ReplayData;
  /** The number of moves to judge. */
  total: number;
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

/** Judges the moves, and reports all that are done now and then, and at the end. */
export async function judge(
  { engine }: Opened,
  report: (moves: ReviewedMove[], isComplete: boolean) => void,
) {
  const moves = () => engine.call<ReviewedMove[]>("review", "moves", {});
  let due = 0;
  do {
    if (performance.now() < due) continue;
    report(await moves(), false);
    due = performance.now() + REPORT_PAUSE;
  } while (await engine.call<boolean>("review", "step", {}));
  report(await moves(), true);
}
