import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Refusal } from "../engine/client";
import type { Catalogue, Setup } from "../engine/setup";
import { games } from "../storage/lists";
import { BoardView } from "../ui/BoardView";
import { OpenFile } from "../ui/files";
import { Problem } from "../ui/Problem";
import { HowToPlay } from "./HowToPlay";
import { fitPlayers, PERSON } from "./players";
import { PlayersForm } from "./PlayersForm";
import type { Shown } from "./saved";
import type { Scene } from "./scene";
import { SetupForm } from "./SetupForm";
import { deal, isSettlement, newGame, newSeed, openRecord } from "./starting";
import { KINGS, Variations } from "./Variations";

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
let last = { setup: KINGS, players: [PERSON] };

export function NewGame({ catalogue, handed, list, onStart, onBack }: Props) {
  const [setup, setSetup] = useState(handed ?? last.setup);
  // As last chosen. Each deal seats them anew, so a look at another game changes nothing.
  const [players, setPlayers] = useState(last.players);
  const [seed, setSeed] = useState(newSeed);
  const [isNewcomer] = useState(() => games.items().length === 0);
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
        setProblem(undefined);
      },
      (error) => isWanted && refuse(error),
    );
    return () => (isWanted = false);
  }, [setup, seed]);

  return (
    <div class="columns new-game">
      <section class="panel stack">
        <div class="row heading">
          <h2 tabIndex={-1}>New game</h2>
          <button
            type="button"
            class={isNewcomer ? "primary" : undefined}
            onClick={() => openRecord(catalogue.lesson, KINGS).then(onStart, refuse)}
          >
            Learn in four moves
          </button>
        </div>
        <Variations setup={setup} onChange={setSetup} />
        {preview && (
          <PlayersForm
            players={fitPlayers(players, preview)}
            isDuel={preview.isDuel}
            onChange={setPlayers}
          />
        )}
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
            <button
              type="button"
              class="primary"
              onClick={() => newGame(catalogue, setup, seed, players).then(onStart, refuse)}
            >
              Start
            </button>
            <OpenFile onOpen={(record) => openRecord(record).then(onStart)} onProblem={refuse}>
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
          {isSettlement(catalogue, setup) && (
            <small>A settlement laid by lot. Yours will differ.</small>
          )}
        </section>
      )}
      <div class="stack">
        {list}
        {preview && (
          <section class="panel">
            <HowToPlay scene={preview} />
          </section>
        )}
      </div>
    </div>
  );
}
