import { coordinates } from "../../../src/report/html/assets/squares.js";
import type { Mark } from "../ui/BoardView";
import type { Choice, Scene } from "./scene";
import { DANGERS, effect, title, toneOf } from "./words";

const KINDS = { annex: "move", attack: "attack", give: "treaty", pass: "note" } as const;

/** The moves that a square stands for. An attack on a whole empire is at each of its squares. */
export function choicesAt(scene: Scene, square: number): Choice[] {
  return scene.choices.filter((choice) => squaresOf(choice, scene).includes(square));
}

/** A move that names a cell is only there, even if the cell is a capital and all the rest follows. */
function squaresOf(choice: Choice, scene: Scene): number[] {
  const capital = scene.empires[(choice.other ?? 0) - 1]?.capital ?? null;
  return choice.cell && choice.squares.length > 1 && capital !== null ? [capital] : choice.squares;
}

/** Of many squares, only the nearest to the mover's capital is marked. A pass has none. */
export function markOf(scene: Scene, choice: Choice): Mark[] {
  const { width } = scene.board;
  const [column, row] = coordinates(scene.empires[(scene.toMove ?? 0) - 1]?.capital ?? 0, width);
  const distance = (square: number) =>
    Math.hypot((square % width) - column, Math.floor(square / width) - row);
  const [square] = squaresOf(choice, scene).toSorted((a, b) => distance(a) - distance(b));
  if (square === undefined) return [];
  return [
    {
      square,
      kind: KINDS[choice.kind],
      label:
        choice.kind === "give"
          ? "Give"
          : choice.kind === "attack"
            ? "Take"
            : (choice.after?.strength ?? "?"),
      tone: toneOf(choice),
      title: `${title(choice)}. ${DANGERS[toneOf(choice)]}. ${effect(scene, choice)}`,
    },
  ];
}

/** Every move, the chosen one, and the capitals of those who could attack. */
export function marksOf(scene: Scene, chosen?: Choice): Mark[] {
  const ring = (chosen ? squaresOf(chosen, scene) : []).map((square): Mark => ({
    square,
    kind: "chosen",
  }));
  const threats = scene.empires.filter(({ seat, relation }) =>
    chosen?.after ? chosen.threats.includes(seat) : relation === "threat",
  );
  const dangers = threats.flatMap(({ capital, fill }): Mark[] =>
    capital === null
      ? []
      : [{ square: capital, kind: "danger", title: `could attack, with ${fill.strength}` }],
  );
  return [...ring, ...dangers, ...scene.choices.flatMap((choice) => markOf(scene, choice))];
}
