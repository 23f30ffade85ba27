import "./play.css";
import { useEffect, useState } from "preact/hooks";
import { engine, messageOf } from "../engine/client";
import type { ScreenProps } from "../shell/routes";
import { saveFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { Game } from "./Game";
import { NewGame } from "./NewGame";
import { type Laying, layingIn, storedText, storeLaying, storeRecord } from "./saved";
import type { Scene } from "./scene";
import { lay, Settlement, type Table } from "./Settlement";

type Current = { scene: Scene } | { laying: Laying; table: Table };

const show = async (record: string): Promise<Current> => ({
  scene: await engine.call<Scene>("play", "show", { record }),
});

/** The settlement with so many further cards laid by lot, or its game once all are laid. */
async function settle(laying: Laying, draw = 0): Promise<Current> {
  const table = await lay(laying, draw);
  return table.record ? show(table.record) : { laying: { ...laying, laid: table.laid }, table };
}

async function restore(text: string | null): Promise<Current | undefined> {
  if (text === null) return undefined;
  const laying = layingIn(text);
  return laying ? settle(laying) : show(text);
}

/** Chooses between the form for a new game, a settlement and a game, and keeps them stored. */
export function Play({ catalogue, handed }: ScreenProps) {
  const [current, setCurrent] = useState<Current>();
  const [isLoading, setLoading] = useState(true);
  const [wantsNew, setWantsNew] = useState(handed.setup !== undefined);
  const [damage, setDamage] = useState<string>();
  const [isStored, setStored] = useState(true);

  function keep(next: Current) {
    setStored("scene" in next ? storeRecord(next.scene.record) : storeLaying(next.laying));
    setCurrent(next);
    setDamage(undefined);
  }
  function start(next: Current) {
    keep(next);
    setWantsNew(false);
    scrollTo(0, 0);
  }

  useEffect(() => {
    restore(storedText())
      .then(setCurrent, (error) => setDamage(messageOf(error)))
      .finally(() => setLoading(false));
  }, []);

  function content() {
    if (isLoading) return <p class="muted">Loading…</p>;
    const onNew = () => {
      setWantsNew(true);
      scrollTo(0, 0);
    };
    if (!current || wantsNew) {
      return (
        <NewGame
          catalogue={catalogue}
          handed={handed.setup}
          onGame={(scene) => start({ scene })}
          onLaying={async (laying) => start(await settle(laying))}
          onBack={current && (() => setWantsNew(false))}
        />
      );
    }
    if ("laying" in current) {
      return <Settlement {...current} settle={settle} onChange={keep} onNew={onNew} />;
    }
    return <Game scene={current.scene} onChange={(scene) => keep({ scene })} onNew={onNew} />;
  }

  return (
    <div class="play stack">
      {damage && (
        <div>
          <Problem message={`Your last game could not be restored: ${damage}`} />
          <button type="button" onClick={() => saveFile("damaged-game.json", storedText() ?? "")}>
            Save what was stored
          </button>
        </div>
      )}
      {!isStored && (
        <p class="notice" role="status">
          This browser will not store the game, so it is lost if you leave this screen. Save its
          record to keep it.
        </p>
      )}
      {content()}
    </div>
  );
}
