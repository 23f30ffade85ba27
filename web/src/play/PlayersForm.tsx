import { useRef } from "preact/hooks";
import { Select } from "../ui/fields";
import { LEVELS, PERFECT } from "../ui/levels";
import { FEW_SEATS, levelOf, nameOf, peopleOf, PERSON, seatPeople } from "./players";

interface Props {
  players: string[];
  /** Perfect is on offer. */
  isDuel: boolean;
  /** Whether a seat is still in the game. By default, all are. */
  isIn?(seat: number): boolean;
  onChange(players: string[]): void;
}

const PEOPLE = [0, 1, 2, 3, 4, 5, 6].map((count): [string, string] => [`${count}`, `${count}`]);

export function PlayersForm({ players, isDuel, isIn, onChange }: Props) {
  const regulars = useRef<number[]>([]);
  regulars.current = [...new Set([...regulars.current, ...peopleOf(players)])];
  const level = levelOf(players);
  const levels = isDuel ? [...LEVELS, PERFECT] : LEVELS;
  const agents = levels.map(({ spec, name }): [string, string] => [spec, name]);
  return (
    <div class="stack">
      <div class="players">
        {players.length <= FEW_SEATS ? (
          players.map((player, index) => (
            <Select
              key={index}
              label={`Seat ${index + 1}`}
              value={player}
              options={[[PERSON, nameOf(PERSON)], ...agents]}
              onChange={(chosen) => onChange(players.with(index, chosen))}
            />
          ))
        ) : (
          <>
            <Select
              label="People"
              value={`${peopleOf(players).length}`}
              options={PEOPLE}
              onChange={(people) =>
                onChange(seatPeople(Number(people), players, isIn, regulars.current))
              }
            />
            <Select
              label="The others"
              value={level}
              options={agents}
              onChange={(chosen) => onChange(players.map((old) => (old === PERSON ? old : chosen)))}
            />
          </>
        )}
      </div>
      <small>{levels.map(({ name, about }) => `${name} ${about}.`).join(" ")}</small>
    </div>
  );
}
