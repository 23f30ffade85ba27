import "./screen.css";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { sharedStore } from "../storage/store";
import { BoardView } from "../ui/BoardView";
import { shield } from "../ui/presses";
import { Problem } from "../ui/Problem";
import { UndoButtons } from "../ui/UndoButtons";
import { GameMenu } from "./GameMenu";
import { Guide } from "./Guide";
import { History, Steps } from "./History";
import { RulesButton } from "./HowToPlay";
import { markOf, marksOf } from "./marks";
import { Moves, ranked, Unseen } from "./Moves";
import { PERSON } from "./players";
import { Result, type Sequels } from "./Result";
import type { ShownGame } from "./saved";
import type { Choice } from "./scene";
import { FarEmpires, SeatBadge, Standings } from "./Standings";
import { isLarge, useBoard } from "./useBoard";
import { type OnChange, type Pace, useGame } from "./useGame";
import { usePast } from "./usePast";
import { useProof } from "./useProof";
import { counted, status } from "./words";

interface Props extends ShownGame {
  /** It came from the list, so if only the computer plays, it waits to be watched. */
  isResumed: boolean;
  /** The list of games. */
  list: ComponentChildren;
  sequels: Sequels;
  onChange: OnChange;
  onNew(): void;
}

const button = (label: string, onClick: () => void, isEnabled = true) => (
  <button key={label} type="button" disabled={!isEnabled} onClick={onClick}>
    {label}
  </button>
);

export function Game({ isResumed, list, sequels, onChange, onNew, ...shown }: Props) {
  const present = shown.scene;
  const past = usePast(present);
  const scene = past.scene ?? present;
  const [isQuick, setQuick] = useState(sharedStore.get("pace") === "quick");
  // When the last person is conquered the game waits, so that they can see why, and undo.
  const [watching, setWatching] = useState<Pace>();
  const [warning, setWarning] = useState<string>();
  const [listed, setListed] = useState<Choice>();
  const slot = useRef<HTMLDivElement>(null);
  useEffect(() => setWarning(present.warnings[0] ?? warning), [present]);

  const isOver = present.toMove === null;
  const isWatched = !isOver && present.viewer === null;
  const usual = isQuick ? "quick" : "calm";
  const waits = isResumed || present.players.includes(PERSON);
  const pace = isWatched ? (watching ?? (waits ? "paused" : usual)) : usual;
  useEffect(() => setWatching(undefined), [isWatched]);

  const game = useGame(shown, past.isPast ? "paused" : pace, onChange);
  const { view, stopPointing, find, ...pointing } = useBoard(scene, play);
  const lesson = scene.choices.length > 0 ? scene.lesson : null;
  const proof = useProof(present);
  const hint = past.isPast ? undefined : game.hint;
  const analysis = hint?.analysis;
  const advised = scene.choices.find(({ move }) => move === (analysis ?? lesson)?.move);
  const chosen = scene.choices.find((one) => one === listed) ?? pointing.pointed[0] ?? advised;
  const marks = useMemo(() => marksOf(scene, chosen), [scene, chosen]);
  const pass = scene.choices.find(({ kind }) => kind === "pass");
  useEffect(() => {
    const marked = advised ? markOf(scene, advised) : [];
    view.handle.current?.include(marked.map(({ square }) => square));
  }, [advised]);
  useEffect(() => view.handle.current?.include(past.scene?.events[0]?.squares ?? []), [past.scene]);

  /** The button that was pressed will be gone, so the board takes the focus. */
  function returnToBoard() {
    view.handle.current?.focus();
    scrollTo(0, 0);
  }

  function play({ move }: Choice) {
    void game.play(move);
    view.handle.current?.focus();
    // Beside the lists the board is always in view, and they may stay where they are.
    if (slot.current!.getBoundingClientRect().top < 0) returnToBoard();
  }

  function askForHint() {
    stopPointing();
    game.askForHint();
  }

  function changePace(isQuick: boolean) {
    setQuick(isQuick);
    sharedStore.set("pace", isQuick ? "quick" : "calm");
  }

  function pastControls() {
    const leave = (how: () => unknown) => () => (how(), returnToBoard());
    const isPersons = scene.players[(scene.toMove ?? 0) - 1] === PERSON;
    return [
      button(
        "Play from here",
        leave(() => game.undoTo(past.moves)),
        isPersons && scene.moves === past.moves,
      ),
      button(
        "Back to the game",
        leave(() => past.goTo(present.moves)),
      ),
    ];
  }

  const controls = () => (
    <>
      <UndoButtons undo={game.undo} redo={game.redo} />
      {pass && button("Pass", () => play(pass))}
      {!isOver && !isWatched && button("Hint", askForHint, scene.choices.length > 0)}
      {isWatched && pace === "paused" && button("Watch", () => setWatching("calm"))}
      {isWatched && pace !== "paused" && button("Pause", () => setWatching("paused"))}
      {isWatched && button("Finish", () => setWatching("quick"))}
      <RulesButton scene={scene} />
      {button("New game", onNew)}
    </>
  );

  const hasResult = !past.isPast && present.outcome !== null;
  const heading = past.moves === 0 ? "The start" : `After move ${past.moves}`;
  return (
    <div class="screen game" data-moves={present.moves}>
      <section class="table">
        <div class="status">
          {scene.toMove !== null && !isWatched && !past.isPast && <SeatBadge seat={scene.toMove} />}
          <h2 aria-live="polite">{past.isPast ? heading : status(scene)}</h2>
          <span class="muted">Round {scene.round}</span>
          <Steps past={past} />
        </div>
        <Standings scene={scene} onFind={find} />
        {/* A finger needs two taps to play, and a mouse only one click. */}
        <div
          class={isLarge(scene) ? "board-slot large" : "board-slot"}
          ref={slot}
          onPointerUp={(event) => event.pointerType === "mouse" && shield(event)}
        >
          <BoardView {...view} marks={marks} />
        </div>
        <div
          class={hasResult ? "guide ended" : lesson || hint ? "guide roomy" : "guide"}
          aria-live="polite"
        >
          <Problem message={game.problem} />
          {hasResult ? (
            <Result {...{ scene, proof, sequels }} />
          ) : (
            <Guide {...{ scene, hint, proof, ...pointing }} lesson={lesson?.words} onPlay={play} />
          )}
        </div>
        <div class="controls">{past.isPast ? pastControls() : controls()}</div>
      </section>

      <div class="stack more">
        {warning && <p class="notice">{warning}</p>}
        {present.peeks > 0 && !hasResult && (
          <p class="notice">You have seen cards that now lie face down. The record notes that.</p>
        )}
        <History {...shown} past={past} />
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
        <FarEmpires scene={scene} onFind={(seat) => (find(seat), returnToBoard())} />
        <GameMenu scene={present} isQuick={isQuick} onQuick={changePace} onPlayers={game.seat} />
        {list}
      </div>
    </div>
  );
}
