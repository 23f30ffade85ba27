// Which puzzles have been solved, and which is open. They are known by their index in the engine's list.
import { sharedStore } from "../storage/store";

/** Each solved puzzle has a key of its own, so that tabs cannot overwrite each other's. */
const SOLVED = "puzzles.";

export const solved = () =>
  new Set(
    sharedStore
      .keys()
      .flatMap((key) => (key.startsWith(SOLVED) ? Number(key.slice(SOLVED.length)) : [])),
  );

export const noteSolved = (index: number) => sharedStore.set(SOLVED + index, "solved");

/** It may be no puzzle's. */
export const lastOpen = () => Number(sharedStore.get("open-puzzle"));

export const noteOpen = (index: number) => sharedStore.set("open-puzzle", String(index));
