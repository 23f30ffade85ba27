// Where the design is kept: in memory with its history, in the browser's store, and in the address.
import { useEffect, useState } from "preact/hooks";
import { engine, messageOf } from "../engine/client";
import { currentRoute } from "../shell/routes";
import { recall, remember } from "../ui/storage";
import { History } from "./history";
import { codeInAddress, decode, encode, linkTo } from "./link";
import type { Design, ReadLayout } from "./types";

const STORE = "design";
/** Safari refuses to change the address as often as a drag changes the design. */
const ADDRESS_DELAY_MS = 150;

/** It outlives the screen, so that a visit to Play loses no step. */
let kept: History | undefined;
/** The link that the address still holds after an edit. Going back to it must not undo the edit. */
let outdated: string | null | undefined;

export const readLayout = (text: string) =>
  engine.call<ReadLayout>("design", "readLayout", { text });

async function firstDesign(): Promise<Design> {
  const { generated, grid, order } = await readLayout("9x6");
  const run = { order, agent: "greedy", games: "", seed: "", tolerance: "" };
  return { format: 1, name: "9x6", generated, grid, settings: {}, ...run };
}

export interface Editor {
  design: Design;
  /** Its address, unless it is too large for one. */
  link?: string;
  edit: History["edit"];
  /** Missing if there is no such step. */
  undo?(): void;
  redo?(): void;
}

/** `say` shows a problem, or with nothing clears it. */
export function useDesign(say: (problem?: string) => void): Editor | undefined {
  const [shown, setShown] = useState<{ design?: Design; link?: string }>({});

  /** Only the user's own edits are stored, so that opening a link overwrites nothing. */
  async function show(design: Design, isEdit: boolean) {
    // A damaged link stays in the address until the first edit, so that it can be mended.
    const addressToReplace = (isEdit || !codeInAddress()) && location.href;
    if (isEdit) outdated = codeInAddress();
    setShown((shown) => ({ ...shown, design }));
    const encoded = await encode(design).catch((error) =>
      say(`This design has no link and is not kept: ${messageOf(error)}.`),
    );
    if (design !== kept?.present) return;
    const code = encoded ?? "";
    setShown({ design, link: code ? linkTo(code) : undefined });
    if (code && isEdit) remember(STORE, code);
    setTimeout(() => {
      const isDue = design === kept?.present && location.href === addressToReplace;
      if (!isDue || currentRoute() !== "design") return;
      history.replaceState(null, "", linkTo(code));
      outdated = undefined;
    }, ADDRESS_DELAY_MS);
  }

  async function open() {
    const read = (code: string, what: string) =>
      decode(code).catch((error) => say(`${what} cannot be opened: ${messageOf(error)}.`));
    const [stored, linked] = [recall(STORE), codeInAddress()];
    if (kept && linked && linked === outdated) return show(kept.present, true);
    kept ??= new History(
      (stored && (await read(stored, "Your last design"))) || (await firstDesign()),
    );
    const design = linked && (await read(linked, "This link"));
    if (design) {
      kept.edit(design);
      say();
    }
    await show(kept.present, false);
  }

  useEffect(() => {
    const reopen = () => currentRoute() === "design" && void open();
    reopen();
    addEventListener("hashchange", reopen);
    return () => removeEventListener("hashchange", reopen);
  }, []);

  const steps = kept;
  if (!steps || !shown.design) return undefined;
  const after = (hasChanged: boolean) => {
    if (!hasChanged) return false;
    say();
    void show(steps.present, true);
    return true;
  };
  return {
    design: shown.design,
    link: shown.link,
    edit: (change, amends) => after(steps.edit(change, amends)),
    undo: steps.past.length ? () => after(steps.undo()) : undefined,
    redo: steps.future.length ? () => after(steps.redo()) : undefined,
  };
}
