// The ways in which a game begins.
import { engine } from "../engine/client";
import type { Catalogue, Setup } from "../engine/setup";
import { fitPlayers } from "./players";
import { show, type Shown, type ShownGame } from "./saved";
import type { Scene } from "./scene";

export const newSeed = () => `${1 + Math.floor(Math.random() * 999_999)}`;

export const isSettlement = (catalogue: Catalogue, setup: Setup) =>
  !setup.grid &&
  catalogue.layouts.some((one) => one.name === setup.name && one.kind === "settlement");

const begun = (scene: Scene, setup?: Setup): Shown => ({
  game: { record: scene.record, setup, undone: [] },
  scene,
});

export async function deal(setup: Setup, seed: string): Promise<Scene> {
  if (!/^\d{1,15}$/.test(seed)) throw new Error("the seed is a whole number of up to 15 digits");
  return engine.call<Scene>("play", "deal", { setup, seed: Number(seed) });
}

export async function newGame(catalogue: Catalogue, setup: Setup, seed: string, wanted: string[]) {
  const dealt = await deal(setup, seed);
  const players = fitPlayers(wanted, dealt);
  if (isSettlement(catalogue, setup))
    return show({ laying: { setup, seed: Number(seed), players, laid: [] }, setup, undone: [] });
  return begun(await engine.call<Scene>("play", "seat", { record: dealt.record, players }), setup);
}

/** `setup` is for a rematch. */
export const openRecord = async (record: string, setup?: Setup) =>
  begun(await engine.call<Scene>("play", "open", { record }), setup);

/** What deals a game anew. An opened record has that only if it names a built-in layout. */
export function setupOf(catalogue: Catalogue, { game, scene }: ShownGame): Setup | undefined {
  const { layout: name, changes: settings } = scene;
  const isBuiltIn = catalogue.layouts.some((layout) => layout.name === name);
  const named = name && isBuiltIn && settings.strength !== "table" ? { name, settings } : undefined;
  return game.setup ?? game.laying?.setup ?? named;
}

export async function sameDeal({ game, scene }: ShownGame): Promise<Shown> {
  const start = await engine.call<{ scene: Scene }>("play", "undo", {
    record: scene.record,
    keep: 0,
  });
  return begun(start.scene, game.setup ?? game.laying?.setup);
}
