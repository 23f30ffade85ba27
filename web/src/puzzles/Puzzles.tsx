import "./puzzles.css";
import { useEffect, useState } from "preact/hooks";
import { engine, messageOf } from "../engine/client";
import { capitalised } from "../play/words";
import { Problem } from "../ui/Problem";
import { lastOpen, noteOpen, noteSolved, solved } from "./progress";
import { Puzzle } from "./Puzzle";

/** The puzzles from easy to hard, and the one that is open. */
export function Puzzles() {
  const [difficulties, setDifficulties] = useState<string[]>();
  const [problem, setProblem] = useState<string>();
  const [[chosen, setChosen], [done, setDone]] = [useState(lastOpen), useState(solved)];
  useEffect(() => {
    engine
      .call<string[]>("puzzles", "list")
      .then(setDifficulties, (error) => setProblem(messageOf(error)));
  }, []);
  if (!difficulties) return <Problem message={problem} />;

  const index = chosen in difficulties ? chosen : 0;
  const own = difficulties[index]!;
  const indicesOf = (difficulty: string) =>
    [...difficulties.keys()].filter((at) => difficulties[at] === difficulty);
  const opening = (index: number) =>
    index in difficulties ? () => (noteOpen(index), setChosen(index), scrollTo(0, 0)) : undefined;

  const level = (difficulty: string) => {
    const all = indicesOf(difficulty);
    const open = opening(all.find((at) => !done.has(at)) ?? all[0]!);
    return (
      <button key={difficulty} type="button" aria-pressed={difficulty === own} onClick={open}>
        <b>{capitalised(difficulty)}</b>{" "}
        <small>
          {all.filter((at) => done.has(at)).length} of {all.length} solved
        </small>
      </button>
    );
  };

  return (
    <Puzzle
      key={index}
      index={index}
      name={`${capitalised(own)} puzzle ${indicesOf(own).indexOf(index) + 1}${done.has(index) ? " ✓" : ""}`}
      onSolved={() => (noteSolved(index), setDone(new Set([...done, ...solved(), index])))}
      onPrevious={opening(index - 1)}
      onNext={opening(index + 1)}
    >
      <section class="panel">
        <p class="muted">Find a move that wins by force, and then beat the best defence.</p>
        <div class="difficulties">{[...new Set(difficulties)].map(level)}</div>
      </section>
    </Puzzle>
  );
}
