// Who plays: by seat, `human` or an agent's spec.
import { LEVELS, nameOfAgent, PERFECT } from "../ui/levels";
import type { Scene } from "./scene";

export const PERSON = "human";
export const USUAL_LEVEL: string = LEVELS[1].spec;
/** Up to so many seats, each has a field of its own. */
export const FEW_SEATS = 6;

export const peopleOf = (players: string[]) =>
  players.flatMap((player, index) => (player === PERSON ? [index + 1] : []));

export const levelOf = (players: string[]) =>
  players.find((player) => player !== PERSON) ?? USUAL_LEVEL;

export const nameOf = (player: string) => (player === PERSON ? "Person" : nameOfAgent(player));

/** Where newcomers sit: first at a table, and far apart on a map, whose seats go in reading order. */
function freeSeat(players: string[], isIn: (seat: number) => boolean): number | undefined {
  const people = peopleOf(players);
  const free = players.map((_, index) => index + 1).filter((s) => isIn(s) && !people.includes(s));
  if (players.length <= FEW_SEATS) return free[0];
  const room = (seat: number) =>
    Math.min(...[0, players.length + 1, ...people].map((other) => Math.abs(seat - other)));
  return free.toSorted((a, b) => room(b) - room(a))[0];
}

/**
 * Seats so many people, and moves none who stays. `regulars` are the seats that people have had, the
 * earliest first: they are the last to be given up, and the first to be taken again.
 */
export function seatPeople(
  count: number,
  players: string[],
  isIn: (seat: number) => boolean = () => true,
  regulars: number[] = [],
): string[] {
  const level = levelOf(players);
  const isPerson = (seat: number) => players[seat - 1] === PERSON;
  const rank = (seat: number) => (isIn(seat) ? 0 : 1);
  const known = [...new Set([...regulars, ...peopleOf(players)])];
  const staying = known.filter(isPerson).toSorted((a, b) => rank(a) - rank(b));
  const returning = known.filter((seat) => players[seat - 1] && !isPerson(seat) && isIn(seat));
  const people = [...staying, ...returning].slice(0, count);
  const seated = players.map((player, index) =>
    people.includes(index + 1) ? PERSON : player === PERSON ? level : player,
  );
  for (let missing = count - people.length; missing > 0; missing--) {
    const seat = freeSeat(seated, isIn);
    if (seat) seated[seat - 1] = PERSON;
  }
  return seated;
}

/** The same company for another deal. At a table, everybody whose seat is there keeps it. */
export function fitPlayers(wanted: string[], deal: Scene): string[] {
  const players = wanted.map((one) =>
    one === PERFECT.spec && !deal.isDuel ? LEVELS[3].spec : one,
  );
  const seats = deal.players.length;
  if (players.length === seats) return players;
  const isTable = Math.max(players.length, seats) <= FEW_SEATS;
  const kept = deal.players.map((_, index) => (isTable && players[index]) || levelOf(players));
  return seatPeople(peopleOf(players).length, kept);
}
