// The edits of a grid. Each returns a new one.
import type { Grid } from "./types";

/** The limits of engine/src/design/grid.rs. */
export const MAX_SIDE = 32;
export const MAX_KINGS = 16;

export const heightOf = (grid: Grid) => grid.squares.length / grid.width;

/** One deck fills it. */
export const BLANK: Grid = { width: 9, squares: ".".repeat(54), kings: [] };

/** A line for each row, with a digit for each king. */
export function rowsOf({ width, squares, kings }: Grid): string {
  const mark = (mark: string, square: number) =>
    (kings.includes(square) ? "1" : mark) + ((square + 1) % width ? "" : "\n");
  return [...squares].map(mark).join("");
}

/** Makes a square a cell or a hole. A king keeps its cell. */
export function paint(grid: Grid, square: number, mark: "." | "#"): Grid {
  if (grid.kings.includes(square)) return grid;
  return {
    ...grid,
    squares: grid.squares.slice(0, square) + mark + grid.squares.slice(square + 1),
  };
}

/** Moves the king on `from`. If another stands on `to`, they change places. */
export function moveKing(grid: Grid, from: number, to: number): Grid {
  const kings = grid.kings.map((king) => (king === from ? to : king === to ? from : king));
  return { ...paint(grid, to, "."), kings };
}

/** The new king has the last seat. */
export function addKing(grid: Grid, square: number): Grid {
  return { ...paint(grid, square, "."), kings: [...grid.kings, square] };
}

/** The later seats move up. */
export function removeKing(grid: Grid, square: number): Grid {
  return { ...grid, kings: grid.kings.filter((king) => king !== square) };
}

/**
 * Adds cells or cuts squares off, at the right and the bottom. A king that is cut off goes to the
 * nearest free square, so there must be a square for each.
 */
export function resize(grid: Grid, width: number, height: number): Grid {
  const places = Array.from({ length: width * height }, (_, square) => {
    const [x, y] = [square % width, Math.floor(square / width)];
    return { square, x, y, before: x < grid.width ? y * grid.width + x : -1 };
  });
  let resized: Grid = {
    width,
    squares: places.map(({ before }) => grid.squares[before] ?? ".").join(""),
    kings: grid.kings.map((king) => places.findIndex(({ before }) => before === king)),
  };
  grid.kings.forEach((king, seat) => {
    if (resized.kings[seat] !== -1) return;
    const distance = ({ x, y }: { x: number; y: number }) =>
      Math.hypot(x - (king % grid.width), y - Math.floor(king / grid.width));
    const free = places.filter(({ square }) => !resized.kings.includes(square));
    const { square } = free.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    resized = { ...paint(resized, square, "."), kings: resized.kings.with(seat, square) };
  });
  return resized;
}
