import { PERSON } from "./players";
import type { Choice, Scene } from "./scene";

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);
export const called = (scene: Scene, seat: number) => (seat === scene.you ? "you" : `seat ${seat}`);
/** Danger alone decides a move's colour. */
export const toneOf = ({ risk }: Choice) => (risk === 0 ? "good" : risk < 1 ? "doubt" : "bad");
export const DANGERS = { good: "Safe", doubt: "Risky", bad: "Danger" };

export function title({ kind, cell, other }: Choice): string {
  if (kind === "annex") return `Annex ${cell}`;
  if (kind === "give") return `Give ${cell} to seat ${other}`;
  if (kind === "pass") return "Pass";
  return cell ? `Attack ${cell} of seat ${other}` : `Attack seat ${other}`;
}

/** The library's words for what a move would do. For a face-down card, also who might then attack. */
export function effect(scene: Scene, choice: Choice): string {
  const rival = (seat: number) => `seat ${seat} (${scene.empires[seat - 1]?.fill.strength})`;
  const isRisky = !choice.after && choice.threats.length > 0;
  return capitalised(choice.words) + (isRisky ? `, by ${listed(choice.threats.map(rival))}` : "");
}

/** Whose turn it is, or who has won. */
export function status(scene: Scene): string {
  const { toMove, winners, you, viewer } = scene;
  if (toMove === null) {
    const names = listed(winners.slice(0, 6).map((seat) => called(scene, seat)));
    if (scene.isTie)
      return `A tie between ${winners.length > 6 ? `${winners.length} seats` : names}`;
    return `${capitalised(names)} ${winners.length > 1 || winners[0] === you ? "win" : "wins"}`;
  }
  if (toMove === viewer) return toMove === you ? "Your move" : `Seat ${toMove} to move`;
  if (viewer === null && scene.players.includes(PERSON))
    return you ? "You are out" : "You are all out";
  if (viewer === null) return `Seat ${toMove} is next`;
  return scene.crowded ? "The others are moving" : `Seat ${toMove} is thinking`;
}
