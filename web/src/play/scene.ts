// The answers of engine/src/play. Seats count from 1, but from 0 inside a board's `Position`.
import type { Settings } from "../engine/setup";
import type { Position } from "../ui/BoardView";

/** A total, its digits, and the strength that they make. */
export interface Fill {
  points: number;
  digits: number[];
  /** One number, such as `56%`. */
  strength: string;
  /** As the rules have it, such as `10/18`. */
  fraction: string;
}

export interface Choice {
  move: string;
  kind: "annex" | "attack" | "give" | "pass";
  cell: string | null;
  other: number | null;
  squares: number[];
  /** Null for a face-down card. `threats` is then who could attack after some unseen card. */
  after: Fill | null;
  threats: number[];
  /** The chance that the move loses at once or is open to attack. */
  risk: number;
  words: string;
}

export interface Empire {
  seat: number;
  cells: number;
  fill: Fill;
  capital: number | null;
  /** What it is to the viewer. */
  relation: "partner" | "threat" | "prey" | "neighbour" | null;
}

/** A move of the game so far. */
export interface Played {
  move: string;
  round: number;
  seat: number;
  /** The seat that it attacked. */
  target: number | null;
  /** That of the cell which it names. */
  square: number | null;
}

export interface Scene {
  /** It holds the face-down cards, so it must never be put into the page. */
  record: string;
  warnings: string[];
  layout: string | null;
  seed: string | null;
  rules: Settings;
  changes: Settings;
  /** By seat, `human` or an agent's spec. */
  players: string[];
  /** The only person, if just one plays. */
  you: number | null;
  /** The person who is to move, or else who moved last. Null if no person is still in. */
  viewer: number | null;
  board: Position;
  empires: Empire[];
  /** Empty unless seats play together. */
  pairs: { seats: number[]; cells: number; points: number }[];
  order: number[];
  round: number;
  moves: number;
  toMove: number | null;
  winners: number[];
  isTie: boolean;
  canUndo: boolean;
  /** Empty unless a person is to move. */
  choices: Choice[];
  unseen: { value: number; cards: number; after: Fill }[];
  events: { number: number; seat: number; text: string; squares: number[] }[];
  /** With many seats, only what is near the viewer is told. */
  crowded: boolean;
  history: Played[];
  /** Why it went as it did, once the game is over or every person is out. */
  outcome: string | null;
  /** How often Undo turned cards face down again. */
  peeks: number;
  /** The solver can be expected to prove it. */
  isDuel: boolean;
  /** The rules in force. The second paragraph is on strength, which `example` illustrates. */
  howToPlay: [title: string, text: string][];
  example: [before: Fill, after: Fill];
  /** In the guided first game, the teacher's words and the move that they ask for. */
  lesson: { words: string; move: string | null } | null;
}

/** A row and a column of settlement's table. The first card lies on [0, 0]. */
export type Spot = [number, number];

/** A card of settlement, and who lays it. */
export interface Turn {
  card: string;
  suit: "spades" | "hearts" | "clubs" | "diamonds";
  /** The seat whose capital is in the pile, if any. */
  seat: number | null;
  square: number | null;
}

/** The table of a settlement. */
export interface Table {
  laid: Spot[];
  cards: number;
  /** The cards that are laid, and then the next. */
  turns: Turn[];
  best: { spot: Spot; square: number }[];
  board: Position;
  example: Spot[] | null;
  /** Where a card may go, in words. */
  rule: string;
  /** Once all are laid. */
  record: string | null;
}

export interface Analysis {
  move: string;
  candidates: { move: string; value: number | null; proven: boolean }[];
  /** What the figure of `move` means, and whom it assumes. */
  words: string;
}
