import { Moves, ranked } from "./Moves";
import type { Analysis, Choice, Scene } from "./scene";
import { called, capitalised, listed } from "./words";

interface Props {
  scene: Scene;
  /** The moves at the square that is pointed at. */
  pointed: Choice[];
  refusal: string | null;
  hint?: { analysis?: Analysis };
  onPlay(choice: Choice): void;
}

/** With more empires than this, a search sees only the nearest, so its values are no chances. */
const SEARCHED_SEATS = 4;

function ending({ empires, winners, isTie, rules, round }: Scene): string {
  const isLastSide = !isTie && empires.every(({ seat, cells }) => !cells || winners.includes(seat));
  const why = `${round}` === rules.round_limit ? "The last round is over" : "Everybody passed";
  const measure = rules.winner === "strength" ? "strength" : `the number of ${rules.winner}`;
  return isLastSide ? "No rival is left." : `${why}, so ${measure} decides.`;
}

function advice(scene: Scene): string {
  const { choices, empires, viewer } = scene;
  const threats = empires.filter(({ relation }) => relation === "threat");
  if (threats.length > 0) {
    const rivals = listed(threats.map(({ seat, fill }) => `seat ${seat} (${fill.strength})`));
    return `${capitalised(rivals)} can attack ${called(scene, viewer ?? 0)} as things stand.`;
  }
  if (choices.every(({ after }) => !after)) return "Choose a marked cell to turn up its card.";
  return "Choose a marked cell. Its label is your strength after the move, with ! if a rival could then attack.";
}

/** The box under the board: the move that is pointed at, the hint, or else what to do now. */
export function Guide({ scene, pointed, refusal, hint, onPlay }: Props) {
  const analysis = hint?.analysis;
  const moves = (choices: Choice[]) => <Moves {...{ scene, choices, analysis, onPlay }} />;
  if (pointed.length > 1) return moves(pointed);
  if (pointed.length > 0) {
    return (
      <>
        {moves(pointed)}
        <small class="for-touch">Tap the cell again, or this box, to play it.</small>
      </>
    );
  }
  if (refusal) return <p>{capitalised(refusal)}.</p>;
  if (analysis) {
    const left = scene.empires.filter(({ cells }) => cells > 0).length;
    const meaning =
      left > SEARCHED_SEATS ? "how you fare against the nearest rivals" : "the chance to win";
    return (
      <>
        {moves(ranked(scene, analysis).slice(0, 1))}
        <small>The best move found, with an estimate of {meaning}.</small>
      </>
    );
  }
  if (hint) return <p class="muted">Thinking…</p>;
  const last = scene.events.at(-1)?.text;
  if (scene.toMove === null)
    return (
      <p>
        {last} {ending(scene)}
      </p>
    );
  if (scene.choices.length === 0) return <p>{last}</p>;
  if (scene.choices.length === 1 && scene.choices[0]?.kind === "pass")
    return <p>There is nothing to annex or attack, so pass.</p>;
  return <p>{advice(scene)}</p>;
}
