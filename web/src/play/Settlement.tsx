import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { engine, messageOf } from "../engine/client";
import { BoardView, type Mark, type Position } from "../ui/BoardView";
import { Problem } from "../ui/Problem";
import { PERSON } from "./players";
import type { Laying, Spot } from "./saved";
import { capitalised, counted } from "./words";

const SYMBOLS = { spades: "♠", hearts: "♥", clubs: "♣", diamonds: "♦" };
/** The milliseconds before the computer lays a card. */
const PAUSE = 300;

interface Turn {
  card: string;
  suit: keyof typeof SYMBOLS;
  /** The seat whose capital is in the pile, if any. */
  seat: number | null;
  square: number | null;
}

/** The answer of engine/src/play/laying.rs. */
export interface Table {
  laid: Spot[];
  cards: number;
  /** The cards that are laid, and then the next. */
  turns: Turn[];
  best: { spot: Spot; square: number }[];
  board: Position;
  example: Spot[] | null;
  /** Once all are laid. */
  record: string | null;
}

export const lay = (laying: Laying, draw: number) =>
  engine.call<Table>("play", "lay", { ...laying, draw });

interface Props<Next> {
  laying: Laying;
  table: Table;
  settle(laying: Laying, draw?: number): Promise<Next>;
  onChange(next: Next): void;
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

export function Settlement<Next>({ laying, table, settle, onChange, onNew }: Props<Next>) {
  const [choosesAll, setChoosesAll] = useState(false);
  const [problem, setProblem] = useState<string>();
  const latest = useRef(0);
  const { laid, turns, best, example } = table;
  const isPersons = ({ seat }: Turn) => choosesAll || laying.players[(seat ?? 0) - 1] === PERSON;
  const next = turns.at(-1)!;
  const canChoose = isPersons(next);
  const lastChoice = turns.slice(0, -1).findLastIndex(isPersons);

  /** Of several requests under way, only the last counts. */
  function change(laid: Spot[], draw = 0) {
    const request = ++latest.current;
    settle({ ...laying, laid }, draw).then(
      (next) => request === latest.current && onChange(next),
      (error) => setProblem(messageOf(error)),
    );
  }

  useEffect(() => {
    const request = latest.current;
    const layByLot = () => request === latest.current && change(laid, 1);
    const timer = canChoose ? undefined : setTimeout(layByLot, PAUSE);
    return () => clearTimeout(timer);
  }, [table, canChoose]);
  useEffect(() => () => latest.current++, []);

  function choose(square: number) {
    const spot = best.find((one) => one.square === square)?.spot;
    if (spot && canChoose) change([...laid, spot]);
  }

  const marks = useMemo(() => marksOf(table, canChoose), [table, canChoose]);
  return (
    <div class="columns">
      <section class="panel stack table">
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
        <BoardView position={table.board} marks={marks} label="The table" onSelect={choose} />
      </section>
      <section class="panel stack">
        <Problem message={problem} />
        <div class="row">
          <button
            type="button"
            disabled={lastChoice < 0}
            onClick={() => change(laid.slice(0, lastChoice))}
          >
            Undo
          </button>
          <button type="button" onClick={() => change(laid, table.cards)}>
            Lay the rest by lot
          </button>
          <button type="button" onClick={onNew}>
            New game
          </button>
        </div>
        <h3>Settlement</h3>
        <p>
          The four suits take turns to lay a card beside those on the table. It goes where it has
          the most neighbours of its suit, then of its colour, then in all. Where squares tie, its
          player chooses. The game begins wherever the capitals fall.
        </p>
        <label class="check">
          <input
            type="checkbox"
            checked={choosesAll}
            onChange={(event) => setChoosesAll(event.currentTarget.checked)}
          />
          Choose for every suit
        </label>
        {example && laid.length === 0 && (
          <button type="button" onClick={() => change(example)}>
            Lay the article's first eight cards
          </button>
        )}
      </section>
    </div>
  );
}
