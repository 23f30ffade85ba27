import { useId, useState } from "preact/hooks";
import type { Catalogue, Setting, Settings } from "../engine/setup";

interface Props {
  catalogue: Catalogue;
  settings: Settings;
  onChange(settings: Settings): void;
  /** The keys to show, in this order. By default, all. */
  only?: string[];
}

function Field(props: { setting: Setting; value?: string; onChange(value: string): void }) {
  const { setting, value, onChange } = props;
  const id = useId();
  // What is being typed counts only once the field is left.
  const [draft, setDraft] = useState<string>();
  const shared = { id, name: setting.key, "aria-describedby": `${id}-help` };
  return (
    <div class={value === undefined ? "field" : "field changed"}>
      <label for={id}>{setting.key.replaceAll("_", " ")}</label>
      {setting.choices.length > 0 ? (
        <select
          {...shared}
          value={value ?? setting.default}
          onChange={(event) => onChange(event.currentTarget.value)}
        >
          {[...new Set([...setting.choices, value ?? setting.default])].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type="text"
          autocapitalize="off"
          value={draft ?? value ?? ""}
          onInput={(event) => setDraft(event.currentTarget.value)}
          placeholder={`${setting.default}, or e.g. ${setting.examples[0]}`}
          onChange={(event) => {
            setDraft(undefined);
            onChange(event.currentTarget.value.trim());
          }}
        />
      )}
      <small id={`${id}-help`}>{setting.help}</small>
    </div>
  );
}

/** A field for each setting. The engine checks the values when they are used. */
export function SettingsForm({ catalogue, settings, onChange, only }: Props) {
  const shown =
    only?.flatMap((key) => catalogue.settings.filter((setting) => setting.key === key)) ??
    catalogue.settings;

  function change(setting: Setting, value: string) {
    const changed = { ...settings, [setting.key]: value };
    if (value === "" || value === setting.default) delete changed[setting.key];
    onChange(changed);
  }

  return (
    <div class="fields">
      {shown.map((setting) => (
        <Field
          key={setting.key}
          setting={setting}
          value={settings[setting.key]}
          onChange={(value) => change(setting, value)}
        />
      ))}
    </div>
  );
}
