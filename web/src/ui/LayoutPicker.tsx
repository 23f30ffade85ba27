import type { BuiltinLayout } from "../engine/setup";

interface Props {
  layouts: BuiltinLayout[];
  /** The name of the chosen one, if any. */
  chosen?: string;
  onChoose(layout: BuiltinLayout): void;
}

export function Thumbnail({ grid }: { grid: string }) {
  const rows = grid.trim().split("\n");
  const squares = (pattern: RegExp) =>
    rows
      .flatMap((row, y) => [...row].map((c, x) => (pattern.test(c) ? `M${x} ${y}h.8v.8h-.8z` : "")))
      .join("");
  return (
    <svg viewBox={`0 0 ${rows[0]?.length} ${rows.length}`} aria-hidden="true">
      <path d={squares(/\./)} fill="var(--edge)" />
      <path d={squares(/\d/)} fill="var(--blue)" />
    </svg>
  );
}

/** A button for each layout, with a small picture of it. */
export function LayoutPicker({ layouts, chosen, onChoose }: Props) {
  return (
    <div class="layouts" role="group" aria-label="Layout">
      {layouts.map((layout) => (
        <button
          key={layout.name}
          type="button"
          aria-pressed={layout.name === chosen}
          onClick={() => onChoose(layout)}
        >
          {layout.grid && <Thumbnail grid={layout.grid} />}
          {layout.name}
        </button>
      ))}
    </div>
  );
}
