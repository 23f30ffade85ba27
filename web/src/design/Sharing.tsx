import { saveFile } from "../ui/files";
import { Copyable, TextField } from "./fields";
import type { Editor } from "./useDesign";
import type { Exported } from "./useFiles";
import type { Measured } from "./useMeasurement";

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
        value={editor.design.name}
        onChange={(name) => editor.edit({ name })}
      />
      <Copyable label="Link" rows={1} text={editor.link ?? ""} />
      <div class="row">
        {saver("Save the layout", "layoutFile")}
        {saver("Save the rules", "rulesFile")}
        <button disabled={!report} onClick={saveResults}>
          Save the results
        </button>
      </div>
      <Copyable label="Command" rows={3} text={report?.command ?? ""} />
      <small>
        Beside the saved layout, this command plays the very same games. Its bounds are narrower,
        since it fixes their number beforehand.
      </small>
    </section>
  );
}
