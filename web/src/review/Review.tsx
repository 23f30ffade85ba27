import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { layingIn, storedText } from "../play/saved";
import type { ScreenProps } from "../shell/routes";
import { OpenFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { recall, remember } from "../ui/storage";
import { type Opened, openRecord } from "./opened";
import { ReviewedGame } from "./ReviewedGame";

/** The record under review is stored, so that it survives a reload. */
const KEY = "review";

/** The record of the game on the Play screen, if there is one. */
function playedRecord(): string | null {
  const text = storedText();
  try {
    return text && !layingIn(text) ? text : null;
  } catch {
    // The Play screen reports what is wrong with it.
    return null;
  }
}

export function Review({ handed }: ScreenProps) {
  const [first] = useState(() => handed.record ?? recall(KEY));
  const [played] = useState(playedRecord);
  const [opened, setOpened] = useState<Opened>();
  const [problem, setProblem] = useState<string>();

  const hasLeft = useRef(false);
  useEffect(() => () => void (hasLeft.current = true), []);

  function show(next: Opened) {
    if (hasLeft.current) return next.engine.cancel();
    // If the record does not fit, an older one must not come back in its place.
    if (!remember(KEY, next.record)) remember(KEY, "");
    setProblem(undefined);
    setOpened(next);
  }

  /** A record that is refused leaves the review as it is. */
  async function replace(record: string) {
    const next = await openRecord(record);
    if (!hasLeft.current) history.replaceState(null, "", "#review");
    show(next);
  }

  function report(error: unknown) {
    setProblem(`The game cannot be read: ${messageOf(error)}`);
  }

  useEffect(() => {
    if (first) openRecord(first).then(show, report);
  }, [first]);

  return (
    <div class="stack">
      <div class="panel review-source">
        <div>
          <h2>{opened?.game.title ?? "Learn from a game"}</h2>
          <p class="muted">
            {opened?.game.about ??
              (first && !problem
                ? "Opening the game…"
                : "See each side's chance through a game, and the moves that lost most, each beside a better one. Play a game first, or open a record that the app or the program saved.")}
          </p>
        </div>
        <div class="row">
          {played && played !== opened?.record && (
            <button type="button" onClick={() => replace(played).catch(report)}>
              Review your last game
            </button>
          )}
          <OpenFile onOpen={replace} onProblem={setProblem}>
            Open a record
          </OpenFile>
        </div>
      </div>
      <Problem message={problem} />
      {opened?.warnings.map((warning) => (
        <p key={warning} class="notice">
          {warning}
        </p>
      ))}
      {opened && <ReviewedGame opened={opened} />}
    </div>
  );
}
