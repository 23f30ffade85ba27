import { TextField } from "../ui/fields";
import { saveFile } from "../ui/files";
import { Copyable } from "./Copyable";
import { encode, linkTo, MAX_NAME } from "./link";
import type { Editor } from "./useDesign";
import type { Exported } from "./useFiles";
import type { Measured } from "./useMeasurement";

/** Time for the picture to follow an edit that the same press ended. */
const REDRAW_MS = 100;

interface Props {
  editor: Editor;
  exported: Exported;
  measured: Measured;
}

/** The link, the picture, the program's files, and the command. */
export function Sharing({ editor, exported, measured }: Props) {
  const { report } = measured;
  const saver = (label: string, key: "layoutFile" | "rulesFile" | "picture") => (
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
        <button
          disabled={!exported.shown?.picture}
          onClick={() => exported.use(() => setTimeout(print, REDRAW_MS))}
        >
          Print the board
        </button>
        {saver("Save a picture", "picture")}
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
