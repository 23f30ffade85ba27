// Plain names for the settings and their values, in groups. What each one does is the engine's help.
import type { BuiltinLayout } from "../engine/setup";

export interface Group {
  title: string;
  /** The kind of layout that its settings act on, unless they act on all. */
  only?: BuiltinLayout["kind"];
  /** By key, a setting's name and the names of its values. */
  settings: Record<string, [string, Record<string, string>?]>;
}

const YES_NO = { true: "Yes", false: "No" };

export const GROUPS: Group[] = [
  {
    title: "Players and turns",
    settings: {
      sides: ["Teams", { solo: "Everyone for themselves", pairs: "Two pairs" }],
      seats: ["Seats in play", { all: "All", 2: "Only seats 1 and 3" }],
      sequence: [
        "Turns in each round",
        { cycle: "Always the same", snake: "There and back", rotate: "The next seat begins" },
      ],
      placement: [
        "Where the kings stand",
        { marked: "As on the layout", random: "Anywhere, at random" },
      ],
      capitals: ["Head start"],
    },
  },
  {
    title: "Moves",
    settings: {
      contest: ["Who wins a fight", { strength: "The stronger", weakness: "The weaker" }],
      conquest: [
        "What an attack takes",
        { whole: "The whole empire", border: "One card on the border" },
      ],
      equal_attacks: ["Attacks on equals", YES_NO],
      treaties: ["Treaties", YES_NO],
      pass: ["Passing", { forced: "Only when stuck", free: "At any time" }],
      neighbours: ["Neighbours", { 4: "Side by side", 8: "Diagonal too" }],
    },
  },
  {
    title: "Strength and winning",
    settings: {
      strength: [
        "Strength formula",
        {
          actual: "Actual fill",
          absolute: "Sum of the digits",
          leading: "Fill under the first digit",
        },
      ],
      base: ["Number base"],
      winner: [
        "Who wins at the end",
        { cells: "The most cards", points: "The most points", strength: "The best strength" },
      ],
      round_limit: ["Most rounds"],
    },
  },
  {
    title: "Cards",
    settings: {
      cards: ["Cards lie", { open: "Face up", hidden: "Face down" }],
      values: [
        "Cards come from",
        { deck: "One deck", drawn: "As many decks as needed", uniform: "Random numbers" },
      ],
      deck: ["Your own deck"],
      joker: ["Joker's value"],
      ace: ["Ace's value"],
      jack: ["Jack's value"],
      queen: ["Queen's value"],
      king: ["King's value"],
    },
  },
  { title: "Settlement", only: "settlement", settings: { suit_order: ["Order of the suits"] } },
  {
    title: "The map of Empires",
    only: "empires",
    settings: {
      width: ["Columns"],
      height: ["Rows"],
      land: ["Share of land"],
      players: ["Players"],
    },
  },
];
