// Who plays: by seat, `human` or an agent's spec.
import { LEVELS } from "../ui/levels";

export const PERSON = "human";
export const USUAL_LEVEL: string = LEVELS[1].spec;
/** Up to so many seats, each has a field of its own. */
export const FEW_SEATS = 6;

export const peopleOf = (players: string[]) =>
  players.flatMap((player, index) => (player === PERSON ? [index + 1] : []));

export const levelOf = (players: string[]) =>
  players.find((player) => player !== PERSON) ?? USUAL_LEVEL;

export function nameOf(player: string): string {
  if (player === PERSON) return "Person";
  return LEVELS.find((level) => level.spec === player)?.name ?? player;
}

/** Seats some people: first at a table, and far apart on a map, whose seats go in reading order. */
export function seatPeople(people: number, level: string, seats: number): string[] {
  const players = Array<string>(seats).fill(level);
  for (let person = 0; person < Math.min(people, seats); person++) {
    const isSpread = seats > FEW_SEATS && people < seats;
    players[isSpread ? Math.floor(((person + 0.5) * seats) / people) : person] = PERSON;
  }
  return players;
}

/** The same company, for another number of seats. */
export function fitPlayers(players: string[], seats: number): string[] {
  if (players.length === seats) return players;
  return seatPeople(peopleOf(players).length, levelOf(players), seats);
}
