import { useLayoutEffect, useRef } from "preact/hooks";
import { seatColour } from "../../../src/report/html/assets/colours.js";
import type { ShownGame } from "./saved";
import { SeatBadge } from "./Standings";
import type { Past } from "./usePast";

/** The most undone moves that are named. */
const NAMED = 12;

/** One move back and one forward. They keep the focus at the ends, so they are never `disabled`. */
export function Steps({ past }: { past: Past }) {
  const step = (name: string, path: string, isAtEnd: boolean, onClick: () => void) => (
    <button
      type="button"
      class="icon-button"
      data-repeats
      aria-label={name}
      title={name}
      aria-disabled={isAtEnd}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
  return (
    <>
      {step("One move back", "M12 2v12L3 8z", past.moves === 0, past.back)}
      {step("One move forward", "M4 2v12l9-6z", !past.isPast, past.forward)}
    </>
  );
}

/** The moves by round, each of which shows its position, and the latest of them in words. */
export function History({ game, scene, past }: ShownGame & { past: Past }) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    // `scrollIntoView` would move the page too.
    if (past.moves > 0)
      list.current?.scrollTo(0, (current?.offsetTop ?? list.current.scrollHeight) - 60);
  }, [past.moves, past.listsAll]);

  const rounds: Past["listed"][] = [];
  for (const played of past.listed) (rounds[played.round] ??= []).push(played);
  const undone = game.undone
    .filter((step) => Array.isArray(step))
    .toReversed()
    .flat();
  if (scene.moves + undone.length === 0) return null;
  return (
    <section class="panel history">
      <h3>The moves so far</h3>
      <ol class="rounds" ref={list}>
        {rounds.map((moves, round) => (
          <li key={round}>
            <small>{round}</small>
            <div>
              {moves.map(({ number, seat, move }) => (
                <button
                  key={number}
                  type="button"
                  data-repeats
                  style={{ borderLeftColor: seatColour(seat - 1) }}
                  aria-label={`Round ${round}, seat ${seat}: ${move}`}
                  aria-current={number === past.moves}
                  onClick={() => past.goTo(number)}
                >
                  <b>{seat}</b> {move.replace("annex ", "")}
                </button>
              ))}
            </div>
          </li>
        ))}
      </ol>
      {undone.length > 0 && (
        <small class="undone">
          Redo brings back: {undone.slice(0, NAMED).join(", ")}
          {undone.length > NAMED && ", …"}
        </small>
      )}
      {scene.crowded && (
        <label class="check">
          <input
            type="checkbox"
            checked={past.listsAll}
            onChange={() => past.setListsAll(!past.listsAll)}
          />
          List everybody's moves
        </label>
      )}
      <ol class="events">
        {scene.events.map(({ number, seat, text }) => (
          <li key={number}>
            <SeatBadge seat={seat} /> <span>{text}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
