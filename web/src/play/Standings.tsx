import "./standings.css";
import { inkOn, seatColour } from "../../../src/report/html/assets/colours.js";
import { Digits } from "./Digits";
import { nameOf } from "./players";
import type { Empire, Scene } from "./scene";
import { Warning } from "./Warning";
import { called, counted } from "./words";

interface Props {
  scene: Scene;
  /** Shows a seat's empire. */
  onFind(seat: number): void;
}

/** The most far-off empires that are listed. */
const LISTED = 100;
const NEAREST_FIRST = ["threat", "prey", "partner", "neighbour"];

export function SeatBadge({ seat }: { seat: number }) {
  const background = seatColour(seat - 1);
  return (
    <span class="seat" style={{ background, color: inkOn(background) }}>
      {seat}
    </span>
  );
}

function remark(scene: Scene, { seat, relation }: Empire): string {
  const viewer = called(scene, scene.viewer ?? 0);
  if (scene.winners.includes(seat)) return scene.isTie ? "shares the win" : "winner";
  if (relation === "threat") return `can attack ${viewer}`;
  if (relation === "prey") return `${viewer} can attack it`;
  return relation ?? "";
}

/** Who plays an empire, its size, its strength, and what it is to the viewer. */
export function EmpireLine({ scene, empire }: { scene: Scene; empire: Empire }) {
  const { seat, cells, fill, relation } = empire;
  const notes = [cells > 0 && counted(cells, "cell"), remark(scene, empire)];
  return (
    <span class="empire" data-relation={relation}>
      <SeatBadge seat={seat} />
      <span class="who">
        <b>
          {relation === "threat" && <Warning />}
          {seat === scene.you ? "You" : nameOf(scene.players[seat - 1] ?? "")}
        </b>{" "}
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </span>
      {cells > 0 ? (
        <Digits fill={fill} base={Number(scene.rules.base)} />
      ) : (
        <span class="muted">out</span>
      )}
    </span>
  );
}

function Rows({ scene, onFind, empires }: Props & { empires: Empire[] }) {
  return (
    <ul class="standings">
      {empires.map((empire) => (
        <li key={empire.seat} data-seat={empire.seat} aria-current={empire.seat === scene.toMove}>
          <button type="button" onClick={() => onFind(empire.seat)}>
            <EmpireLine scene={scene} empire={empire} />
          </button>
        </li>
      ))}
    </ul>
  );
}

/** At a table all are near, in turn order. Among many, the viewer and then the neighbours are. */
function split({ empires, order, viewer, crowded }: Scene): { near: Empire[]; far: Empire[] } {
  if (!crowded) return { near: order.flatMap((seat) => empires[seat - 1] ?? []), far: [] };
  const left = empires.filter(({ cells }) => cells > 0).sort((a, b) => b.cells - a.cells);
  const own = left.filter(({ seat }) => seat === viewer);
  const neighbours = NEAREST_FIRST.flatMap((kind) => left.filter((one) => one.relation === kind));
  const near = viewer ? [...own, ...neighbours] : left.slice(0, 4);
  return { near, far: left.filter((empire) => !near.includes(empire)) };
}

/** The empires that matter now, which on a phone make one strip, and the totals of pairs. */
export function Standings(props: Props) {
  const { pairs } = props.scene;
  return (
    <section class="strengths" aria-label="Strengths">
      <small class="legend" aria-hidden="true">
        points, strength
      </small>
      <Rows {...props} empires={split(props.scene).near} />
      {pairs.length > 0 && (
        <ul class="pairs">
          {pairs.map(({ seats, cells, points }) => (
            <li key={seats[0]}>
              <b>{seats.join(" + ")}:</b>{" "}
              {props.scene.rules.winner === "points"
                ? counted(points, "point")
                : counted(cells, "cell")}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** The empires that `Standings` leaves out. */
export function FarEmpires(props: Props) {
  const { far } = split(props.scene);
  if (far.length === 0) return null;
  return (
    <details class="panel far">
      <summary>{counted(far.length, "other empire")}, the largest first</summary>
      <Rows {...props} empires={far.slice(0, LISTED)} />
    </details>
  );
}
