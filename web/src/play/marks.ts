import type { Mark } from "../ui/BoardView";
import type { Choice, Scene } from "./scene";
import { effect, title, toneOf } from "./words";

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

function marksOfChoice(scene: Scene, choice: Choice): Mark[] {
  const squares = squaresOf(choice, scene);
  const warning = choice.after && choice.threats.length > 0 ? "!" : "";
  const label = choice.kind === "give" ? undefined : (choice.after?.strength ?? "?") + warning;
  const description = `${title(choice)}: ${effect(scene, choice)}`;
  return squares.map((square, index) => ({
    square,
    kind: KINDS[choice.kind],
    label: index === squares.length >> 1 ? label : undefined,
    tone: toneOf(choice.gain),
    title: description,
  }));
}

/** Every move, the chosen and the hinted one, and the capitals of those who could attack. */
export function marksOf(scene: Scene, chosen?: Choice, hinted?: Choice): Mark[] {
  const around = (choice: Choice | undefined, kind: "hint" | "chosen") =>
    (choice ? squaresOf(choice, scene) : []).map((square): Mark => ({ square, kind }));
  const threats = scene.empires.filter(({ seat, relation }) =>
    chosen?.after ? chosen.threats.includes(seat) : relation === "threat",
  );
  const dangers = threats.flatMap(({ capital, fill }): Mark[] =>
    capital === null
      ? []
      : [{ square: capital, kind: "danger", title: `could attack, with ${fill.strength}` }],
  );
  return [
    ...scene.choices.flatMap((choice) => marksOfChoice(scene, choice)),
    ...around(hinted, "hint"),
    ...around(chosen, "chosen"),
    ...dangers,
  ];
}
