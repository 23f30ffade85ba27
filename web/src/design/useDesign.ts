// Where the design is kept: in memory with its history, in the list of designs, and in the address.
import { useEffect, useRef, useState } from "preact/hooks";
import { engine, messageOf } from "../engine/client";
import { currentRoute } from "../shell/routes";
import { type Content, designs, isSame, type Item } from "../storage/lists";
import { LEVELS } from "../ui/levels";
import { codeInAddress, decode, encode, linkTo, readDesign } from "./link";
import type { Design, ReadLayout } from "./types";
import { about } from "./words";

const MAX_UNDO = 200;
/** Safari refuses to change the address as often as a drag changes the design. */
const ADDRESS_DELAY_MS = 150;
const SKILLED = LEVELS[2].spec;

/** A design at one moment, and its item in the list. An item joins the list at its first edit. */
interface Version {
  design: Design;
  item: Item;
}

/** They outlive the screen, so that a visit to Play loses no step. */
const steps: { past: Version[]; present?: Version; future: Version[] } = { past: [], future: [] };

/** With `amends`, one undo takes back this step and the last. */
function stepTo(next: Version, amends = false): void {
  const { present } = steps;
  if (present?.item === next.item && isSame(present.design, next.design)) return;
  if (present && !amends) steps.past = [...steps.past, present].slice(-MAX_UNDO);
  [steps.present, steps.future] = [next, []];
}

const contentOf = (design: Design): Content => ({
  title: design.name || "Unnamed",
  about: about(design),
  data: design,
});

const versionOf = (design: Design): Version => ({
  design,
  item: designs.itemFor(contentOf(design)),
});

export const readLayout = (text: string) =>
  engine.call<ReadLayout>("design", "readLayout", { text });

async function firstVersion(): Promise<Version> {
  const { generated, grid, order } = await readLayout("9x6");
  const run = { order, agent: SKILLED, games: "", seed: "", tolerance: "" };
  return versionOf({ format: 1, name: "9x6", generated, grid, settings: {}, ...run });
}

/** Before there were lists, a design was stored as the code of its link. It is stored anew. */
async function storedVersion(item: Item): Promise<Version> {
  const data = item.read();
  if (item === steps.present?.item) return steps.present;
  if (typeof data !== "string") return { item, design: await readDesign(JSON.stringify(data)) };
  const design = await decode(data);
  designs.save(item, contentOf(design));
  return { item, design };
}

/**
 * The design that this entry of the browser's history showed before. Its address may be that of an
 * earlier version, which going back must not bring back.
 */
function revisited(): Item | undefined {
  const candidates = [designs.lastOpen("design"), ...designs.items()];
  return candidates.find((item) => item && item.id === history.state?.design);
}

export interface Editor {
  design: Design;
  item: Item;
  /** Its address, a moment after each edit, unless it is too large for one. */
  link?: string;
  /** Says whether anything changed. With `amends`, one undo takes back this edit and the last. */
  edit(change: Partial<Design>, amends?: boolean): boolean;
  /** Begins another design under the usual rules, and leaves this one in the list. */
  begin(change: Partial<Design>): void;
  open(item: Item): void;
  /** Missing if there is no such step. */
  undo?(): void;
  redo?(): void;
}

/** `say` shows a problem, or with nothing clears it. */
export function useDesign(say: (problem?: string) => void): Editor | undefined {
  const [shown, setShown] = useState<{ version?: Version; link?: string }>({});
  const visits = useRef(0);

  /** A damaged link stays in the address until the first edit, so that it can be mended. */
  async function show(keepsAddress = false) {
    const version = steps.present!;
    const [state, { hash }] = [{ design: version.item.id }, location];
    const isDue = () =>
      !keepsAddress &&
      version === steps.present &&
      location.hash === hash &&
      currentRoute() === "design";
    designs.setOpen("design", version.item);
    if (isDue() && !isSame(history.state, state)) history.replaceState(state, "");
    setShown((shown) => ({ ...shown, version }));
    const code = await encode(version.design).catch((error) =>
      say(`This design has no link: ${messageOf(error)}.`),
    );
    if (version !== steps.present) return;
    setShown({ version, link: code ? linkTo(code) : undefined });
    setTimeout(
      () => isDue() && history.replaceState(state, "", linkTo(code ?? "")),
      ADDRESS_DELAY_MS,
    );
  }

  const failed = (what: string) => (error: unknown) =>
    say(`${what} cannot be opened: ${messageOf(error)}.`);

  async function followAddress(): Promise<void> {
    if (currentRoute() !== "design") return;
    const [visit, own, { hash }] = [++visits.current, revisited(), location];
    const code = own ? "" : codeInAddress();
    say();
    const linked = code && (await decode(code).then(versionOf, failed("This link")));
    const last = own ?? designs.lastOpen("design");
    const version =
      linked ||
      (last && (await storedVersion(last).catch(failed("Your last design")))) ||
      (await firstVersion());
    if (visit !== visits.current) return;
    // The address changes a moment before its event, and this design must not claim the new one.
    if (location.hash !== hash) return followAddress();
    stepTo(version);
    await show(code !== "" && !linked);
  }

  useEffect(() => {
    void followAddress();
    addEventListener("hashchange", followAddress);
    return () => removeEventListener("hashchange", followAddress);
  }, []);

  /** Stores the present version if it is an edit, and shows it. */
  function commit() {
    const { item, design } = steps.present!;
    if (!isSame(item.entry.data, design)) designs.save(item, contentOf(design));
    say();
    void show();
  }

  function travel(from: Version[], to: Version[]) {
    const version = from.pop();
    if (!version) return;
    to.push(steps.present!);
    steps.present = version;
    commit();
  }

  function turnTo(version: Version) {
    stepTo(version);
    say();
    void show();
  }

  if (!shown.version) return undefined;
  return {
    ...shown.version,
    link: shown.link,
    edit(change, amends) {
      const { item, design } = steps.present!;
      const next = { ...design, ...change };
      if (isSame(next, design)) return false;
      stepTo({ item, design: next }, amends);
      commit();
      return true;
    },
    begin: (change) => turnTo(versionOf({ ...steps.present!.design, settings: {}, ...change })),
    open: (item) => void storedVersion(item).then(turnTo, failed("This design")),
    undo: steps.past.length ? () => travel(steps.past, steps.future) : undefined,
    redo: steps.future.length ? () => travel(steps.future, steps.past) : undefined,
  };
}
