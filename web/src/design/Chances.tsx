import { seatColour } from "../../../src/report/html/assets/colours.js";
import { LEVELS } from "../ui/levels";
import { Problem } from "../ui/Problem";
import type { Design, Report, Side } from "./types";
import type { Measured } from "./useMeasurement";

export const ORDERS: Record<string, string> = {
  fixed: "In seat order",
  farthest: "Farthest from the centre first",
  lot: "By lot",
};

export const SKILLS: Record<string, string> = Object.fromEntries(
  LEVELS.map(({ name, spec }) => [spec, `${name} (${spec})`]),
);

const count = (number: number) => number.toLocaleString("en");

interface TableProps {
  order: string;
  sides: Side[];
  kings: number[];
  /** The chance at the right end of a bar's track. */
  scale: number;
}

function Table({ order, sides, kings, scale }: TableProps) {
  const at = (chance: number) => `${Math.min(100, (100 * chance) / scale)}%`;
  return (
    <div class="chances" tabIndex={sides.length > 8 ? 0 : undefined}>
      <table>
        <caption>{ORDERS[order] ?? `In the order ${order}`}</caption>
        {sides.map(({ turn, squares, chance }, index) => {
          const seats = squares.map((square) => kings.indexOf(square) + 1);
          const colour = turn ? "var(--muted)" : seatColour((seats[0] ?? 1) - 1);
          return (
            <tr key={index}>
              <th scope="row">{turn ? `Turn ${turn}` : `Seat ${seats.join("+")}`}</th>
              <td class="track" aria-hidden="true">
                <span class="bar" style={{ width: at(chance.value), background: colour }} />
                <span class="par" style={{ left: at(1 / sides.length) }} />
                <span
                  class="whisker"
                  style={{ left: at(chance.low), right: `calc(100% - ${at(chance.high)})` }}
                />
              </td>
              <td class="chance">{chance.text}%</td>
              <td class="bounds">{chance.bounds}</td>
            </tr>
          );
        })}
      </table>
    </div>
  );
}

function Figures({ report, design }: { report: Report; design: Design }) {
  const kings = design.grid?.kings ?? [];
  const { verdict, gap, orders } = report;
  // Whole multiples of an equal share, so that the bars do not jump with every report.
  const par = 1 / (orders[0]?.sides.length ?? 1);
  const best = Math.max(...orders.flatMap(({ sides }) => sides.map(({ chance }) => chance.value)));
  const scale = Math.min(1, par * Math.max(2, Math.ceil(best / par)));
  return (
    <>
      <p class="gap">
        <span class="headline" role="status">
          <strong class={`verdict ${verdict}`}>{verdict ?? "no verdict"}</strong>{" "}
          <b>for {SKILLS[design.agent] ?? design.agent}</b>
        </span>
        <span>
          The {report.placements ? "mean gap" : "gap"} is <b>{gap.text}</b> percentage points (
          {gap.bounds}). Up to {report.tolerance} is fair.
        </span>
      </p>
      {orders.map((each) => (
        <Table key={each.order} {...each} kings={kings} scale={scale} />
      ))}
      <p class="finding">{report.finding}</p>
    </>
  );
}

/** The verdict and each side's chance, as the games come in. */
export function Chances({ measured }: { measured: Measured }) {
  const { report, design, problem, isCurrent, isPaused } = measured;
  if (problem && isCurrent)
    return <Problem message={`This design cannot be played: ${problem.message}.`} />;
  const live = isCurrent ? report : undefined;
  const isDone = live !== undefined && live.games === live.gamesAsked;
  const each = live?.placements ? ` on each of ${count(live.placements)} placements` : "";
  return (
    <>
      <div class="progress">
        <label>
          {live
            ? `${count(live.games)}${isDone ? "" : ` of ${count(live.gamesAsked)}`} games${each}`
            : "Playing the first games…"}
          <progress value={live ? live.games / live.gamesAsked : 0} />
        </label>
        <button disabled={isDone} onClick={() => measured.setPaused(!isPaused)}>
          {isPaused && !isDone ? "Go on" : "Pause"}
        </button>
      </div>
      <div class={isCurrent ? "figures" : "figures stale"} aria-hidden={!isCurrent}>
        {report && design && <Figures report={report} design={design} />}
      </div>
      <small>
        The gap is the best chance less the worst, and the dotted line an equal share. The bounds
        are 95% and anytime-valid: they hold whenever you stop. All of it is for this skill only.
        Gaps tend to grow with skill, so check a fair design at a higher one.
      </small>
    </>
  );
}
