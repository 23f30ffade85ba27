// The types of engine/src/design.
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

export interface Report {
  /** In each order, and on each placement if there are any. */
  games: number;
  gamesAsked: number;
  placements: number | null;
  /** There is none before the first game, or if the games cannot carry one. */
  verdict: "fair" | "unfair" | "inconclusive" | null;
  finding: string;
  gap: Estimate;
  tolerance: string;
  /** The chosen order comes first. */
  orders: { order: string; sides: Side[] }[];
  command: string;
}
