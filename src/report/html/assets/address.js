// Keeps the move that is shown in the page's address, for links, reloads and the Back button.

/** Milliseconds between two changes of the address, since browsers refuse a flood of them. */
const ADDRESS_PAUSE = 400;

export class Address {
  #prefix;
  #signal;
  /** @type {number | null} The move that waits to be written. */
  #pending = null;
  #isPausing = false;

  /**
   * @param {string} prefix What comes between `#` and `move=`.
   * @param {(played: number) => void} onChange The user went back, or edited the address.
   * @param {AbortSignal} signal Ends all this.
   */
  constructor(prefix, onChange, signal) {
    this.#prefix = prefix;
    this.#signal = signal;
    const follow = () => {
      this.#pending = null;
      if (this.#isOurs) onChange(this.played);
    };
    addEventListener("hashchange", follow, { signal });
  }

  /** The app's other screens have addresses of their own. */
  get #isOurs() {
    return !this.#signal.aborted && `${location.hash.slice(1)}?`.startsWith(this.#prefix);
  }

  get played() {
    return Number(/[#?]move=(\d+)$/.exec(location.hash)?.[1] ?? 0);
  }

  /** @param {number} played */
  link(played) {
    return `#${this.#prefix}move=${played}`;
  }

  /** @param {number} played */
  replace(played) {
    this.#pending = played;
    if (this.#isPausing || !this.#flush()) return;
    this.#isPausing = true;
    setTimeout(() => {
      this.#isPausing = false;
      if (this.#pending !== null) this.replace(this.#pending);
    }, ADDRESS_PAUSE);
  }

  /** Adds to the history, so that Back returns to the move before the jump. @param {number} played */
  push(played) {
    this.#flush();
    if (this.#isOurs && played !== this.played) history.pushState(null, "", this.#url(played));
  }

  /** In a notebook's frame, a bare link would be relative to the notebook. @param {number} played */
  #url(played) {
    return new URL(this.link(played), location.href);
  }

  /** Says whether the address changed. */
  #flush() {
    const played = this.#pending;
    this.#pending = null;
    if (played === null || played === this.played || !this.#isOurs) return false;
    history.replaceState(null, "", this.#url(played));
    return true;
  }
}
