import type { Refusal } from "../engine/client";
import type { Catalogue, Setting, Settings } from "../engine/setup";
import { Select, TextField } from "./fields";

interface Props {
  catalogue: Catalogue;
  settings: Settings;
  /** It is shown at the field that it names. */
  refusal?: Refusal;
  onChange(settings: Settings): void;
}

/** A field for each setting. The engine checks the values when they are used. */
export function SettingsForm({ catalogue, settings, refusal, onChange }: Props) {
  function change(setting: Setting, value: string) {
    const changed = { ...settings, [setting.key]: value };
    if (value === "" || value === setting.default) delete changed[setting.key];
    onChange(changed);
  }

  function field(setting: Setting) {
    const { key, help, choices, examples } = setting;
    const value = settings[key];
    const shared = {
      label: key.replaceAll("_", " "),
      name: key,
      help,
      problem: refusal?.at(key),
      isChanged: value !== undefined,
      onChange: (value: string) => change(setting, value),
    };
    if (choices.length === 0) {
      const placeholder = `${setting.default}, or e.g. ${examples[0]}`;
      return <TextField key={key} {...shared} value={value ?? ""} placeholder={placeholder} />;
    }
    const options = choices.map((choice): [string, string] => [choice, choice]);
    return <Select key={key} {...shared} value={value ?? setting.default} options={options} />;
  }

  return <div class="fields">{catalogue.settings.map(field)}</div>;
}
