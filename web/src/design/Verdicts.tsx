import { needsGlance } from "./measurement";
import type { Report } from "./types";
import { isSettled, type Measured } from "./useMeasurement";
import { SKILLS } from "./words";

function Gap({ report }: { report?: Report }) {
  return (
    <>
      <b>{report?.gap.text ?? "–"}</b> <small>{report?.gap.bounds ?? "\u00a0"}</small>
    </>
  );
}

interface RowProps {
  agent: string;
  note?: string;
  report?: Report;
  earlier?: Report;
  /** In place of the verdict, while there is none to give. */
  waiting?: string;
}

function Row({ agent, note, report, earlier, waiting }: RowProps) {
  const verdict = waiting ?? report?.verdict;
  return (
    <tr>
      <th scope="row">
        {SKILLS[agent] ?? agent}
        <small aria-live="polite">
          <strong class={`verdict ${verdict}`}>{verdict ?? "no verdict"}</strong> {note}
        </small>
      </th>
      <td class="now">
        <Gap report={report} />
      </td>
      <td class="before">
        <Gap report={earlier} />
      </td>
    </tr>
  );
}

/** Each player's verdict and gap, beside the same player's gap before the edit. It stays in sight. */
export function Verdicts({ measured }: { measured: Measured }) {
  const { design, report, glance, before, problem, isPaused } = measured;
  const earlier = (agent: string) =>
    before?.design.agent === agent
      ? before.report
      : agent === "greedy"
        ? before?.glance
        : undefined;
  const waiting = problem ? "cannot play" : isPaused ? "paused" : "playing…";
  return (
    <table class="panel verdicts">
      <thead>
        <tr>
          <th>Is it fair, for whom?</th>
          <th>{report?.placements ? "Mean gap" : "Gap now"}</th>
          <th>Before</th>
        </tr>
      </thead>
      <tbody>
        <Row
          agent={design.agent}
          report={report}
          earlier={earlier(design.agent)}
          waiting={report && isSettled(report) ? undefined : waiting}
        />
        {needsGlance(design) && (
          <Row
            agent="greedy"
            note="a quick look"
            report={glance}
            earlier={earlier("greedy")}
            waiting={glance ? undefined : waiting}
          />
        )}
      </tbody>
    </table>
  );
}
