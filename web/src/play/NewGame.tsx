import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { engine, Refusal } from "../engine/client";
import type { Catalogue, Setup } from "../engine/setup";
import { BoardView } from "../ui/BoardView";
import { OpenFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { HowToPlay } from "./HowToPlay";
import { fitPlayers, PERSON } from "./players";
import { PlayersForm } from "./PlayersForm";
import { show, type Shown } from "./saved";
import type { Scene } from "./scene";
import { SetupForm } from "./SetupForm";
import { VARIATIONS } from "./variations";

interface Props {
  catalogue: Catalogue;
  /** A setup from Design. */
  handed?: Setup;
  /** The list of games. */
  list: ComponentChildren;
  onStart(shown: Shown): void;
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

export function NewGame({ catalogue, handed, list, onStart, onBack }: Props) {
  const [setup, setSetup] = useState(handed ?? last.setup);
  const [players, setPlayers] = useState(last.players);
  const [seed, setSeed] = useState(newSeed);
  const [preview, setPreview] = useState<Scene>();
  const [problem, setProblem] = useState<Refusal>();
  const refuse = (error: unknown) => setProblem(Refusal.of(error));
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
      (error) => isWanted && refuse(error),
    );
    return () => (isWanted = false);
  }, [setup, seed]);

  const builtin = catalogue.layouts.find(({ name }) => !setup.grid && name === setup.name);
  const isSettlement = builtin?.kind === "settlement";
  const variation = VARIATIONS.find((one) => JSON.stringify(one.setup) === JSON.stringify(setup));

  async function startAt(request: string, fields: object) {
    const scene = await engine.call<Scene>("play", request, fields);
    onStart({ game: { record: scene.record, undone: [] }, scene });
  }

  async function start() {
    // The preview may still be that of an earlier setup.
    const { record, players: seats } = await deal(setup, seed);
    const seated = fitPlayers(players, seats.length);
    if (!isSettlement) return startAt("seat", { record, players: seated });
    const laying = { setup, seed: Number(seed), players: seated, laid: [] };
    onStart(await show({ laying, undone: [] }));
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
          refusal={problem}
          onProblem={refuse}
        />
        <div class="start stack">
          <Problem message={problem?.message} />
          {!problem &&
            preview?.warnings.map((warning) => (
              <p key={warning} class="notice">
                {warning}
              </p>
            ))}
          <div class="row">
            <button type="button" class="primary" onClick={() => start().catch(refuse)}>
              Start
            </button>
            <OpenFile onOpen={(record) => startAt("open", { record })} onProblem={refuse}>
              Open a record
            </OpenFile>
            {onBack && (
              <button type="button" onClick={onBack}>
                Back to the game
              </button>
            )}
          </div>
          {onBack && <small>The game that you have now stays under “Your games”.</small>}
        </div>
      </section>
      {preview && (
        <section class="panel preview">
          <BoardView position={preview.board} label="The board of the new game" />
          {isSettlement && <small>A settlement laid by lot. Yours will differ.</small>}
        </section>
      )}
      <div class="stack">
        {list}
        {preview && <HowToPlay rules={preview.rules} open />}
      </div>
    </div>
  );
}
