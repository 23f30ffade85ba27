import { useEffect, useId, useState } from "preact/hooks";

/** How long a button says whether it has copied. */
const OUTCOME_MS = 2000;

/** Safari lets a page use the clipboard only during the press, so it is given the promise. */
async function copyText(text: Promise<string>): Promise<void> {
  if (!("ClipboardItem" in window)) return navigator.clipboard.writeText(await text);
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

interface Props {
  label: string;
  rows: number;
  /** It is a moment behind each edit. */
  shown: string;
  /** The text for the design as it is now, even in the press that ends an edit. */
  present?(): Promise<string>;
}

/** A text to take elsewhere. Where the page may not use the clipboard, it is selected instead. */
export function Copyable({ label, rows, shown, present }: Props) {
  const id = useId();
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    const text = present?.() ?? Promise.resolve(shown);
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
