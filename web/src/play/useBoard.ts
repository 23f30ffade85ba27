import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { squareName } from "../../../src/report/html/assets/squares.js";
import { engine, messageOf } from "../engine/client";
import type { Board } from "../ui/BoardView";
import { choicesAt, markOf } from "./marks";
import type { Choice, Scene } from "./scene";

/** A board of up to so many squares is shown whole, and a larger one follows the viewer's empire. */
const TABLE_SQUARES = 144;

export const isLarge = (scene: Scene) => scene.crowded || scene.board.cards.length > TABLE_SQUARES;

const landOf = ({ board }: Scene, seat: number) =>
  Array.from(board.owners ?? []).flatMap((owner, square) => (owner === seat - 1 ? [square] : []));

/** Where a seat's attention is: at an attack that it can make, or else where it last moved. */
function focusOf(scene: Scene, seat: number): number {
  const attack = scene.choices.find(({ kind }) => kind === "attack");
  const last = scene.history.findLast((played) => played.seat === seat && played.square !== null);
  const capital = scene.empires[seat - 1]?.capital ?? 0;
  return (attack && markOf(scene, attack)[0]?.square) ?? last?.square ?? capital;
}

/** The game's board: where it looks, and which moves or which empire a person points at. */
export function useBoard(scene: Scene, onPlay: (choice: Choice) => void) {
  const handle = useRef<Board | null>(null);
  const position = useMemo(
    () => ({ ...scene.board, last: scene.events.flatMap(({ squares }) => squares) }),
    [scene],
  );

  const followed = isLarge(scene) && scene.toMove !== null ? scene.viewer : null;
  function follow(seat: number) {
    const reach = scene.choices.flatMap((choice) => markOf(scene, choice));
    const squares = [...landOf(scene, seat), ...reach.map(({ square }) => square)];
    handle.current?.follow(squares, focusOf(scene, seat));
  }
  // While the others move the view stays still.
  const turn = scene.toMove === followed ? scene.moves : undefined;
  // Before the frame is shown, so that no square moves under a finger.
  useLayoutEffect(() => (followed === null ? handle.current?.fit() : follow(followed)), [followed]);
  useLayoutEffect(() => void (followed !== null && turn !== undefined && follow(followed)), [turn]);

  // A mouse or the keyboard points at a square before it chooses it. A finger cannot, so its first
  // tap points and its second plays.
  type Pointer = { scene: Scene; square?: number; seat?: number; isHeld?: boolean };
  const [lastPointer, setPointer] = useState<Pointer>();
  const pointer = lastPointer?.scene === scene ? lastPointer : undefined;
  const hovered = useRef<number | null>(null);
  // The square may stand for another move now, which has not been shown.
  useLayoutEffect(() => void (hovered.current = null), [scene]);
  const square = pointer?.square ?? null;
  const pointed = useMemo(() => (square === null ? [] : choicesAt(scene, square)), [scene, square]);
  const empireAt = (square: number | null) =>
    scene.empires[scene.board.owners?.[square ?? -1] ?? -1];

  const [refusal, setRefusal] = useState<{ scene: Scene; square: number; text: string | null }>();

  function onHover(square: number | null) {
    hovered.current = square;
    // Several treaties can share a square, and the mouse must be able to travel to their buttons.
    // What was clicked also stays while the mouse is off the board, or under a shield.
    if (pointer?.isHeld && (pointed.length > 1 || square === null)) return;
    setPointer(square === null ? undefined : { scene, square });
  }

  function onSelect(square: number) {
    const [first, ...others] = choicesAt(scene, square);
    const wasShown = hovered.current === square || (first && pointed.includes(first));
    if (first && others.length === 0 && wasShown) return onPlay(first);
    setPointer({ scene, square, isHeld: true });
    if (first || empireAt(square) || scene.choices.length === 0) return;
    const fields = { record: scene.record, cell: squareName(square, scene.board.width) };
    void engine
      .call<string | null>("play", "refusal", fields)
      .catch(messageOf)
      .then((text) => setRefusal({ scene, square, text }));
  }

  const onHome = followed === null ? undefined : () => follow(followed);
  return {
    view: { handle, position, onHover, onSelect, onHome },
    pointed,
    /** The empire that is pointed at, on the board or in the standings. */
    inspected: pointer?.seat ? scene.empires[pointer.seat - 1] : empireAt(square),
    /** Why the neutral square that was chosen is no move. */
    refusal: refusal?.scene === scene && refusal.square === square ? refusal.text : null,
    stopPointing: () => setPointer(undefined),
    /** Points at a seat's empire, and brings it into view. */
    find(seat: number) {
      setPointer({ scene, seat });
      if (seat === followed) follow(seat);
      else if (isLarge(scene)) handle.current?.reveal(landOf(scene, seat));
    },
  };
}
