import { saveFile } from "../ui/files";
import { Copyable, TextField } from "./fields";
import type { Files, TextFile } from "./types";
import type { Editor } from "./useDesign";
import type { Measured } from "./useMeasurement";

interface Props {
  editor: Editor;
  /** Missing while the design cannot be played. */
  files?: Files;
  measured: Measured;
}

/** The link, the program's files, and the command. */
export function Sharing({ editor, files, measured }: Props) {
  const report = measured.isCurrent ? measured.report : undefined;
  const saver = (label: string, file?: TextFile | null) => (
    <button disabled={!file} onClick={() => file && saveFile(file.name, file.text)}>
      {label}
    </button>
  );

  async function saveResults() {
    // The run is cancelled if the design changes meanwhile.
    const json = await measured.results()?.catch(() => undefined);
    if (json && files) saveFile(`${files.setup.name}.json`, json);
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
        {saver("Save the layout", files?.layoutFile)}
        {saver("Save the rules", files?.rulesFile)}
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
