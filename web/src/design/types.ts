// The types of engine/src/design.
import type { Refusal } from "../engine/client";
import type { Settings, Setup } from "../engine/setup";

export interface Grid {
  width: number;
  /** Row after row, `.` for a cell and `#` for a hole. */
  squares: string;
  /** Each seat's square, counted in reading order from 0. */
  kings: number[];
}

/** What a link holds. */
export interface Design {
  format: 1;
  name: string;
  /** The built-in layout that makes its own boards, if there is no grid. */
  generated: string | null;
  grid: Grid | null;
  settings: Settings;
  order: string;
  agent: string;
  /** This and the next two are as the program's flags take them. Empty means the default. */
  games: string;
  seed: string;
  tolerance: string;
}

/** What a design takes from a file or a built-in layout. */
export type ReadLayout = Pick<Design, "generated" | "grid" | "order"> & { notes: string[] };

export interface TextFile {
  name: string;
  text: string;
}

export interface Files {
  layoutFile: TextFile | null;
  rulesFile: TextFile;
  /** The board in SVG. */
  picture: TextFile | null;
  setup: Setup;
  notes: string[];
}

/** A fraction with its bounds, and both as words in percent. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  text: string;
  bounds: string;
}

export interface Side {
  /** Its place in the turn order, from 1, where seats differ in nothing else. */
  turn?: number;
  /** Otherwise the squares of its kings. */
  squares: number[];
  chance: Estimate;
}

type Verdict = "fair" | "unfair" | "inconclusive";

export interface Report {
  /** In each order, and on each placement if there are any. */
  games: number;
  gamesAsked: number;
  placements: number | null;
  /** There is none before the first game, or if the games cannot carry one. */
  verdict: Verdict | null;
  finding: string;
  /** Why the best side is ahead, once it surely is. */
  reason: string | null;
  /** The first defines the gap and the verdicts. */
  caveats: string[];
  gap: Estimate;
  /** The chosen order comes first. */
  orders: { order: string; sides: Side[] }[];
  command: string;
}

/** What is known of a design so far. */
export interface Figures {
  design: Design;
  /** For its own agent. */
  report?: Report;
  /** For `greedy`, which answers at once. */
  glance?: Report;
  /** Why it cannot be played. */
  problem?: Refusal;
}

/** One of the runs that the remedies need: so many games of each of so many variants. */
export interface Step {
  games: number;
  variants: number;
  /** A guess at the games of all steps. */
  expected: number;
}

export interface Remedy {
  name: string;
  verdict: Verdict;
  text: string;
  /** The order and the further settings, if a design can have this remedy. */
  edit: Pick<Design, "order" | "settings"> | null;
}

export interface Remedies {
  advice: string;
  reason: string;
  /** Who judged them, on how many games. */
  heading: string;
  /** The best comes first. */
  remedies: Remedy[];
  command: string;
}
