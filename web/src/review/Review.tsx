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
  const [current, setCurrent] = useState<{ item: Item; opened: Opened }>();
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
    setCurrent({ item, opened });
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
    const item = addGame(await show({ record, undone: [] }));
    present(item, await openRecord(record));
  }

  useEffect(() => {
    if (first) void review(first, true);
  }, []);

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
      {opened && <ReviewedGame opened={opened} />}
      <ListPanel list={games} current={current?.item} unfolds={!first} onOpen={review} />
    </div>
  );
}
