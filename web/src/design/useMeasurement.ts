import { useEffect, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Item } from "../storage/lists";
import { Measurement } from "./measurement";
import type { Design, Figures, Report } from "./types";

/** A run starts once the design has been left alone for this long. */
const QUIET_MS = 200;
/** With fewer games and no verdict, a design was only a step on the way to the next. */
const GAMES_TO_COMPARE = 1000;

export interface Measured extends Figures {
  /** The last earlier version of the design that was measured well enough to compare. */
  before?: Figures;
  isPaused: boolean;
  setPaused(isPaused: boolean): void;
  results(): Promise<string> | undefined;
  /** The command for the design as it is now: for its games so far, or before any, for them all. */
  command(): Promise<string>;
}

/** Everything but the name decides the games. */
export const runOf = (design: Design) =>
  JSON.stringify({ ...design, name: "", settings: Object.entries(design.settings).sort() });

/** Whether it has a verdict, or will never have one. */
export const isSettled = ({ verdict, games, gamesAsked }: Report) =>
  verdict === "fair" || verdict === "unfair" || games === gamesAsked;

async function wholeCommand(design: Design): Promise<string> {
  const [, report] = await Promise.all([
    engine.call("design", "start", { design }),
    engine.call<Report>("design", "report", { design }),
  ]);
  return report.command;
}

interface State {
  item: Item;
  now: Figures;
  before?: Figures;
  measurement?: Measurement;
}

/** The state once the design has changed. Another item of the list is compared with nothing. */
function after({ item, now, before }: State, design: Design, nextItem: Item): State {
  const { report, glance } = now;
  const isEnough =
    report && (isSettled(report) || report.games * (report.placements ?? 1) >= GAMES_TO_COMPARE);
  const kept = isEnough || (!before && (report || glance)) ? now : before;
  const isComparable = item === nextItem && kept && runOf(kept.design) !== runOf(design);
  return { item: nextItem, now: { design }, before: isComparable ? kept : undefined };
}

/** Measures a design, and begins again whenever it changes. While `isHeld` it leaves the cores free. */
export function useMeasurement(design: Design, item: Item, isHeld: boolean): Measured {
  const [stored, setState] = useState<State>({ item, now: { design } });
  const [isPaused, setPaused] = useState(false);
  const isCurrent = stored.item === item && runOf(stored.now.design) === runOf(design);
  const { now, before, measurement } = isCurrent ? stored : after(stored, design, item);

  useEffect(() => {
    let started: Measurement | undefined;
    setPaused(false);
    setState((state) => after(state, design, item));
    const timer = setTimeout(() => {
      const measurement = (started = new Measurement(design, (news) =>
        setState((state) => ({ ...state, now: { ...state.now, ...news } })),
      ));
      setState((state) => ({ ...state, measurement }));
    }, QUIET_MS);
    return () => {
      clearTimeout(timer);
      started?.stop();
    };
  }, [runOf(design), item]);
  useEffect(() => measurement?.pause(isPaused || isHeld), [measurement, isPaused, isHeld]);
  useEffect(() => measurement?.rename(design.name), [measurement, design.name]);

  return {
    ...now,
    before,
    isPaused,
    setPaused,
    results: () => measurement?.results(design.name),
    command: () =>
      measurement && now.report ? measurement.command(design.name) : wholeCommand(design),
  };
}
