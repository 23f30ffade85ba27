import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  name?: string;
  value: string;
  help?: string;
  /** Why the engine refuses the value. */
  problem?: string;
  /** It differs from its default. */
  isChanged?: boolean;
  onChange(value: string): void;
}

/** A label and the words of help, around a control that takes the attributes which link them. */
function Field(props: Props & { control(attributes: object): ComponentChildren }) {
  const { label, name, help, problem, isChanged, control } = props;
  const id = useId();
  const [helpId, problemId] = [`${id}-help`, `${id}-problem`];
  const described = [problem && problemId, help && helpId].filter(Boolean).join(" ");
  return (
    <div class={isChanged ? "field changed" : "field"}>
      <label for={id}>{label}</label>
      {control({ id, name, "aria-describedby": described, "aria-invalid": Boolean(problem) })}
      {problem && (
        <p id={problemId} class="problem">
          {problem}
        </p>
      )}
      {help && <small id={helpId}>{help}</small>}
    </div>
  );
}

/** `options` has each value with its text. A value that is none of them is listed after them. */
export function Select(props: Props & { options: [string, string][] }) {
  const { value, options, onChange } = props;
  const isListed = options.some(([option]) => option === value);
  const control = (attributes: object) => (
    <select {...attributes} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {(isListed ? options : [...options, [value, value]]).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Field {...props} control={control} />;
}

/** What is typed counts once the field is left, or a button is pressed. */
export function TextField(props: Props & { placeholder?: string; maxLength?: number }) {
  const { value, placeholder, maxLength, onChange } = props;
  const [draft, setDraft] = useState<string>();
  const control = (attributes: object) => (
    <input
      {...attributes}
      type="text"
      autocapitalize="off"
      maxLength={maxLength}
      placeholder={placeholder}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        setDraft(undefined);
        onChange(event.currentTarget.value.trim());
      }}
    />
  );
  return <Field {...props} control={control} />;
}
