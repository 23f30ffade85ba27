import { useId } from "preact/hooks";

interface Props {
  label: string;
  /** If it is none of the options, it is listed after them. */
  value: string;
  /** Each value with its text. */
  options: [string, string][];
  onChange(value: string): void;
}

/** A labelled list to choose from. */
export function Select({ label, value, options, onChange }: Props) {
  const id = useId();
  const isListed = options.some(([option]) => option === value);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {(isListed ? options : [...options, [value, value]]).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
