import type { Design } from "./types";

const MAX_UNDO = 200;

/** Equal designs have equal texts, in whatever order their settings were changed. */
const textOf = (design: Design) =>
  JSON.stringify({ ...design, settings: Object.entries(design.settings).sort() });

/** A design, with the versions that undo and redo lead to. */
export class History {
  readonly past: Design[] = [];
  future: Design[] = [];

  constructor(public present: Design) {}

  /** Says whether anything changed. With `amends`, one undo takes back this edit and the last. */
  edit(change: Partial<Design>, amends = false): boolean {
    const next = { ...this.present, ...change };
    if (textOf(next) === textOf(this.present)) return false;
    if (!amends) this.past.push(this.present);
    if (this.past.length > MAX_UNDO) this.past.shift();
    [this.present, this.future] = [next, []];
    return true;
  }

  undo(): boolean {
    return this.step(this.past, this.future);
  }

  redo(): boolean {
    return this.step(this.future, this.past);
  }

  private step(from: Design[], to: Design[]): boolean {
    const design = from.pop();
    if (!design) return false;
    to.push(this.present);
    this.present = design;
    return true;
  }
}
