import "./screen.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { BoardView, type Mark } from "../ui/BoardView";
import { shield } from "../ui/presses";
import { Problem } from "../ui/Problem";
import { UndoButtons } from "../ui/UndoButtons";
import { PERSON } from "./players";
import { lay, redone, show, type Shown, type ShownSettlement } from "./saved";
import type { Spot, Table, Turn } from "./scene";
import type { OnChange } from "./useGame";
import { capitalised, counted } from "./words";

const SYMBOLS = { spades: "♠", hearts: "♥", clubs: "♣", diamonds: "♦" };
/** The milliseconds before the computer lays a card. */
const PAUSE = 300;

interface Props extends ShownSettlement {
  /** The list of games. */
  list: ComponentChildren;
  onChange: OnChange;
  onNew(): void;
}

function cardName({ card, suit }: Turn): string {
  if (card === "?") return `a face-down ${SYMBOLS[suit]}`;
  return /^[BR]J$/.test(card)
    ? `the joker of ${SYMBOLS[suit]}`
    : `the ${card.slice(0, -1)}${SYMBOLS[suit]}`;
}

/** A joker or a face-down card does not show its suit, which decides where later cards may go. */
function marksOf({ turns, best }: Table, canChoose: boolean): Mark[] {
  const notes = turns.flatMap(({ card, suit, square }): Mark[] =>
    square !== null && /^(\?|[BR]J)$/.test(card)
      ? [{ square, kind: "note", label: SYMBOLS[suit], title: suit }]
      : [],
  );
  const choices = best.map(({ square }): Mark => ({
    square,
    kind: "move",
    label: "+",
    title: "a best square",
  }));
  return canChoose ? [...notes, ...choices] : notes;
}

export function Settlement({ game, laying, table, list, onChange, onNew }: Props) {
  const [problem, setProblem] = useState<string>();
  const latest = useRef(0);
  const { laid, turns, best, example } = table;
  const { choosesAll = false } = laying;
  const isPersons = ({ seat }: Turn) => choosesAll || laying.players[(seat ?? 0) - 1] === PERSON;
  const next = turns.at(-1)!;
  const canChoose = isPersons(next);
  const lastChoice = turns.slice(0, -1).findLastIndex(isPersons);

  /** Of several requests under way, only the last counts. */
  function change(coming: Promise<Shown>, isNewLine = false) {
    const request = ++latest.current;
    coming.then(
      (shown) => request === latest.current && onChange(shown, isNewLine),
      (error) => setProblem(messageOf(error)),
    );
  }

  /** Lays these cards and draws more. If that ends the settlement, Undo returns to `undoTo` cards. */
  async function layOn(spots: Spot[], draw: number, undoTo = laid.length): Promise<Shown> {
    const table = await lay({ ...laying, laid: spots }, draw);
    if (table.record) {
      const before = undoTo < 0 ? undefined : { ...laying, laid: laid.slice(0, undoTo) };
      return show({ ...game, record: table.record, laying: before });
    }
    const after = { ...laying, laid: table.laid };
    return { game: { ...game, laying: after }, laying: after, table };
  }

  useEffect(() => {
    const request = latest.current;
    const layByLot = () => request === latest.current && change(layOn(laid, 1, lastChoice));
    const timer = canChoose ? undefined : setTimeout(layByLot, PAUSE);
    return () => clearTimeout(timer);
  }, [table, laying]);
  useLayoutEffect(() => () => latest.current++, []);

  function choose(square: number) {
    const spot = best.find((one) => one.square === square)?.spot;
    if (spot && canChoose) change(layOn([...laid, spot], 0), true);
  }

  function undo() {
    const before = { ...laying, laid: laid.slice(0, lastChoice) };
    change(show({ laying: before, undone: [...game.undone, { laying }] }));
  }

  function chooseAll(choosesAll: boolean) {
    const after = { ...laying, choosesAll };
    change(Promise.resolve({ game: { ...game, laying: after }, laying: after, table }));
  }

  const marks = useMemo(() => marksOf(table, canChoose), [table, canChoose]);
  return (
    <div class="screen">
      <section class="table">
        <div class="status">
          <h2 aria-live="polite">
            {canChoose
              ? `Lay ${cardName(next)}: ${counted(best.length, "best square")}`
              : `${capitalised(next.suit)} lay ${cardName(next)}`}
          </h2>
          <span class="muted">
            Card {laid.length + 1} of {table.cards}
          </span>
        </div>
        <div class="board-slot" onPointerUp={shield}>
          <BoardView position={table.board} marks={marks} label="The table" onSelect={choose} />
        </div>
        <div class="guide roomy">
          <Problem message={problem} />
          <p>{table.rule}</p>
        </div>
        <div class="controls">
          <UndoButtons
            undo={lastChoice < 0 ? undefined : undo}
            redo={game.undone.length > 0 ? () => change(redone(game)) : undefined}
          />
          <button type="button" onClick={() => change(layOn(laid, table.cards), true)}>
            Lay the rest by lot
          </button>
          <button type="button" onClick={onNew}>
            New game
          </button>
        </div>
      </section>
      <div class="stack more">
        <section class="panel stack">
          <label class="check">
            <input
              type="checkbox"
              checked={choosesAll}
              onChange={(event) => chooseAll(event.currentTarget.checked)}
            />
            Choose for every suit
          </label>
          {example && laid.length === 0 && (
            <button type="button" onClick={() => change(layOn(example, 0), true)}>
              Lay the article's first eight cards
            </button>
          )}
        </section>
        {list}
      </div>
    </div>
  );
}
