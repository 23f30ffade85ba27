import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Catalogue, Settings } from "../engine/setup";
import { go, type ScreenProps } from "../shell/routes";
import { ListPanel, StorageNotice } from "../storage/ListPanel";
import { designs } from "../storage/lists";
import { Select, TextField } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { LayoutPicker } from "../ui/LayoutPicker";
import { Problem } from "../ui/Problem";
import { SettingsForm } from "../ui/SettingsForm";
import { UndoButtons } from "../ui/UndoButtons";
import { Chances } from "./Chances";
import "./design.css";
import "./figures.css";
import { BLANK } from "./grid";
import { MAX_NAME } from "./link";
import { Painter } from "./Painter";
import { RemedyPanel } from "./RemedyPanel";
import { Sharing } from "./Sharing";
import type { ReadLayout } from "./types";
import { type Editor, readLayout, useDesign } from "./useDesign";
import { useFiles } from "./useFiles";
import { useMeasurement } from "./useMeasurement";
import { useRemedies } from "./useRemedies";
import { Verdicts } from "./Verdicts";
import { about, orderName, ORDERS, SKILLS } from "./words";

/** A design holds its tolerance as the program takes it, `1%`, and the screen shows the points. */
const inPoints = (tolerance: string) => tolerance.replace(/\s*%$/, "");
const inPercent = (points: string) => points && `${inPoints(points)}%`;

/** A folded panel, which unfolds when one of its fields is refused. */
function Folded(props: { title: string; hasProblem: boolean; children: ComponentChildren }) {
  const panel = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (props.hasProblem) panel.current!.open = true;
  }, [props.hasProblem]);
  return (
    <details class="panel" ref={panel}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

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
  const { design, edit } = editor;
  const remedying = useRemedies(design);
  const measured = useMeasurement(design, editor.item, remedying.isRunning);
  const exported = useFiles(design);
  const [read, setRead] = useState<{ grid: unknown; notes: string[] }>();
  const [fileProblem, setFileProblem] = useState<string>();
  const [isPicking, setPicking] = useState(false);
  const picker = useRef<HTMLButtonElement>(null);
  useUndoKeys(editor);

  const openLayout = async (text: string, name: string) => begin(await readLayout(text), name);

  function begin({ notes, ...layout }: ReadLayout, name: string) {
    editor.begin({ ...layout, name: [...name.replace(/\.\w+$/, "")].slice(0, MAX_NAME).join("") });
    setRead({ grid: layout.grid, notes });
    setPicking(false);
    picker.current?.focus();
  }

  async function openRules(text: string) {
    edit({ settings: await engine.call<Settings>("design", "readRules", { text }) });
    setFileProblem(undefined);
  }

  const notes = [
    ...(read?.grid === design.grid ? read.notes : []),
    ...(exported.shown?.notes ?? []),
  ];
  const changed = Object.keys(design.settings).length;
  const refusal = measured.problem;
  const picture = exported.shown?.picture;
  const runField = (key: "games" | "seed" | "tolerance") => ({
    maxLength: MAX_NAME,
    value: design[key],
    problem: refusal?.at(key),
    onChange: (value: string) => edit({ [key]: value }),
  });
  return (
    <div class="columns design">
      <section class="panel stack" aria-label="Layout">
        <div class="row actions">
          <button ref={picker} aria-expanded={isPicking} onClick={() => setPicking(!isPicking)}>
            Start from…
          </button>
          <UndoButtons undo={editor.undo} redo={editor.redo} />
          <button
            class="primary"
            disabled={!exported.shown}
            onClick={() => exported.use(({ setup }) => go("play", { setup }))}
          >
            Play it
          </button>
        </div>
        <Problem message={problem} />
        <StorageNotice list={designs} item={editor.item} />
        <div class="stack" hidden={!isPicking}>
          <div class="row">
            <button
              onClick={() =>
                begin({ generated: null, grid: BLANK, order: "fixed", notes: [] }, "My board")
              }
            >
              A blank board
            </button>
            <OpenFile onOpen={openLayout} onProblem={onProblem}>
              Open a layout file
            </OpenFile>
          </div>
          <LayoutPicker
            layouts={catalogue.layouts}
            onChoose={({ name }) => openLayout(name, name)}
          />
        </div>
        {design.grid ? (
          <Painter
            grid={design.grid}
            sides={measured.report?.orders[0]?.sides ?? []}
            onChange={(grid, amends) => edit({ grid }, amends)}
          />
        ) : (
          <p>
            <b>{design.generated}</b> makes its own boards, so there is nothing to paint. Change its
            rules below.
          </p>
        )}
        <Problem message={refusal && `This design cannot be played: ${refusal.message}.`} />
        {notes.map((note) => (
          <p key={note} class="notice">
            Note: {note}.
          </p>
        ))}
      </section>
      <div class="outcome">
        <Verdicts measured={measured} />
        <section class="panel stack">
          <h2>The chances</h2>
          <div class="fields">
            <Select
              label="Skill"
              help="Gaps tend to grow with skill."
              options={Object.entries(SKILLS)}
              value={design.agent}
              onChange={(agent) => edit({ agent })}
            />
            <Select
              label="Turn order"
              options={Object.entries(ORDERS)}
              value={design.order}
              onChange={(order) => edit({ order })}
            />
          </div>
          <Chances measured={measured} onEdit={edit} />
        </section>
      </div>
      <div class="stack">
        {design.grid && <RemedyPanel design={design} remedying={remedying} onEdit={edit} />}
        <Folded
          title={changed > 0 ? `Rules (${changed} changed)` : "Rules"}
          hasProblem={Object.keys(design.settings).some((key) => refusal?.at(key))}
        >
          <div class="row">
            <button disabled={changed === 0} onClick={() => edit({ settings: {} })}>
              Reset the rules
            </button>
            <OpenFile onOpen={openRules} onProblem={setFileProblem}>
              Open a rules file
            </OpenFile>
          </div>
          <Problem message={fileProblem} />
          <SettingsForm
            kind={catalogue.layouts.find(({ name }) => name === design.generated)?.kind ?? "grid"}
            catalogue={catalogue}
            settings={design.settings}
            refusal={refusal}
            onChange={(settings) => edit({ settings })}
          />
        </Folded>
        <Folded
          title="Games, seed and tolerance"
          hasProblem={["games", "seed", "tolerance"].some((key) => refusal?.at(key))}
        >
          <div class="fields">
            <TextField {...runField("games")} label="Games" placeholder="e.g. 500k" />
            <TextField {...runField("seed")} label="Seed" placeholder="1" />
            <TextField
              {...runField("tolerance")}
              label="Tolerance"
              placeholder="e.g. 1"
              help="The largest gap that is fair, in percentage points."
              value={inPoints(design.tolerance)}
              onChange={(points) => edit({ tolerance: inPercent(points) })}
            />
          </div>
        </Folded>
        <Sharing editor={editor} exported={exported} measured={measured} />
        <ListPanel
          list={designs}
          current={editor.item}
          onOpen={(item) => {
            editor.open(item);
            scrollTo(0, 0);
          }}
        />
      </div>
      {picture && (
        <figure class="sheet">
          <img alt="The board" src={`data:image/svg+xml,${encodeURIComponent(picture.text)}`} />
          <figcaption>
            {about({ ...design, settings: exported.shown!.setup.settings })}.{" "}
            {orderName(design.order)}.
          </figcaption>
        </figure>
      )}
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
