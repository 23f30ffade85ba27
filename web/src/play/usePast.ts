import { useEffect, useState } from "preact/hooks";
import { engine } from "../engine/client";
import { peopleOf } from "./players";
import type { Played, Scene } from "./scene";

export type Past = ReturnType<typeof usePast>;

/** Looks back at the game's earlier positions, which changes nothing. */
export function usePast(present: Scene) {
  const [wanted, setWanted] = useState<{ present: Scene; moves: number }>();
  const [looked, setLooked] = useState<Scene>();
  const [listsAll, setListsAll] = useState(false);
  const moves = wanted?.present === present ? wanted.moves : present.moves;
  const isPast = moves < present.moves;

  useEffect(() => {
    if (!isPast) return setLooked(undefined);
    let isWanted = true;
    void engine
      .call<Scene>("play", "look", { record: present.record, moves })
      .then((scene) => isWanted && setLooked(scene));
    return () => (isWanted = false);
  }, [isPast && moves]);

  const people = peopleOf(present.players);
  const matters = ({ seat, target }: Played) =>
    people.length > 0 ? people.includes(seat) || people.includes(target ?? 0) : target !== null;
  const listed = present.history
    .map((played, index) => ({ ...played, number: index + 1 }))
    .filter((played) => !present.crowded || listsAll || matters(played));
  const stops = [0, ...listed.map(({ number }) => number), present.moves];
  const goTo = (moves: number) => setWanted({ present, moves });

  return {
    /** The number of moves before the position that is shown. */
    moves,
    isPast,
    /** The earlier position, once it has come. */
    scene: isPast ? looked : undefined,
    /** Among many seats, only the moves by or against people, or else the attacks, unless `listsAll`. */
    listed,
    listsAll,
    setListsAll,
    goTo,
    back: () => goTo(stops.findLast((stop) => stop < moves) ?? 0),
    forward: () => goTo(stops.find((stop) => stop > moves) ?? present.moves),
  };
}
