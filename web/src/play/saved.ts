// The game in the browser's store. The engine checks it when it is used.
import type { Setup } from "../engine/setup";
import { recall, remember } from "../ui/storage";

/** A row and a column of settlement's table. The first card lies on [0, 0]. */
export type Spot = [number, number];

/** A settlement that is being laid. */
export interface Laying {
  setup: Setup;
  seed: number;
  players: string[];
  laid: Spot[];
}

// A game is stored as its record, so that it can be rescued as a file.
const KEY = "game";
const LAYING_FORMAT = 1;

export const storedText = () => recall(KEY);
export const storeRecord = (record: string) => remember(KEY, record);
export const storeLaying = (laying: Laying) =>
  remember(KEY, JSON.stringify({ laying_format: LAYING_FORMAT, ...laying }));

/** The settlement in a stored text, or null if the text is a record. */
export function layingIn(text: string): Laying | null {
  if (!text.startsWith('{"laying_format"')) return null;
  const { laying_format: format, ...laying } = JSON.parse(text);
  if (format !== LAYING_FORMAT) throw new Error("a newer version of the app stored it");
  return laying;
}
