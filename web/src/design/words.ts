// The names on the Design screen. What a result means is said by the engine.
import { LEVELS } from "../ui/levels";
import { heightOf } from "./grid";
import type { Design } from "./types";

export const ORDERS: Record<string, string> = {
  fixed: "In seat order",
  farthest: "Farthest from the centre first",
  lot: "By lot",
};

export const orderName = (order: string) => ORDERS[order] ?? `In the order ${order}`;

export const SKILLS: Record<string, string> = Object.fromEntries(
  LEVELS.map(({ name, spec }) => [spec, `${name} (${spec})`]),
);

export const count = (number: number) => number.toLocaleString("en");

/** `9 by 6, 4 kings, sequence = snake`. */
export function about({ grid, generated, settings }: Design): string {
  const board = grid ? `${grid.width} by ${heightOf(grid)}, ${grid.kings.length} kings` : generated;
  const changes = Object.entries(settings).map(([key, value]) => `${key} = ${value}`);
  return [board, ...changes].join(", ");
}
