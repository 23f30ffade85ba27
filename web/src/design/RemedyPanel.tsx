import { Problem } from "../ui/Problem";
import { Copyable } from "./Copyable";
import type { Design } from "./types";
import { runOf } from "./useMeasurement";
import { editOf, type Remedying } from "./useRemedies";
import { count } from "./words";

interface Props {
  design: Design;
  remedying: Remedying;
  onEdit(change: Partial<Design>): void;
}

/** The rules that might make the board fair, each of which can be tried on the design. */
export function RemedyPanel({ design, remedying, onEdit }: Props) {
  const { trials, isRunning, start, stop } = remedying;
  const result = trials?.result;
  return (
    <section class="panel stack remedies" aria-label="Remedies">
      <h2>Can a simple rule mend it?</h2>
      <Problem message={trials?.problem && `No remedy can be tried: ${trials.problem}.`} />
      {!result && (
        <div class="progress">
          {trials && isRunning ? (
            <label>
              Trying remedies: {count(trials.games)} games
              <progress value={Math.min(0.95, trials.games / trials.expected)} />
            </label>
          ) : (
            <span>Skilled players try other turn orders and head starts, for a minute or so.</span>
          )}
          <button onClick={isRunning ? stop : start}>{isRunning ? "Stop" : "Find remedies"}</button>
        </div>
      )}
      {result && (
        <>
          <p role="status">
            <b class="rule">{result.advice}</b> {result.reason}
          </p>
          <ul>
            {result.remedies.map((remedy) => {
              const edit = editOf(remedy, trials.design);
              const { order, settings } = trials.design;
              const isOn = edit !== null && runOf({ ...design, ...edit }) === runOf(design);
              return (
                <li key={remedy.name}>
                  <h3>
                    {remedy.name} <span class={`verdict ${remedy.verdict}`}>{remedy.verdict}</span>
                  </h3>
                  <p>{remedy.text}</p>
                  {edit && (
                    <button
                      aria-label={`Use ${remedy.name}`}
                      aria-pressed={isOn}
                      onClick={() => onEdit(isOn ? { order, settings } : edit)}
                    >
                      Use
                    </button>
                  )}
                </li>
              );
            })}
          </ul>
          <small>
            {result.heading} Use a remedy to measure it on more games, or give the command more.
          </small>
          <Copyable label="Command for the remedies" rows={3} shown={result.command} />
        </>
      )}
    </section>
  );
}
