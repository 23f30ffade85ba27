import { useId } from "preact/hooks";
import type { Refusal } from "../engine/client";
import type { Catalogue, Setup } from "../engine/setup";
import { Select } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { LayoutPicker } from "../ui/LayoutPicker";
import { SettingsForm } from "../ui/SettingsForm";

interface Props {
  catalogue: Catalogue;
  setup: Setup;
  seed: string;
  refusal?: Refusal;
  onSetup(setup: Setup): void;
  onSeed(seed: string): void;
  onProblem(message: string): void;
}

const ORDERS: [string, string][] = [
  ["", "The layout's own"],
  ["fixed", "By seat"],
  ["lot", "By lot"],
  ["farthest", "Farthest from the centre first"],
];

/** The layout and the settings, folded away until they are wanted. */
export function SetupForm({ catalogue, setup, seed, refusal, onSetup, onSeed, onProblem }: Props) {
  const id = useId();
  const changes = Object.entries(setup.settings).map(([key, value]) => `${key} = ${value}`);
  if (setup.table !== undefined) changes.push("a table of strengths");
  return (
    <div>
      <details>
        <summary>Layout: {setup.name}</summary>
        <div class="stack">
          <LayoutPicker
            layouts={catalogue.layouts}
            chosen={setup.grid ? undefined : setup.name}
            onChoose={({ name }) => onSetup({ ...setup, name, grid: undefined })}
          />
          <div class="row">
            <OpenFile
              onOpen={(grid, name) => onSetup({ ...setup, name, grid })}
              onProblem={onProblem}
            >
              Open a layout or map
            </OpenFile>
            <span>
              or paint one in <a href="#design">Design</a>
            </span>
          </div>
        </div>
      </details>
      <details>
        <summary>Settings: {changes.join(", ") || "the usual"}</summary>
        <div class="stack">
          <div class="fields">
            <Select
              label="Turn order"
              value={setup.order ?? ""}
              options={ORDERS}
              onChange={(order) => onSetup({ ...setup, order: order || undefined })}
            />
            <div class="field">
              <label for={id}>Seed</label>
              <input
                id={id}
                type="text"
                inputMode="numeric"
                value={seed}
                onInput={(event) => onSeed(event.currentTarget.value.trim())}
              />
              <small>The same seed deals the same cards.</small>
            </div>
          </div>
          <SettingsForm
            catalogue={catalogue}
            settings={setup.settings}
            refusal={refusal}
            onChange={(settings) => onSetup({ ...setup, settings })}
          />
          <div class="row">
            {setup.table === undefined ? (
              <OpenFile onOpen={(table) => onSetup({ ...setup, table })} onProblem={onProblem}>
                Open a table of strengths
              </OpenFile>
            ) : (
              <button type="button" onClick={() => onSetup({ ...setup, table: undefined })}>
                Remove the table of strengths
              </button>
            )}
          </div>
        </div>
      </details>
    </div>
  );
}
