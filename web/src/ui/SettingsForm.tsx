import "./settings.css";
import type { Refusal } from "../engine/client";
import type { BuiltinLayout, Catalogue, Setting, Settings } from "../engine/setup";
import { Select, TextField } from "./fields";
import { type Group, GROUPS } from "./settingWords";

interface Props {
  catalogue: Catalogue;
  settings: Settings;
  /** With it, the settings of other kinds of layout are left out, unless they are changed. */
  kind?: BuiltinLayout["kind"];
  /** It is shown at the field that it names. */
  refusal?: Refusal;
  onChange(settings: Settings): void;
}

/** A field for each setting, in groups. The engine checks the values when they are used. */
export function SettingsForm({ catalogue, settings, kind, refusal, onChange }: Props) {
  function change(setting: Setting, value: string) {
    const changed = { ...settings, [setting.key]: value };
    if (value === "" || value === setting.default) delete changed[setting.key];
    onChange(changed);
  }

  function field(setting: Setting, [label, names]: Group["settings"][string]) {
    const { key, help, choices, examples } = setting;
    const value = settings[key];
    const shared = {
      label,
      name: key,
      // Messages and commands name the key.
      help: `${help} (${key})`,
      problem: refusal?.at(key),
      isChanged: value !== undefined,
      onChange: (value: string) => change(setting, value),
    };
    if (choices.length === 0) {
      const placeholder = `${setting.default}, or e.g. ${examples[0]}`;
      return <TextField key={key} {...shared} value={value ?? ""} placeholder={placeholder} />;
    }
    const options = choices.map((choice): [string, string] => [choice, names?.[choice] ?? choice]);
    return <Select key={key} {...shared} value={value ?? setting.default} options={options} />;
  }

  function group({ title, only, settings: words }: Group) {
    const keys = Object.keys(words);
    if (only && kind && only !== kind && !keys.some((key) => key in settings)) return null;
    const known = keys.flatMap((key) => catalogue.settings.filter((each) => each.key === key));
    return (
      <fieldset key={title}>
        <legend>{title}</legend>
        <div class="fields">{known.map((setting) => field(setting, words[setting.key]!))}</div>
      </fieldset>
    );
  }

  return <div class="stack settings">{GROUPS.map(group)}</div>;
}
