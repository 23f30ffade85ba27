import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { addGame, openGame, show } from "../play/saved";
import { ListPanel, StorageNotice } from "../storage/ListPanel";
import { games, type Item } from "../storage/lists";
import { OpenFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { type Opened, openRecord } from "./opened";
import { ReviewedGame } from "./ReviewedGame";

export function Review() {
  const [first] = useState(() => games.lastOpen("review"));
  const [played] = useState(() => games.lastOpen("game"));
  const [current, setCurrent] = useState<{ item: Item; opened: Opened; key: number }>();
  const [problem, setProblem] = useState<string>();
  const opened = current?.opened;

  const hasLeft = useRef(false);
  useEffect(() => () => void (hasLeft.current = true), []);

  /** The address names a move of the first game, which means nothing in another. */
  function present(item: Item, opened: Opened, keepsAddress = false) {
    if (hasLeft.current) return opened.engine.cancel();
    if (!keepsAddress) history.replaceState(null, "", "#review");
    games.setOpen("review", item);
    setProblem(undefined);
    setCurrent((last) => ({ item, opened, key: (last?.key ?? 0) + 1 }));
    scrollTo(0, 0);
  }

  /** A game that is refused leaves the review as it is. */
  async function review(item: Item, keepsAddress = false) {
    try {
      const { record } = (await openGame(item)).game;
      if (record === undefined) throw new Error("its cards are still being laid");
      present(item, await openRecord(record), keepsAddress);
    } catch (error) {
      setProblem(`The game cannot be reviewed: ${messageOf(error)}`);
      scrollTo(0, 0);
    }
  }

  async function openFile(record: string) {
    const shown = await show({ record, undone: [] });
    present(addGame(shown), await openRecord(shown.game.record ?? record));
  }

  useEffect(() => {
    if (first) void review(first, true);
  }, []);

  const [you, ...others] = opened?.game.people ?? [];
  const header = (
    <>
      <div class="panel review-source">
        <div>
          <h2>
            {opened?.game.title ?? "Learn from a game"}
            {you !== undefined && !others.length && `: you were seat\u00a0${you + 1}`}
          </h2>
          <p class="muted">
            {opened?.game.about ??
              (first && !problem
                ? "Opening the game…"
                : "See where a game was won or lost and why, try other moves, and retry your mistakes. Play a game first, or open a record that the app or the program saved.")}
          </p>
        </div>
        <div class="row">
          {played && played !== (current?.item ?? first) && (
            <button type="button" onClick={() => review(played)}>
              Review your last game
            </button>
          )}
          <OpenFile onOpen={openFile} onProblem={setProblem}>
            Open a record
          </OpenFile>
        </div>
      </div>
      <Problem message={problem} />
      <StorageNotice list={games} item={current?.item} />
    </>
  );
  const list = <ListPanel list={games} current={current?.item} unfolds={!first} onOpen={review} />;
  if (!opened)
    return (
      <div class="stack">
        {header}
        {list}
      </div>
    );
  return (
    <ReviewedGame key={current.key} opened={opened} header={header}>
      {list}
    </ReviewedGame>
  );
}
