import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { seatColour } from "../../../src/report/html/assets/colours.js";
import { squareName } from "../../../src/report/html/assets/squares.js";
import { BoardView, type Mark } from "../ui/BoardView";
import { heightOf, MAX_KINGS, MAX_SIDE, resize } from "./grid";
import { type Mirror, MIRRORS, moveKings, paintAll, toggleKings } from "./mirror";
import type { Grid, Side } from "./types";

const TOOLS = {
  move: ["Move kings", "Drag a king, or choose it and then its new square."],
  king: ["Add or remove kings", "Choose a square to add a king, or a king to remove it."],
  hole: ["Paint holes", "Choose or drag over squares to take their cards away."],
  cell: ["Paint squares", "Choose or drag over holes to fill them."],
};
type Tool = keyof typeof TOOLS;

interface Props {
  grid: Grid;
  /** Their chances are written on their kings. */
  sides: Side[];
  /** With `amends` it is part of the last change. It says whether anything changed. */
  onChange(grid: Grid, amends?: boolean): boolean;
}

function positionOf({ width, squares, kings }: Grid) {
  return {
    width,
    height: squares.length / width,
    cards: [...squares].map((mark, square) =>
      mark === "#" ? null : kings.includes(square) ? "" : "?",
    ),
    owners: [...squares].map((_, square) => kings.indexOf(square)),
    capitals: kings,
    colours: kings.map((_, seat) => seatColour(seat)),
  };
}

function Stepper(props: { noun: string; value: number; least: number; onStep(to: number): void }) {
  const { noun, value, least, onStep } = props;
  const step = (label: string, sign: string, to: number) => (
    <button
      data-repeats
      aria-label={label}
      disabled={to < least || to > MAX_SIDE}
      onClick={() => onStep(to)}
    >
      {sign}
    </button>
  );
  return (
    <div class="stepper">
      {step(`Remove a ${noun}`, "−", value - 1)}
      <output>{`${value} ${noun}${value === 1 ? "" : "s"}`}</output>
      {step(`Add a ${noun}`, "+", value + 1)}
    </div>
  );
}

/** The board, and the tools that change it. */
export function Painter({ grid, sides, onChange }: Props) {
  const [tool, setTool] = useState<Tool>("move");
  const [mirror, setMirror] = useState<Mirror>("none");
  const [chosen, setChosen] = useState(-1);
  /** The drag in progress. Several squares may come before the next render. */
  const stroke = useRef<{ grid: Grid; hasChanged: boolean }>(undefined);
  const { width, kings } = grid;
  const height = heightOf(grid);
  const lifted = tool === "move" && kings.includes(chosen) ? chosen : undefined;
  const [mark, isBrush] = [
    tool === "hole" ? "#" : ".",
    tool === "hole" || tool === "cell",
  ] as const;
  useEffect(() => void (kings.length === 0 && setTool("king")), [kings.length === 0]);

  /** A swipe scrolls the page, unless it paints, begins on a king, or is half of a pinch. */
  function onTouchStart(event: TouchEvent) {
    const { clientX, clientY } = event.touches[0]!;
    const under = document.elementsFromPoint(clientX, clientY);
    const isOn = (selector: string) => under.some((element) => element.closest(selector));
    const isOnKing = kings.some((king) => isOn(`[data-square=${squareName(king, width)}]`));
    if (isOn(".board-view") && (isOnKing || event.touches.length > 1)) event.preventDefault();
  }

  function onSelect(square: number) {
    setChosen(lifted === undefined && tool === "move" ? square : -1);
    if (lifted !== undefined) onChange(moveKings(grid, lifted, square, mirror));
    else if (isBrush) onChange(paintAll(grid, square, mark, mirror));
    else if (tool === "king") onChange(toggleKings(grid, square, mirror));
  }

  function onDrag(square: number, start: number) {
    const drag = (stroke.current ??= { grid, hasChanged: false });
    if (isBrush) drag.grid = paintAll(drag.grid, square, mark, mirror);
    else if (!drag.grid.kings.includes(start)) return;
    setChosen(-1);
    const next = isBrush ? drag.grid : moveKings(drag.grid, start, square, mirror);
    if (onChange(next, drag.hasChanged)) drag.hasChanged = true;
  }

  const marks = sides.flatMap(({ squares, chance }) =>
    squares.map((square): Mark => {
      const label = `${Math.round(chance.value * 100)}%`;
      return { square, kind: "note", label, title: `a chance of ${label}` };
    }),
  );
  if (lifted !== undefined) marks.push({ square: lifted, kind: "chosen" });
  return (
    <>
      <div class="tools" role="group" aria-label="Tool">
        {(Object.keys(TOOLS) as Tool[]).map((each) => (
          <button key={each} aria-pressed={each === tool} onClick={() => setTool(each)}>
            {TOOLS[each][0]}
          </button>
        ))}
      </div>
      <p class="muted advice" aria-live="polite">
        {lifted !== undefined
          ? `Now choose a square for king ${kings.indexOf(lifted) + 1}.`
          : tool === "king" && kings.length > MAX_KINGS - 4
            ? `The app's limit is ${MAX_KINGS} kings, and you have ${kings.length}.`
            : TOOLS[tool][1]}
      </p>
      <div
        class={isBrush ? "canvas" : "canvas scrolls"}
        onTouchStart={onTouchStart}
        onPointerDown={() => (stroke.current = undefined)}
      >
        <BoardView
          position={useMemo(() => positionOf(grid), [grid])}
          marks={marks}
          label="The layout"
          showsHoles
          onSelect={onSelect}
          onDrag={onDrag}
        />
      </div>
      <div class="row sizes">
        <Stepper
          noun="column"
          value={width}
          least={Math.max(1, kings.length / height)}
          onStep={(to) => onChange(resize(grid, to, height))}
        />
        <Stepper
          noun="row"
          value={height}
          least={Math.max(1, kings.length / width)}
          onStep={(to) => onChange(resize(grid, width, to))}
        />
        <select
          aria-label="Mirror"
          value={mirror}
          onChange={(event) => setMirror(event.currentTarget.value as Mirror)}
        >
          {Object.entries(MIRRORS).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        <span class="muted">{grid.squares.replaceAll("#", "").length} squares</span>
      </div>
    </>
  );
}
