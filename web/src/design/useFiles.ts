import { useEffect, useMemo, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Design, Files } from "./types";

export interface Exported {
  /** For showing. It is a moment behind each edit, and missing if the design cannot be played. */
  shown?: Files;
  /** Acts on the files of the design as it is now, even in the click that ends an edit. */
  use(act: (files: Files) => void): void;
}

export function useFiles(design: Design): Exported {
  const [shown, setShown] = useState<Files>();
  // The measurement reports what is wrong with a design.
  const coming = useMemo(
    () => engine.call<Files>("design", "files", { design }).catch(() => undefined),
    [design],
  );
  useEffect(() => void coming.then(setShown), [coming]);
  return { shown, use: (act) => void coming.then((files) => files && act(files)) };
}
