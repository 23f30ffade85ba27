// The browser's store, which may be switched off or full.

const PREFIX = "digit-kings.";

/** What is stored under a key, or `null`. It may be damaged, so check it. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Stores a text, and says whether that worked. */
export function remember(key: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}
