import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { colourEmpires } from "../../../src/report/html/assets/colours.js";
import type { Board } from "../ui/BoardView";
import { choicesAt } from "./marks";
import { peopleOf } from "./players";
import type { Choice, Scene } from "./scene";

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
    if (scene.viewer !== null && scene.toMove !== null) find(scene.viewer);
    else handle.current?.fit();
  }, [scene.viewer, scene.toMove === null]);

  // A mouse or the keyboard points at a square before it chooses it. A finger cannot, so its first
  // tap points and its second plays.
  const [pointer, setPointer] = useState<{ scene: Scene; square: number; isHeld?: boolean }>();
  const hovered = useRef<number | null>(null);
  const square = pointer?.scene === scene ? pointer.square : null;
  const pointed = useMemo(() => (square === null ? [] : choicesAt(scene, square)), [scene, square]);

  function onHover(square: number | null) {
    hovered.current = square;
    // Several treaties can share a square, and the mouse must be able to travel to their buttons.
    if (pointed.length > 1 && pointer?.isHeld) return;
    setPointer(square === null ? undefined : { scene, square });
  }

  function onSelect(selected: number) {
    const [only, ...others] = choicesAt(scene, selected);
    const wasShown = hovered.current === selected || (only && pointed.includes(only));
    if (only && others.length === 0 && wasShown) onPlay(only);
    else setPointer({ scene, square: selected, isHeld: true });
  }

  const stopPointing = () => setPointer(undefined);
  return { view: { handle, position, onHover, onSelect }, pointed, stopPointing, find };
}
