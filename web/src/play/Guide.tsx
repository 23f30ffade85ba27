import { Moves } from "./Moves";
import type { Analysis, Choice, Empire, Scene } from "./scene";
import { EmpireLine } from "./Standings";
import { Warning } from "./Warning";
import { called, capitalised, listed } from "./words";

interface Props {
  scene: Scene;
  /** The moves at the square that is pointed at. */
  pointed: Choice[];
  inspected?: Empire;
  refusal: string | null;
  hint?: { analysis?: Analysis };
  /** The teacher's words, which take the place of advice. */
  lesson?: string;
  proof?: string;
  onPlay(choice: Choice): void;
}

function Advice({ scene }: { scene: Scene }) {
  const { choices, empires, viewer } = scene;
  const threats = empires.filter(({ relation }) => relation === "threat");
  const rivals = listed(threats.map(({ seat, fill }) => `seat ${seat} (${fill.strength})`));
  if (choices.length === 1 && choices[0]?.kind === "pass")
    return <p>There is nothing to annex or attack, so pass.</p>;
  if (threats.length > 0) {
    return (
      <p class="bad">
        <Warning />
        {capitalised(rivals)} can attack {called(scene, viewer ?? 0)} as things stand.{" "}
        {choices.some(({ risk }) => risk === 0) ? "A green move is safe." : "No move is safe."}
      </p>
    );
  }
  return (
    <p>
      Choose a marked cell
      {choices.some(({ after }) => !after)
        ? " to turn up its card"
        : ". Its label is your strength after the move"}
      . <b class="good">Green</b> is safe, and a{" "}
      <b class="bad">
        <Warning />
        warning
      </b>{" "}
      means that a rival could then attack.
    </p>
  );
}

/** What is pointed at, the hint, or else what to do now. */
export function Guide({ scene, pointed, inspected, refusal, hint, lesson, proof, onPlay }: Props) {
  const analysis = hint?.analysis;
  const moves = (choices: Choice[]) => <Moves {...{ scene, choices, analysis, onPlay }} />;
  if (pointed.length > 1) return moves(pointed);
  if (pointed.length > 0) {
    return (
      <>
        {moves(pointed)}
        <small class="for-touch">Tap the cell again, or this box, to play it.</small>
        {lesson && <p>{lesson}</p>}
      </>
    );
  }
  const empire = inspected ?? (lesson && !hint && !refusal ? scene.empires[0] : undefined);
  if (empire) {
    return (
      <>
        <EmpireLine scene={scene} empire={empire} />
        {lesson && (
          <p>
            {lesson} {scene.round === 2 && "Each label is your strength after that move."}
          </p>
        )}
      </>
    );
  }
  if (refusal) return <p>{capitalised(refusal)}.</p>;
  if (analysis) {
    return (
      <>
        {moves(scene.choices.filter(({ move }) => move === analysis.move))}
        <small>{analysis.words}</small>
      </>
    );
  }
  if (hint) return <p class="muted">Thinking…</p>;
  if (scene.choices.length === 0) return <p>{scene.events.at(-1)?.text}</p>;
  return (
    <>
      {proof && <p class="proof">{proof}</p>}
      <Advice scene={scene} />
    </>
  );
}
