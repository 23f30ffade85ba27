// The types of engine/src/setup.rs.
import { engine } from "./client";

/** The settings that are changed, by key, as `--set` takes them. */
export type Settings = Record<string, string>;

/** Where and by which rules a game is played. */
export interface Setup {
  /** A built-in layout's name, or the label of `grid`. */
  name: string;
  /** The text of a layout or map file. */
  grid?: string;
  settings: Settings;
  /** The turn order, as `--order` takes it. By default, the layout's own. */
  order?: string;
  /** The text of a table of strengths, which replaces the formula. */
  table?: string;
}

export interface BuiltinLayout {
  name: string;
  kind: "grid" | "settlement" | "empires";
  /** Its file, if it is a grid: a line for each row, of `.`, `#` and seats. */
  grid: string | null;
}

export interface Setting {
  key: string;
  help: string;
  default: string;
  /** Every value, or none if it is typed. */
  choices: string[];
  examples: string[];
}

export interface Catalogue {
  layouts: BuiltinLayout[];
  settings: Setting[];
  /** The record of the guided first game. */
  lesson: string;
}

export const loadCatalogue = () => engine.call<Catalogue>("setup", "catalogue");
