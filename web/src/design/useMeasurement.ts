import { useEffect, useRef, useState } from "preact/hooks";
import { engine, type Refusal } from "../engine/client";
import { Measurement } from "./measurement";
import type { Design, Report } from "./types";

/** A run starts once the design has been left alone for this long. */
const QUIET_MS = 200;

export interface Measured {
  /** The newest report. Until the design's own has games, it is that of an earlier design. */
  report?: Report;
  /** The design that the report is of. */
  design?: Design;
  isCurrent: boolean;
  /** Why the design cannot be played. */
  problem?: Refusal;
  isPaused: boolean;
  setPaused(isPaused: boolean): void;
  results(): Promise<string> | undefined;
  /** The command for the design as it is now: for its games so far, or before any, for them all. */
  command(): Promise<string>;
}

/** Everything but the name decides the games. */
const runOf = (design?: Design) => JSON.stringify({ ...design, name: "" });

async function wholeCommand(design: Design): Promise<string> {
  const [, report] = await Promise.all([
    engine.call("design", "start", { design }),
    engine.call<Report>("design", "report", { design }),
  ]);
  return report.command;
}

/** Measures a design, and begins again whenever it changes. */
export function useMeasurement(design: Design): Measured {
  const [last, setLast] = useState<Pick<Measured, "report" | "design" | "problem">>({});
  const [isPaused, setPaused] = useState(false);
  const [measurement, setMeasurement] = useState<Measurement>();
  const started = useRef<Measurement>(undefined);

  useEffect(() => {
    setPaused(false);
    setMeasurement(undefined);
    const timer = setTimeout(() => {
      started.current = new Measurement(design, {
        onReport: (report) => report.games > 0 && setLast({ report, design }),
        onProblem: (problem) => setLast({ problem, design }),
      });
      setMeasurement(started.current);
    }, QUIET_MS);
    return () => {
      clearTimeout(timer);
      started.current?.stop();
    };
  }, [runOf(design)]);
  useEffect(() => measurement?.pause(isPaused), [measurement, isPaused]);
  useEffect(() => measurement?.rename(design.name), [measurement, design.name]);

  const isCurrent = measurement !== undefined && runOf(last.design) === runOf(design);
  return {
    ...last,
    isCurrent,
    isPaused,
    setPaused,
    results: () => (isCurrent ? measurement.results(design.name) : undefined),
    command: () => (isCurrent ? measurement.command(design.name) : wholeCommand(design)),
  };
}
