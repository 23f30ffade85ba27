import { useEffect, useRef, useState } from "preact/hooks";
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
  problem?: string;
  isPaused: boolean;
  setPaused(isPaused: boolean): void;
  results(): Promise<string> | undefined;
}

/** Everything but the name decides the games. */
const runOf = (design?: Design) => JSON.stringify({ ...design, name: "" });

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
    results: () => measurement?.results(design.name),
  };
}
