import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
}

/** What is typed counts only once the field is left. */
export function TextField({ label, value, onChange, hint }: Props & { hint?: string }) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        maxLength={60}
        placeholder={hint}
        value={draft ?? value}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => {
          setDraft(undefined);
          onChange(event.currentTarget.value.trim());
        }}
      />
    </div>
  );
}

/** `choices` gives each value's words. */
export function ChoiceField(props: Props & { choices: Record<string, string> }) {
  const { label, value, onChange, choices } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {Object.entries({ ...choices, [value]: choices[value] ?? value }).map(([key, words]) => (
          <option key={key} value={key}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A text to take elsewhere. Where the page may not use the clipboard, it can be selected. */
export function Copyable({ label, text, rows }: { label: string; text: string; rows: number }) {
  const id = useId();
  const [copied, setCopied] = useState<string>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      (document.getElementById(id) as HTMLTextAreaElement).select();
    }
  }

  return (
    <div class="field copyable">
      <label for={id}>{label}</label>
      <textarea id={id} readOnly wrap={rows > 1 ? "soft" : "off"} rows={rows} value={text} />
      <button disabled={!text} onClick={copy} aria-label={`Copy the ${label.toLowerCase()}`}>
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
