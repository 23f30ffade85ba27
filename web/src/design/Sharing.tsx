import { useEffect, useId, useState } from "preact/hooks";
import { TextField } from "../ui/fields";
import { saveFile } from "../ui/files";
import { encode, linkTo, MAX_NAME } from "./link";
import type { Editor } from "./useDesign";
import type { Exported } from "./useFiles";
import type { Measured } from "./useMeasurement";

/** How long a button says whether it has copied. */
const OUTCOME_MS = 2000;

/** Safari lets a page use the clipboard only during the press, so it is given the promise. */
async function copyText(text: Promise<string>): Promise<void> {
  if (!("ClipboardItem" in window)) return navigator.clipboard.writeText(await text);
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

interface CopyableProps {
  label: string;
  rows: number;
  /** It is a moment behind each edit. */
  shown: string;
  /** The text for the design as it is now, even in the press that ends an edit. */
  present(): Promise<string>;
}

/** A text to take elsewhere. Where the page may not use the clipboard, it is selected instead. */
function Copyable({ label, rows, shown, present }: CopyableProps) {
  const id = useId();
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    const text = present();
    try {
      await Promise.all([text, copyText(text)]);
      setOutcome("Copied");
    } catch {
      const area = document.getElementById(id) as HTMLTextAreaElement;
      area.value = await text.catch(() => "");
      area.select();
      setOutcome(area.value ? "Selected" : "None");
    }
  }

  return (
    <div class="field copyable">
      <label for={id}>{label}</label>
      <textarea id={id} readOnly wrap={rows > 1 ? "soft" : "off"} rows={rows} value={shown} />
      <button onClick={copy} aria-label={`Copy the ${label.toLowerCase()}`}>
        {outcome ?? "Copy"}
      </button>
    </div>
  );
}

interface Props {
  editor: Editor;
  exported: Exported;
  measured: Measured;
}

/** The link, the program's files, and the command. */
export function Sharing({ editor, exported, measured }: Props) {
  const report = measured.isCurrent ? measured.report : undefined;
  const saver = (label: string, key: "layoutFile" | "rulesFile") => (
    <button
      disabled={!exported.shown?.[key]}
      onClick={() => exported.use(({ [key]: file }) => file && saveFile(file.name, file.text))}
    >
      {label}
    </button>
  );

  async function saveResults() {
    // The run is cancelled if the design changes meanwhile.
    const json = await measured.results()?.catch(() => undefined);
    if (json) exported.use(({ setup }) => saveFile(`${setup.name}.json`, json));
  }

  return (
    <section class="panel stack">
      <h2>Share and export</h2>
      <TextField
        label="Name"
        maxLength={MAX_NAME}
        value={editor.design.name}
        onChange={(name) => editor.edit({ name })}
      />
      <Copyable
        label="Link"
        rows={1}
        shown={editor.link ?? ""}
        present={() => encode(editor.design).then(linkTo)}
      />
      <div class="row">
        {saver("Save the layout", "layoutFile")}
        {saver("Save the rules", "rulesFile")}
        <button disabled={!report} onClick={saveResults}>
          Save the results
        </button>
      </div>
      <Copyable label="Command" rows={3} shown={report?.command ?? ""} present={measured.command} />
      <small>
        Beside the saved layout, this command plays the very same games and gives the same bounds.
      </small>
    </section>
  );
}
