import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { colourEmpires } from "../../../src/report/html/assets/colours.js";
import { squareName } from "../../../src/report/html/assets/squares.js";
import { engine, messageOf } from "../engine/client";
import type { Board } from "../ui/BoardView";
import { choicesAt } from "./marks";
import { peopleOf } from "./players";
import type { Choice, Scene } from "./scene";

/** A board of up to so many squares is first shown whole, and a larger one at the viewer's empire. */
const TABLE_SQUARES = 225;

/** The game's board: its colours, where it looks, and which moves a person points at. */
export function useBoard(scene: Scene, onPlay: (choice: Choice) => void) {
  const handle = useRef<Board | null>(null);
  const colours = useRef<string[]>([]);
  const position = useMemo(() => {
    const people = peopleOf(scene.players).map((seat) => seat - 1);
    colours.current = colourEmpires(scene.board, colours.current, people);
    const last = scene.events.flatMap(({ squares }) => squares);
    return { ...scene.board, colours: colours.current, last };
  }, [scene]);

  function find(seat: number) {
    const owners = Array.from(scene.board.owners ?? []);
    handle.current?.reveal(owners.flatMap((owner, square) => (owner === seat - 1 ? [square] : [])));
  }
  useEffect(() => {
    const isLarge = scene.crowded || scene.board.cards.length > TABLE_SQUARES;
    if (isLarge && scene.viewer !== null && scene.toMove !== null) find(scene.viewer);
    else handle.current?.fit();
  }, [scene.viewer, scene.toMove === null]);

  // A mouse or the keyboard points at a square before it chooses it. A finger cannot, so its first
  // tap points and its second plays.
  const [pointer, setPointer] = useState<{ scene: Scene; square: number; isHeld?: boolean }>();
  const hovered = useRef<number | null>(null);
  // The square may stand for another move now, which has not been shown.
  useLayoutEffect(() => void (hovered.current = null), [scene]);
  const square = pointer?.scene === scene ? pointer.square : null;
  const pointed = useMemo(() => (square === null ? [] : choicesAt(scene, square)), [scene, square]);

  const [refusal, setRefusal] = useState<{ scene: Scene; square: number; text: string | null }>();

  function onHover(square: number | null) {
    hovered.current = square;
    // Several treaties can share a square, and the mouse must be able to travel to their buttons.
    if (pointed.length > 1 && pointer?.isHeld) return;
    setPointer(square === null ? undefined : { scene, square });
  }

  function onSelect(square: number) {
    const [first, ...others] = choicesAt(scene, square);
    const wasShown = hovered.current === square || (first && pointed.includes(first));
    if (first && others.length === 0 && wasShown) return onPlay(first);
    setPointer({ scene, square, isHeld: true });
    if (first || scene.choices.length === 0) return;
    const fields = { record: scene.record, cell: squareName(square, scene.board.width) };
    void engine
      .call<string | null>("play", "refusal", fields)
      .catch(messageOf)
      .then((text) => setRefusal({ scene, square, text }));
  }

  return {
    view: { handle, position, onHover, onSelect },
    pointed,
    /** Why the square that was chosen is no move. */
    refusal: refusal?.scene === scene && refusal.square === square ? refusal.text : null,
    stopPointing: () => setPointer(undefined),
    find,
  };
}
