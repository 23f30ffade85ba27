import { useEffect, useState } from "preact/hooks";
import { engine, messageOf } from "../engine/client";
import type { Catalogue, Setup } from "../engine/setup";
import { BoardView } from "../ui/BoardView";
import { OpenFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { HowToPlay } from "./HowToPlay";
import { fitPlayers, PERSON } from "./players";
import { PlayersForm } from "./PlayersForm";
import type { Laying } from "./saved";
import type { Scene } from "./scene";
import { SetupForm } from "./SetupForm";
import { VARIATIONS } from "./variations";

interface Props {
  catalogue: Catalogue;
  /** A setup from Design. */
  handed?: Setup;
  onGame(scene: Scene): void;
  onLaying(laying: Laying): Promise<void>;
  /** Present if there is a game to go back to. */
  onBack?(): void;
}

/** The form opens as it was last left. */
let last = { setup: VARIATIONS[0].setup, players: [PERSON] };

const newSeed = () => `${1 + Math.floor(Math.random() * 999_999)}`;

async function deal(setup: Setup, seed: string): Promise<Scene> {
  if (!/^\d{1,15}$/.test(seed)) throw new Error("the seed is a whole number of up to 15 digits");
  return engine.call<Scene>("play", "deal", { setup, seed: Number(seed) });
}

export function NewGame({ catalogue, handed, onGame, onLaying, onBack }: Props) {
  const [setup, setSetup] = useState(handed ?? last.setup);
  const [players, setPlayers] = useState(last.players);
  const [seed, setSeed] = useState(newSeed);
  const [preview, setPreview] = useState<Scene>();
  const [problem, setProblem] = useState<string>();
  last = { setup, players };

  useEffect(() => {
    let isWanted = true;
    deal(setup, seed).then(
      (scene) => {
        if (!isWanted) return;
        setPreview(scene);
        setPlayers((players) => fitPlayers(players, scene.players.length));
        setProblem(undefined);
      },
      (error) => isWanted && setProblem(messageOf(error)),
    );
    return () => (isWanted = false);
  }, [setup, seed]);

  const builtin = catalogue.layouts.find(({ name }) => !setup.grid && name === setup.name);
  const isSettlement = builtin?.kind === "settlement";
  const variation = VARIATIONS.find((one) => JSON.stringify(one.setup) === JSON.stringify(setup));

  async function start() {
    // The preview may still be that of an earlier setup.
    const { record, players: seats } = await deal(setup, seed);
    const seated = fitPlayers(players, seats.length);
    if (isSettlement) await onLaying({ setup, seed: Number(seed), players: seated, laid: [] });
    else onGame(await engine.call<Scene>("play", "seat", { record, players: seated }));
  }

  return (
    <div class="columns new-game">
      <section class="panel stack">
        <h2>New game</h2>
        <div class="variations" role="group" aria-label="Variation">
          {VARIATIONS.map((one) => (
            <button
              key={one.name}
              type="button"
              aria-pressed={one === variation}
              onClick={() => setSetup(one.setup)}
            >
              {one.name}
            </button>
          ))}
        </div>
        <p class="muted about">{variation?.about ?? `Your own game on ${setup.name}.`}</p>
        {preview && <PlayersForm players={players} onChange={setPlayers} />}
        <SetupForm
          {...{ catalogue, setup, seed }}
          onSetup={setSetup}
          onSeed={setSeed}
          onProblem={setProblem}
        />
        <div class="start stack">
          <Problem message={problem} />
          {!problem &&
            preview?.warnings.map((warning) => (
              <p key={warning} class="notice">
                {warning}
              </p>
            ))}
          <div class="row">
            <button
              type="button"
              class="primary"
              onClick={() => start().catch((error) => setProblem(messageOf(error)))}
            >
              Start
            </button>
            <OpenFile
              onOpen={async (record) =>
                onGame(await engine.call<Scene>("play", "open", { record }))
              }
              onProblem={setProblem}
            >
              Open a record
            </OpenFile>
            {onBack && (
              <button type="button" onClick={onBack}>
                Back to the game
              </button>
            )}
          </div>
          {onBack && <small>Starting or opening a game replaces the one that you have now.</small>}
        </div>
      </section>
      {preview && (
        <section class="panel preview">
          <BoardView position={preview.board} label="The board of the new game" />
          {isSettlement && <small>A settlement laid by lot. Yours will differ.</small>}
        </section>
      )}
      {preview && <HowToPlay rules={preview.rules} open />}
    </div>
  );
}
