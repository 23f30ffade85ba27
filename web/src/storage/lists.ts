// The lists of games and of designs, which any number of tabs may change at once.
//
// `localStorage` has no locks, so no text in it is ever overwritten. A save writes the item under a
// new key, `LIST.ID.REVISION`, and then removes the revision that it began from. If two tabs go on
// from the same revision, both of their results remain.
import { askToPersist, sharedStore, tabStore } from "./store";

const FORMAT = 1;
/** About as many as fill the store. */
const MAX_IN_FILE = 10_000;

/** A game or a design, with the two lines that stand for it in its list. */
export interface Content {
  title: string;
  about: string;
  /** A string is a text from before there were lists, or one that cannot be read. */
  data: unknown;
}

interface Entry extends Content {
  format: number;
  /** Of the last change, in milliseconds since 1970, or 0 if that is unknown. */
  time: number;
}

/** What a screen has open. Before there were lists, each had one text under the key of its name. */
type Screen = "game" | "review" | "design";

const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
const idIn = (key: string) => key.split(".")[1] ?? key;

const sortKeys = (_: string, value: unknown) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

/** Whether two values have the same JSON, in whatever order their keys are. */
export const isSame = (a: unknown, b: unknown) =>
  JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);

function isEntry(value: unknown): value is Entry {
  const { format, title, about, time } = Object(value);
  return [format, title, about, time].map((x) => typeof x).join() === "number,string,string,number";
}

function readEntry(key: string, text: string): Entry {
  const entry = (title: string) => ({ format: FORMAT, title, about: "", time: 0, data: text });
  if (!key.includes(".")) return entry(`Your earlier ${key}`);
  try {
    const stored: unknown = JSON.parse(text);
    return isEntry(stored) ? stored : entry("Damaged");
  } catch {
    return entry("Damaged");
  }
}

/** One game or design, as this tab knows it. */
export class Item {
  /** What this tab last read from the store or wrote there. */
  revision?: { key: string; text: string };
  /** The store refused the last change, so only this tab has it. */
  isUnstored = false;
  /** Another tab had gone on with the item, so the last change made a copy. */
  isCopy = false;

  constructor(
    public entry: Entry,
    public id = randomName(),
  ) {}

  /** Whoever uses the data checks it. */
  read(): unknown {
    if (this.entry.format !== FORMAT) throw new Error("a newer version of the app stored it");
    return this.entry.data;
  }
}

export class List {
  /** What this tab has deleted and can restore, the last at the end. */
  readonly deleted: Entry[] = [];
  private byKey = new Map<string, Item>();
  private unstored = new Set<Item>();
  private open = new Map<Screen, Item>();
  private watchers = new Set<() => void>();

  constructor(
    readonly noun: "game" | "design",
    private screens: Screen[],
  ) {}

  /** The last changed comes first. */
  items(): Item[] {
    const isOwn = (key: string) =>
      key.startsWith(`${this.noun}s.`) || this.screens.includes(key as Screen);
    const stored = sharedStore.keys().flatMap((key) => (isOwn(key) && this.itemAt(key)) || []);
    return [...new Set([...this.unstored, ...stored])].sort((a, b) => b.entry.time - a.entry.time);
  }

  /** The item that has this content already, or else a new one, which `save` will add. */
  itemFor(content: Content): Item {
    const equal = this.items().find(({ entry }) => isSame(entry.data, content.data));
    return equal ?? new Item({ format: FORMAT, ...content, time: Date.now() });
  }

  /** Stores the item with this content, without replacing anything that another tab wrote. */
  save(item: Item, content: Content): void {
    const isCurrent = this.isCurrent(item);
    if (isCurrent && !item.isUnstored && isSame(item.entry.data, content.data)) return;
    if (!isCurrent && this.items().some((other) => other !== item && other.id === item.id)) {
      [item.id, item.isCopy] = [randomName(), true];
    }
    item.entry = { format: FORMAT, ...content, time: Date.now() };
    this.write(item);
  }

  /** Adds an entry as an item of its own. */
  add(entry: Entry): void {
    this.write(new Item(entry));
  }

  remove(item: Item): void {
    this.dropRevision(item);
    this.unstored.delete(item);
    this.deleted.push(item.entry);
    for (const [screen, open] of this.open) if (open === item) this.open.delete(screen);
    this.notify();
  }

  restoreDeleted(): void {
    const entry = this.deleted.pop();
    if (entry) this.add(entry);
  }

  /** Notes what a screen has open, for its next visit and for new tabs. */
  setOpen(screen: Screen, item: Item): void {
    this.open.set(screen, item);
    if (!item.revision) return;
    for (const store of [tabStore, sharedStore]) store.set(`open-${screen}`, item.revision.key);
  }

  /** What a screen last had open, in this tab or else in any, as it now stands. */
  lastOpen(screen: Screen): Item | undefined {
    const [own, items] = [this.open.get(screen), this.items()];
    if (own && (!own.revision || items.includes(own))) return own;
    const noted = [tabStore, sharedStore].map((store) => store.get(`open-${screen}`));
    for (const key of [own?.revision?.key, ...noted, screen]) {
      const exact = items.find(({ revision }) => key && revision?.key === key);
      const found = exact ?? items.find(({ id }) => key && id === idIn(key));
      if (found) return found;
    }
  }

  /** Calls `watcher` when any tab changes the list, until the returned function is called. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    addEventListener("storage", watcher);
    return () => {
      this.watchers.delete(watcher);
      removeEventListener("storage", watcher);
    };
  }

  /** The whole list as the text of a file. */
  toFile(): string {
    return JSON.stringify({ [`${this.noun}s`]: this.items().map(({ entry }) => entry) }) + "\n";
  }

  /** Adds the items of a file that the list lacks. */
  addFile(text: string): void {
    const entries: unknown = JSON.parse(text)?.[`${this.noun}s`];
    if (!Array.isArray(entries) || !entries.every(isEntry)) {
      throw new Error(`it is not a list of ${this.noun}s that the app saved`);
    }
    if (entries.length > MAX_IN_FILE) throw new Error(`the limit is ${MAX_IN_FILE} ${this.noun}s`);
    const held = new Set(this.items().map(({ entry }) => JSON.stringify(entry.data)));
    for (const entry of entries) if (!held.has(JSON.stringify(entry.data))) this.add(entry);
  }

  private itemAt(key: string): Item | undefined {
    const [text, known] = [sharedStore.get(key), this.byKey.get(key)];
    if (!text) return undefined;
    if (known?.revision?.text === text) return known;
    const item = new Item(readEntry(key, text), idIn(key));
    item.revision = { key, text };
    this.byKey.set(key, item);
    return item;
  }

  private isCurrent({ revision }: Item): boolean {
    return revision !== undefined && sharedStore.get(revision.key) === revision.text;
  }

  private dropRevision(item: Item): void {
    if (!item.revision) return;
    if (this.isCurrent(item)) sharedStore.remove(item.revision.key);
    this.byKey.delete(item.revision.key);
  }

  private write(item: Item): void {
    const [key, text] = [`${this.noun}s.${item.id}.${randomName()}`, JSON.stringify(item.entry)];
    item.isUnstored = !sharedStore.set(key, text);
    if (item.isUnstored) {
      this.unstored.add(item);
    } else {
      this.dropRevision(item);
      this.unstored.delete(item);
      this.byKey.set(key, item);
      item.revision = { key, text };
      askToPersist();
    }
    this.notify();
  }

  private notify(): void {
    for (const watcher of this.watchers) watcher();
  }
}

export const games = new List("game", ["game", "review"]);
export const designs = new List("design", ["design"]);
