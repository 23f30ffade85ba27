import { seatColour } from "../../../src/report/html/assets/colours.js";
import { Thumbnail } from "../ui/LayoutPicker";
import { rowsOf } from "./grid";
import type { Design, Figures, Report, Side } from "./types";
import type { Measured } from "./useMeasurement";
import { about, count, orderName, SKILLS } from "./words";

interface TableProps {
  order: string;
  sides: Side[];
  /** The same sides before the edit. */
  earlier?: Side[];
  kings: number[];
  /** The chance at the right end of a bar's track. */
  scale: number;
}

function Table({ order, sides, earlier, kings, scale }: TableProps) {
  const at = (chance: number) => `${Math.min(100, (100 * chance) / scale)}%`;
  return (
    <div class="chances" tabIndex={sides.length > 8 ? 0 : undefined}>
      <table>
        <tr>
          <th colSpan={2}>{orderName(order)}</th>
          <th>Wins</th>
          <th>Bounds</th>
          {earlier && <th>Before</th>}
        </tr>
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
              {earlier && <td class="earlier">{earlier[index]?.chance.text}%</td>}
            </tr>
          );
        })}
      </table>
    </div>
  );
}

function Details({ report, design, before }: { report: Report; design: Design; before?: Figures }) {
  const { orders, finding, reason } = report;
  // Whole multiples of an equal share, so that the bars do not jump with every report.
  const par = 1 / (orders[0]?.sides.length ?? 1);
  const best = Math.max(...orders.flatMap(({ sides }) => sides.map(({ chance }) => chance.value)));
  const scale = Math.min(1, par * Math.max(2, Math.ceil(best / par)));
  const old = before?.design.agent === design.agent ? before.report?.orders[0]?.sides : undefined;
  const isAlike = (sides: Side[]) =>
    old?.length === sides.length && old[0]?.turn === sides[0]?.turn;
  return (
    <>
      <p class="finding">{finding}</p>
      {reason && (
        <p class="reason">
          <b>Why?</b> {reason}
        </p>
      )}
      {orders.map(({ order, sides }, index) => (
        <Table
          key={order}
          {...{ order, sides, scale }}
          kings={design.grid?.kings ?? []}
          earlier={index === 0 && isAlike(sides) ? old : undefined}
        />
      ))}
      <small class="definition">{report.caveats[0]}</small>
      <details>
        <summary>More on these figures</summary>
        <small>The dotted line is par. {report.caveats.slice(1).join(" ")}</small>
      </details>
    </>
  );
}

/** The version that the figures are compared with. */
function Before({ design, onRestore }: { design: Design; onRestore(): void }) {
  const { grid, order, agent } = design;
  return (
    <div class="compared">
      {grid && <Thumbnail grid={rowsOf(grid)} />}
      <small>
        <b>Before:</b> {about(design)}. {orderName(order)}, {SKILLS[agent] ?? agent}.
      </small>
      <button onClick={onRestore}>Go back to it</button>
    </div>
  );
}

interface Props {
  measured: Measured;
  onEdit(change: Partial<Design>): void;
}

/** The run's progress, its finding and each side's chance, as the games come in. */
export function Chances({ measured, onEdit }: Props) {
  const { report, before, problem, isPaused } = measured;
  const isDone = report !== undefined && report.games === report.gamesAsked;
  const each = report?.placements ? ` on each of ${count(report.placements)} placements` : "";
  // Until the first games are in, the last figures hold their place.
  const shown = report ? measured : before;
  const restore = ({ grid, generated, settings, order, agent, games, seed, tolerance }: Design) =>
    onEdit({ grid, generated, settings, order, agent, games, seed, tolerance });
  return (
    <>
      {before && <Before design={before.design} onRestore={() => restore(before.design)} />}
      <div class="progress" hidden={problem !== undefined}>
        <label>
          {report
            ? `${count(report.games)}${isDone ? "" : ` of ${count(report.gamesAsked)}`} games${each}`
            : "Playing the first games…"}
          <progress value={report ? report.games / report.gamesAsked : 0} />
        </label>
        <button disabled={isDone} onClick={() => measured.setPaused(!isPaused)}>
          {isPaused && !isDone ? "Go on" : "Pause"}
        </button>
      </div>
      <div
        class={report ? "figures" : "figures stale"}
        inert={!report}
        hidden={problem !== undefined}
      >
        {shown?.report && (
          <Details report={shown.report} design={shown.design} before={report && before} />
        )}
      </div>
    </>
  );
}
