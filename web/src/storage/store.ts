// The browser's stores, which may be switched off or full. Keys are given without the app's prefix.

const PREFIX = "digit-kings.";

function attempt<Result>(work: () => Result): Result | null {
  try {
    return work();
  } catch {
    return null;
  }
}

const storeOf = (storage: () => Storage) => ({
  /** The text may be damaged, so check it. */
  get: (key: string) => attempt(() => storage().getItem(PREFIX + key)),
  /** Says whether the text was stored. */
  set: (key: string, text: string) => attempt(() => storage().setItem(PREFIX + key, text)) !== null,
  remove: (key: string) => void attempt(() => storage().removeItem(PREFIX + key)),
  keys: () =>
    (attempt(() => Object.keys(storage())) ?? [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length)),
});

/** All tabs share it, and it outlives them. */
export const sharedStore = storeOf(() => localStorage);
/** It belongs to this tab, and survives a reload. */
export const tabStore = storeOf(() => sessionStorage);

let hasAskedToPersist = false;

/** Asks the browser not to erase the shared store when space is short or visits are rare. */
export function askToPersist(): void {
  if (!hasAskedToPersist) attempt(() => navigator.storage.persist().catch(() => false));
  hasAskedToPersist = true;
}
