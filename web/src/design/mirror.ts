// Edits that are repeated on a square's mirror images.
import { addKing, heightOf, MAX_KINGS, moveKing, paint, removeKing } from "./grid";
import type { Grid } from "./types";

export const MIRRORS = {
  none: "No mirror",
  across: "Mirror left and right",
  down: "Mirror top and bottom",
  both: "Mirror both ways",
  half: "Mirror by a half turn",
};
export type Mirror = keyof typeof MIRRORS;

/** The square and its images, which may coincide. They go round the board, as seats do. */
function imagesOf(grid: Grid, square: number, mirror: Mirror): number[] {
  const [x, y] = [square % grid.width, Math.floor(square / grid.width)];
  const across = y * grid.width + grid.width - 1 - x;
  const down = (heightOf(grid) - 1 - y) * grid.width + x;
  const half = grid.squares.length - 1 - square;
  const others = {
    none: [],
    across: [across],
    down: [down],
    both: [across, half, down],
    half: [half],
  };
  return [square, ...others[mirror]];
}

export const paintAll = (grid: Grid, square: number, mark: "." | "#", mirror: Mirror) =>
  imagesOf(grid, square, mirror).reduce((grid, image) => paint(grid, image, mark), grid);

/** Removes the kings there, or else adds them, if all of them fit. */
export function toggleKings(grid: Grid, square: number, mirror: Mirror): Grid {
  const images = [...new Set(imagesOf(grid, square, mirror))];
  if (grid.kings.includes(square)) return images.reduce(removeKing, grid);
  const added = images.filter((image) => !grid.kings.includes(image)).reduce(addKing, grid);
  return added.kings.length > MAX_KINGS ? grid : added;
}

/** The kings on its images move too, unless two would then share a square. */
export function moveKings(grid: Grid, from: number, to: number, mirror: Mirror): Grid {
  const [sources, targets] = [imagesOf(grid, from, mirror), imagesOf(grid, to, mirror)];
  const kings = grid.kings.map((king) => targets[sources.indexOf(king)] ?? king);
  if (new Set(kings).size < kings.length) return moveKing(grid, from, to);
  return { ...kings.reduce((grid, king) => paint(grid, king, "."), grid), kings };
}
