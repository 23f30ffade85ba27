// A game as its list keeps it, and the engine's view of it. The engine checks what is stored.
import { engine } from "../engine/client";
import type { Setup } from "../engine/setup";
import { type Content, games, type Item } from "../storage/lists";
import type { Scene, Spot, Table } from "./scene";
import { counted, status } from "./words";

/** A settlement that is being laid. */
export interface Laying {
  setup: Setup;
  seed: number;
  players: string[];
  laid: Spot[];
  /** The people lay the computer's suits too. */
  choosesAll?: boolean;
}

/** Where a game stands. With a record, `laying` is the settlement that Undo leads back to. */
export interface Stage {
  record?: string;
  laying?: Laying;
  /** What a rematch is dealt from. An opened record has none. */
  setup?: Setup;
}

export interface SavedGame extends Stage {
  /** What Redo brings back, the next step last: some moves, or a stage of a settlement. */
  undone: (string[] | Stage)[];
}

export type ShownGame = { game: SavedGame; scene: Scene };
export type ShownSettlement = { game: SavedGame; laying: Laying; table: Table };
export type Shown = ShownGame | ShownSettlement;

/** The table of a settlement, with so many further cards laid by lot. */
export const lay = (laying: Laying, draw = 0) =>
  engine.call<Table>("play", "lay", { ...laying, draw });

export async function show(game: SavedGame): Promise<Shown> {
  const { record, laying } = game;
  if (record === undefined && laying) return { game, laying, table: await lay(laying) };
  const scene = await engine.call<Scene>("play", "show", { record });
  return { game: { ...game, record: scene.record }, scene };
}

export const movesToRedo = ({ undone }: SavedGame) => undone.filter(Array.isArray).flat().length;

export function contentOf(shown: Shown): Content {
  const [data, redo] = [shown.game, movesToRedo(shown.game)];
  if ("table" in shown) {
    const about = `${shown.table.laid.length} of ${shown.table.cards} cards laid`;
    return { title: shown.laying.setup.name, about, data };
  }
  const { layout, seed, round, changes } = shown.scene;
  const title = [layout ?? "A record", seed && `seed ${seed}`, ...Object.values(changes)];
  const about = [status(shown.scene), `round ${round}`, redo && `${counted(redo, "move")} to redo`];
  return { title: title.filter(Boolean).join(", "), about: about.filter(Boolean).join(", "), data };
}

/** Puts a game into the list, unless it is there already. */
export function addGame(shown: Shown): Item {
  const content = contentOf(shown);
  const item = games.itemFor(content);
  games.save(item, content);
  return item;
}

/** Before there were lists, a game was stored as its record or as a settlement's JSON. */
function readSingleText(text: string): SavedGame {
  if (!text.startsWith('{"laying_format"')) return { record: text, undone: [] };
  const { laying_format: format, ...laying } = JSON.parse(text);
  if (format !== 1) throw new Error("a newer version of the app stored it");
  return { laying, undone: [] };
}

/** Opens a game of the list. One from before there were lists is stored anew. */
export async function openGame(item: Item): Promise<Shown> {
  const data = item.read();
  if (typeof data !== "string") {
    const { undone } = Object(data);
    if (!Array.isArray(undone)) throw new Error("it is damaged");
    return show(data as SavedGame);
  }
  const shown = await show(readSingleText(data));
  games.save(item, contentOf(shown));
  return shown;
}

/** The game one step of Redo later. */
export async function redone({ undone, ...stage }: SavedGame): Promise<Shown> {
  const [step, rest] = [undone.at(-1), undone.slice(0, -1)];
  if (!Array.isArray(step)) return show({ ...(step ?? stage), undone: rest });
  const scene = await engine.call<Scene>("play", "move", { record: stage.record, moves: step });
  return { game: { ...stage, record: scene.record, undone: rest }, scene };
}
