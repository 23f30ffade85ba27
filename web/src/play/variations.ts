import type { Setup } from "../engine/setup";

export interface Variation {
  name: string;
  about: string;
  setup: Setup;
}

/** Where to start from. Each is only a layout and some settings, which can be changed further. */
export const VARIATIONS: [Variation, ...Variation[]] = [
  {
    name: "Kings",
    about: "Four kings, each for itself. Start here.",
    setup: { name: "8x8", settings: {} },
  },
  {
    name: "Duel",
    about: "Two players with one king each.",
    setup: { name: "8x8", settings: { seats: "2" } },
  },
  {
    name: "Pairs",
    about: "Seats 1 and 3 against seats 2 and 4. Take both seats of a side to run two kings.",
    setup: { name: "8x8", settings: { sides: "pairs" } },
  },
  {
    name: "Face down",
    about: "A card is turned up only when it is annexed.",
    setup: { name: "8x8", settings: { cards: "hidden" } },
  },
  {
    name: "Border war",
    about: "An attack takes one cell, unless that cell is the capital.",
    setup: { name: "8x8", settings: { conquest: "border" } },
  },
  {
    name: "Weakness",
    about: "Two jokers, and the weaker empire wins a fight.",
    setup: { name: "9x6-duel", settings: { contest: "weakness" } },
  },
  {
    name: "Settlement",
    about: "The players first lay the board themselves, card by card.",
    setup: { name: "settlement", settings: {} },
  },
  {
    name: "Empires",
    about: "A large map of numbers, with dozens of rivals.",
    setup: { name: "empires", settings: {} },
  },
];
