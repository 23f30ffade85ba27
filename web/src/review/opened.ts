import { seatColour } from "../../../src/report/html/assets/colours.js";
import type { ReplayData, ReviewData } from "../../../src/report/html/assets/replay.js";
import { Engine } from "../engine/client";
import { LEVELS, PERFECT } from "../ui/levels";
import { keep, kept } from "./kept";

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
    const fields = { record, saved: await kept(record), levels: [...LEVELS, PERFECT] };
    const { game, total } = await engine.call<Answer>("review", "open", fields);
    // On a map every empire keeps the colour that it had in Play.
    const colours = game.seats.map((_, seat) => seatColour(seat));
    return { game: { ...game, colours }, total, record, engine };
  } catch (error) {
    engine.cancel();
    throw error;
  }
}

/** The least milliseconds between two reports, and how many times longer than one the work goes on. */
const [REPORT_PAUSE, WORK_PER_REPORT] = [300, 10];

/** Judges the moves. Now and then, and at the end, it keeps and reports all that are done. */
export async function judge(
  { engine, record }: Opened,
  onReport: (review: ReviewData, isComplete: boolean) => void,
) {
  async function report(isComplete: boolean) {
    type Answer = { review: ReviewData; saved: string };
    const { review, saved } = await engine.call<Answer>("review", "report");
    await keep(record, saved);
    onReport(review, isComplete);
  }
  let due = 0;
  do {
    const start = performance.now();
    if (start < due) continue;
    await report(false);
    const now = performance.now();
    due = now + Math.max(REPORT_PAUSE, WORK_PER_REPORT * (now - start));
  } while (await engine.call<boolean>("review", "step"));
  await report(true);
}
