import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { sharedStore } from "../storage/store";
import { BoardView } from "../ui/BoardView";
import { shield } from "../ui/presses";
import { Problem } from "../ui/Problem";
import { UndoButtons } from "../ui/UndoButtons";
import { GameMenu } from "./GameMenu";
import { Guide } from "./Guide";
import { HowToPlay } from "./HowToPlay";
import { marksOf } from "./marks";
import { Moves, ranked, Unseen } from "./Moves";
import { PERSON } from "./players";
import type { ShownGame } from "./saved";
import type { Choice } from "./scene";
import { SeatBadge, Standings } from "./Standings";
import { type OnChange, type Pace, useGame } from "./useGame";
import { useBoard } from "./useBoard";
import { counted, status } from "./words";

interface Props extends ShownGame {
  /** It came from the list, so if only the computer plays, it waits to be watched. */
  isResumed: boolean;
  /** The list of games. */
  list: ComponentChildren;
  onChange: OnChange;
  onNew(): void;
  onReview(): void;
}

export function Game({ isResumed, list, onChange, onNew, onReview, ...shown }: Props) {
  const { scene } = shown;
  const [isQuick, setQuick] = useState(sharedStore.get("pace") === "quick");
  // When the last person is conquered the game waits, so that they can see why, and undo.
  const [watching, setWatching] = useState<Pace>();
  const [warnings] = useState(scene.warnings);
  const [listed, setListed] = useState<Choice>();
  const table = useRef<HTMLElement>(null);

  const isOver = scene.toMove === null;
  const isWatched = !isOver && scene.viewer === null;
  const usual = isQuick ? "quick" : "calm";
  const waits = isResumed || scene.players.includes(PERSON);
  const pace = isWatched ? (watching ?? (waits ? "paused" : usual)) : usual;
  useEffect(() => setWatching(undefined), [isWatched]);

  const game = useGame(shown, pace, onChange);
  const { view, pointed, refusal, stopPointing, find } = useBoard(scene, play);
  const analysis = game.hint?.analysis;
  const hinted = scene.choices.find(({ move }) => move === analysis?.move);
  const chosen = scene.choices.find((choice) => choice === listed) ?? pointed[0];
  const marks = useMemo(() => marksOf(scene, chosen, hinted), [scene, chosen, hinted]);
  const pass = scene.choices.find(({ kind }) => kind === "pass");
  const { colours } = view.position;
  useEffect(() => view.handle.current?.include(hinted?.squares ?? []), [hinted]);

  /** The button that played the move will be gone, so the board takes the focus. */
  function play({ move }: Choice) {
    void game.play(move);
    view.handle.current?.focus();
    table.current?.scrollIntoView({ block: "nearest" });
  }

  function changePace(isQuick: boolean) {
    setQuick(isQuick);
    sharedStore.set("pace", isQuick ? "quick" : "calm");
  }

  const button = (label: string, onClick: () => void, isEnabled = true) => (
    <button key={label} type="button" disabled={!isEnabled} onClick={onClick}>
      {label}
    </button>
  );

  return (
    <div class="columns game" data-moves={scene.moves}>
      <section class="panel stack table" ref={table}>
        <div class="status">
          {scene.toMove !== null && !isWatched && (
            <SeatBadge seat={scene.toMove} colours={colours} />
          )}
          <h2 aria-live="polite">{status(scene)}</h2>
          <span class="muted">Round {scene.round}</span>
        </div>
        {/* A finger needs two taps to play, and a mouse only one click. */}
        <div onPointerUp={(event) => event.pointerType === "mouse" && shield(event)}>
          <BoardView {...view} marks={marks} />
        </div>
        <div class="guide" aria-live="polite">
          <Guide scene={scene} pointed={pointed} refusal={refusal} hint={game.hint} onPlay={play} />
        </div>
        <Problem message={game.problem} />
        <div class="row">
          <UndoButtons undo={game.undo} redo={game.redo} />
          {isOver && (
            <button type="button" class="primary" onClick={onReview}>
              Review the game
            </button>
          )}
          {pass && button("Pass", () => play(pass))}
          {!isOver &&
            !isWatched &&
            button(
              "Hint",
              () => {
                stopPointing();
                game.askForHint();
              },
              scene.choices.length > 0,
            )}
          {isWatched &&
            (pace === "paused"
              ? button("Watch", () => setWatching("calm"))
              : button("Pause", () => setWatching("paused")))}
          {isWatched && button("Finish", () => setWatching("quick"))}
          {button("New game", onNew)}
        </div>
      </section>

      <div class="stack">
        {warnings.map((warning) => (
          <p key={warning} class="notice">
            {warning}
          </p>
        ))}
        <section class="panel" aria-label="Empires">
          <small class="legend" aria-hidden="true">
            points, strength
          </small>
          <Standings scene={scene} colours={colours} onFind={find} />
        </section>
        {scene.events.length > 0 && (
          <section class="panel">
            <h3>{scene.crowded && scene.viewer ? "What happened nearby" : "What happened"}</h3>
            <ol class="events">
              {scene.events.map(({ number, seat, text }) => (
                <li key={number}>
                  <SeatBadge seat={seat} colours={colours} /> <span>{text}</span>
                </li>
              ))}
            </ol>
          </section>
        )}
        {scene.choices.length > 0 && (
          <section class="panel all-moves">
            <h3>
              {counted(scene.choices.length, "possible move")}
              {analysis && ", the best first"}
            </h3>
            <Moves
              scene={scene}
              choices={ranked(scene, analysis)}
              analysis={analysis}
              onPlay={play}
              onPoint={setListed}
            />
            <Unseen scene={scene} />
          </section>
        )}
        <HowToPlay rules={scene.rules} />
        <GameMenu scene={scene} isQuick={isQuick} onQuick={changePace} onPlayers={game.seat} />
        {list}
      </div>
    </div>
  );
}
