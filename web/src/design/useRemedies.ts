import { useEffect, useState } from "preact/hooks";
import { Cancelled, messageOf } from "../engine/client";
import type { Design, Remedies, Remedy, Step } from "./types";
import { runOf } from "./useMeasurement";
import { Workers } from "./workers";

/** Fewer than for a measurement, since each may need the solver's memory. */
const MAX_PLAYERS = 4;

export interface Trials {
  /** The design that they began from. */
  design: Design;
  games: number;
  /** A guess at the games in all. */
  expected: number;
  result?: Remedies;
  problem?: string;
}

export interface Remedying {
  /** Missing unless they are of this design, with or without one of the remedies. */
  trials?: Trials;
  isRunning: boolean;
  start(): void;
  stop(): void;
}

/** What a remedy changes in the design that it was found for. */
export const editOf = ({ edit }: Remedy, { settings }: Design) =>
  edit && { order: edit.order, settings: { ...settings, ...edit.settings } };

async function run(workers: Workers, design: Design, onNews: (news: Partial<Trials>) => void) {
  for (let played = 0; ;) {
    const step = await workers.askCounter<Step | Remedies>("step", { design });
    if ("advice" in step) return onNews({ result: step });
    const { games, variants, expected } = step;
    const shards: string[] = [];
    await workers.tellPlayers("step", { design });
    await workers.play(games, ({ tallies, counted }) => {
      shards.push(tallies);
      onNews({ games: played + counted * variants, expected });
    });
    // The next step depends on this one's result, which every player therefore needs.
    await Promise.all(shards.map((tallies) => workers.tellPlayers("add", { tallies })));
    played += games * variants;
  }
}

/** Tries the simple remedies on request. An edit ends that. */
export function useRemedies(design: Design): Remedying {
  const [last, setTrials] = useState<Trials>();
  const edits = (last?.result?.remedies ?? []).map((remedy) => editOf(remedy, last!.design));
  // They do not depend on the design's agent, and choose their own order.
  const keyOf = (design: Design) => runOf({ ...design, agent: "", order: "" });
  const fits =
    last && [{}, ...edits].some((edit) => keyOf({ ...last.design, ...edit }) === keyOf(design));
  const trials = fits ? last : undefined;
  const isRunning = trials !== undefined && !trials.result && !trials.problem;

  useEffect(() => {
    if (!isRunning) return;
    const workers = new Workers(MAX_PLAYERS);
    const onNews = (news: Partial<Trials>) => setTrials((last) => last && { ...last, ...news });
    run(workers, trials.design, onNews).catch(
      (error) => error instanceof Cancelled || onNews({ problem: messageOf(error) }),
    );
    return () => {
      workers.stop();
      setTrials((last) => (last?.result || last?.problem ? last : undefined));
    };
  }, [isRunning]);

  return {
    trials,
    isRunning,
    start: () => setTrials({ design, games: 0, expected: 1 }),
    stop: () => setTrials(undefined),
  };
}
