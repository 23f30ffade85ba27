import "./play.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { go, type ScreenProps } from "../shell/routes";
import { ListPanel, StorageNotice } from "../storage/ListPanel";
import { games, type Item } from "../storage/lists";
import { saveFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { Game } from "./Game";
import { NewGame } from "./NewGame";
import { addGame, contentOf, movesToRedo, openGame, type Shown } from "./saved";
import { Settlement } from "./Settlement";
import { newGame, newSeed, sameDeal, setupOf } from "./starting";
import { usePage } from "./usePage";

interface Current {
  item: Item;
  shown: Shown;
  /** It came from the list, and was not just started. */
  isResumed: boolean;
  /** The last move left so much undone that the list keeps that as a game of its own. */
  hasBranched?: boolean;
}

/** Playing on after Undo forgets up to so many rounds. More are kept as a game of their own. */
const FORGOTTEN_ROUNDS = 2;
const SUITS = 4;

/** Chooses between the form for a new game, a settlement and a game, and keeps them stored. */
export function Play({ catalogue, handed }: ScreenProps) {
  const [first] = useState(() => games.lastOpen("game"));
  const [current, setCurrent] = useState<Current>();
  const [isLoading, setLoading] = useState(first !== undefined);
  const isLaying = current !== undefined && "table" in current.shown;
  const { root, wantsNew, turnTo } = usePage(handed.setup !== undefined, isLaying);
  const [damaged, setDamaged] = useState<{ item: Item; cause: string }>();
  const wanted = useRef<Item>(undefined);

  const isForm = !current || wantsNew;

  function present(next: Current) {
    games.setOpen("game", next.item);
    setCurrent(next);
    setDamaged(undefined);
  }

  async function resume(item: Item) {
    wanted.current = item;
    try {
      const shown = await openGame(item);
      if (wanted.current === item) present({ item, shown, isResumed: true });
    } catch (error) {
      setDamaged({ item, cause: messageOf(error) });
    }
  }

  function start(shown: Shown) {
    present({ item: addGame(shown), shown, isResumed: false });
    turnTo(false, isForm);
  }

  /** `isNewLine` says that the game has gone another way than Redo would. */
  function change(before: Current, shown: Shown, isNewLine = false) {
    const seats = "scene" in shown ? shown.scene.players.length : SUITS;
    const branches = isNewLine && movesToRedo(before.shown.game) > FORGOTTEN_ROUNDS * seats;
    if (branches) games.add(before.item.entry);
    if (isNewLine) shown = { ...shown, game: { ...shown.game, undone: [] } };
    games.save(before.item, contentOf(shown));
    present({ ...before, shown, hasBranched: before.hasBranched || branches });
  }

  useEffect(() => {
    if (first) void resume(first).finally(() => setLoading(false));
  }, []);

  function content() {
    if (isLoading) return <p class="muted">Loading…</p>;
    const list = (
      <ListPanel
        list={games}
        current={current?.item}
        unfolds={isForm}
        onOpen={(item) => void resume(item).then(() => turnTo(false, isForm))}
        onDelete={(item) => item === current?.item && setCurrent(undefined)}
      />
    );
    if (isForm) {
      const onBack = current && (() => turnTo(false, isForm));
      return <NewGame {...{ catalogue, list, onBack }} handed={handed.setup} onStart={start} />;
    }
    const { item, shown, isResumed } = current;
    const shared = {
      list,
      onChange: (shown: Shown, isNewLine?: boolean) => change(current, shown, isNewLine),
      onNew: () => turnTo(true, isForm),
    };
    if ("table" in shown) return <Settlement key={item} {...shown} {...shared} />;
    const onReview = () => {
      games.setOpen("review", item);
      go("review");
    };
    const [setup, { players }] = [setupOf(catalogue, shown), shown.scene];
    const sequels = {
      onReview,
      onRematch: setup && (() => newGame(catalogue, setup, newSeed(), players).then(start)),
      onSameDeal: () => sameDeal(shown).then(start),
    };
    return <Game key={item} {...shown} {...shared} isResumed={isResumed} sequels={sequels} />;
  }

  const stored = damaged?.item.revision?.text ?? JSON.stringify(damaged?.item.entry);
  return (
    <div class="play stack" ref={root}>
      {damaged && (
        <div>
          <Problem message={`The game could not be restored: ${damaged.cause}`} />
          <button type="button" onClick={() => saveFile("damaged-game.json", stored)}>
            Save what was stored
          </button>
        </div>
      )}
      <StorageNotice list={games} item={current?.item} />
      {current?.hasBranched && (
        <p class="notice" role="status">
          The moves that you undid are kept as another game, under “Your games”.
        </p>
      )}
      {content()}
    </div>
  );
}
