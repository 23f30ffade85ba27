import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Catalogue, Settings } from "../engine/setup";
import { go, type ScreenProps } from "../shell/routes";
import { OpenFile } from "../ui/files";
import { LayoutPicker } from "../ui/LayoutPicker";
import { LEVELS } from "../ui/levels";
import { Problem } from "../ui/Problem";
import { SettingsForm } from "../ui/SettingsForm";
import { Chances, ORDERS } from "./Chances";
import "./design.css";
import { ChoiceField, TextField } from "./fields";
import { Painter } from "./Painter";
import { Sharing } from "./Sharing";
import { type Editor, readLayout, useDesign } from "./useDesign";
import { useFiles } from "./useFiles";
import { useMeasurement } from "./useMeasurement";

const SKILLS = Object.fromEntries(LEVELS.map(({ name, spec }) => [spec, `${name} (${spec})`]));
const RUN_FIELDS = [
  ["games", "Games", "e.g. 500k"],
  ["seed", "Seed", "1"],
  ["tolerance", "Tolerance", "the largest fair gap, e.g. 1%"],
] as const;

function useUndoKeys({ undo, redo }: Editor) {
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const isTyping = event.target instanceof HTMLInputElement;
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)?.();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

interface Props {
  catalogue: Catalogue;
  editor: Editor;
  problem?: string;
  onProblem(message: string): void;
}

function Workshop({ catalogue, editor, problem, onProblem }: Props) {
  const { design, edit, undo, redo } = editor;
  const measured = useMeasurement(design);
  const exported = useFiles(design);
  const [read, setRead] = useState<{ grid: unknown; notes: string[] }>();
  const [isPicking, setPicking] = useState(false);
  const picker = useRef<HTMLButtonElement>(null);
  useUndoKeys(editor);

  async function openLayout(text: string, name: string) {
    const { notes, ...layout } = await readLayout(text);
    edit({ ...layout, name: [...name.replace(/\.\w+$/, "")].slice(0, 60).join("") });
    setRead({ grid: layout.grid, notes });
    setPicking(false);
    picker.current?.focus();
  }

  async function openRules(text: string) {
    edit({ settings: await engine.call<Settings>("design", "readRules", { text }) });
  }

  const notes = [
    ...(read?.grid === design.grid ? read.notes : []),
    ...(exported.shown?.notes ?? []),
  ];
  const changed = Object.keys(design.settings).length;
  return (
    <div class="columns design">
      <section class="panel stack" aria-label="Layout">
        <div class="row actions">
          <button ref={picker} aria-expanded={isPicking} onClick={() => setPicking(!isPicking)}>
            Start from…
          </button>
          <button disabled={!undo} onClick={undo}>
            Undo
          </button>
          <button disabled={!redo} onClick={redo}>
            Redo
          </button>
          <button
            class="primary"
            disabled={!exported.shown}
            onClick={() => exported.use(({ setup }) => go("play", { setup }))}
          >
            Play it
          </button>
        </div>
        <Problem message={problem} />
        <div class="stack" hidden={!isPicking}>
          <LayoutPicker
            layouts={catalogue.layouts}
            onChoose={({ name }) => openLayout(name, name)}
          />
          <div class="row">
            <OpenFile onOpen={openLayout} onProblem={onProblem}>
              Open a layout file
            </OpenFile>
            <OpenFile onOpen={openRules} onProblem={onProblem}>
              Open a rules file
            </OpenFile>
          </div>
        </div>
        {design.grid ? (
          <Painter
            grid={design.grid}
            sides={(measured.isCurrent && measured.report?.orders[0]?.sides) || []}
            onChange={(grid, amends) => edit({ grid }, amends)}
          />
        ) : (
          <p>
            <b>{design.generated}</b> makes its own boards, so there is nothing to paint. Change its
            rules below.
          </p>
        )}
        {notes.map((note) => (
          <p key={note} class="notice">
            Note: {note}.
          </p>
        ))}
      </section>
      <section class="panel stack outcome">
        <h2>Is it fair?</h2>
        <div class="fields">
          <ChoiceField
            label="Skill"
            choices={SKILLS}
            value={design.agent}
            onChange={(agent) => edit({ agent })}
          />
          <ChoiceField
            label="Turn order"
            choices={ORDERS}
            value={design.order}
            onChange={(order) => edit({ order })}
          />
        </div>
        <Chances measured={measured} />
      </section>
      <div class="stack">
        <details class="panel">
          <summary>Rules{changed > 0 && ` (${changed} changed)`}</summary>
          <SettingsForm
            catalogue={catalogue}
            settings={design.settings}
            onChange={(settings) => edit({ settings })}
          />
        </details>
        <details class="panel">
          <summary>Games, seed and tolerance</summary>
          <div class="fields">
            {RUN_FIELDS.map(([key, label, hint]) => (
              <TextField
                key={key}
                label={label}
                hint={hint}
                value={design[key]}
                onChange={(value) => edit({ [key]: value })}
              />
            ))}
          </div>
        </details>
        <Sharing editor={editor} exported={exported} measured={measured} />
      </div>
    </div>
  );
}

export function Design({ catalogue }: ScreenProps) {
  const [problem, setProblem] = useState<string>();
  const editor = useDesign(setProblem);
  if (!editor) return null;
  return (
    <Workshop catalogue={catalogue} editor={editor} problem={problem} onProblem={setProblem} />
  );
}
