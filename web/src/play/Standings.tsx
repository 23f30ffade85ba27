import { inkOn } from "../../../src/report/html/assets/colours.js";
import { Digits } from "./Digits";
import { nameOf } from "./players";
import type { Empire, Scene } from "./scene";
import { called, counted } from "./words";

interface Props {
  scene: Scene;
  colours: string[];
  /** Shows a seat's empire on the board. */
  onFind(seat: number): void;
}

/** The most far-off empires that are listed. */
const LISTED = 100;

export function SeatBadge({ seat, colours }: { seat: number; colours: string[] }) {
  const background = colours[seat - 1] ?? "#ffffff";
  return (
    <span class="seat" style={{ background, color: inkOn(background) }}>
      {seat}
    </span>
  );
}

function remark(scene: Scene, { seat, cells, relation }: Empire): string {
  const viewer = called(scene, scene.viewer ?? 0);
  if (scene.winners.includes(seat)) return scene.isTie ? "shares the win" : "winner";
  if (cells === 0) return "out";
  if (relation === "threat") return `can attack ${viewer}`;
  if (relation === "prey") return `${viewer} can attack it`;
  return relation ?? "";
}

function Rows({ scene, colours, onFind, empires }: Props & { empires: Empire[] }) {
  return (
    <ul class="standings">
      {empires.map((empire) => {
        const { seat, cells, fill, relation } = empire;
        const notes = [cells > 0 && counted(cells, "cell"), remark(scene, empire)];
        const Row = scene.crowded ? "button" : "div";
        return (
          <li key={seat} data-seat={seat} aria-current={seat === scene.toMove}>
            <Row onClick={scene.crowded ? () => onFind(seat) : undefined}>
              <SeatBadge seat={seat} colours={colours} />
              <span>
                <b>{seat === scene.you ? "You" : nameOf(scene.players[seat - 1] ?? "")}</b>{" "}
                <small
                  class={relation === "threat" ? "bad" : relation === "prey" ? "good" : undefined}
                >
                  {notes.filter(Boolean).join(" · ")}
                </small>
              </span>
              {cells > 0 && <Digits fill={fill} base={Number(scene.rules.base)} />}
            </Row>
          </li>
        );
      })}
    </ul>
  );
}

/** The empires in turn order. Among many, the viewer and the neighbours come first. */
export function Standings(props: Props) {
  const { empires, order, viewer, crowded } = props.scene;
  if (!crowded)
    return <Rows {...props} empires={order.flatMap((seat) => empires[seat - 1] ?? [])} />;

  const left = empires.filter(({ cells }) => cells > 0).sort((a, b) => b.cells - a.cells);
  const own = left.filter(({ seat }) => seat === viewer);
  const near = viewer ? [...own, ...left.filter(({ relation }) => relation)] : left.slice(0, 5);
  const far = left.filter((empire) => !near.includes(empire));
  return (
    <>
      <Rows {...props} empires={near} />
      {viewer && near.length === 1 && <small>No empire borders this one.</small>}
      {far.length > 0 && (
        <details>
          <summary>{counted(far.length, "other empire")}, the largest first</summary>
          <Rows {...props} empires={far.slice(0, LISTED)} />
        </details>
      )}
    </>
  );
}
