import type { Settings, Setup } from "../engine/setup";

/** The board: one of these. */
const GAMES = [
  { name: "Kings", layout: "8x8", about: "Four kings on a board of cards." },
  { name: "Duel", layout: "9x6-duel", about: "Two kings. The computer can play it perfectly." },
  {
    name: "Settlement",
    layout: "settlement",
    about: "The players first lay the board themselves.",
  },
  { name: "Empires", layout: "empires", about: "A large map of numbers, with dozens of rivals." },
];

/** Any of these. Each is one setting. */
const VARIATIONS = [
  { name: "Pairs", key: "sides", value: "pairs", about: "Seats 1 and 3 play 2 and 4." },
  { name: "Face down", key: "cards", value: "hidden", about: "Cards show once annexed." },
  { name: "Border war", key: "conquest", value: "border", about: "An attack takes one cell." },
  { name: "Weakness", key: "contest", value: "weakness", about: "The weaker wins a fight." },
];

const WITHOUT_PAIRS = ["9x6-duel", "empires"];
export const KINGS: Setup = { name: "8x8", settings: {} };

const without = (settings: Settings, key: string) =>
  Object.fromEntries(Object.entries(settings).filter(([other]) => other !== key));

export function Variations({ setup, onChange }: { setup: Setup; onChange(setup: Setup): void }) {
  const { settings } = setup;
  const game = GAMES.find(({ layout }) => !setup.grid && layout === setup.name);

  function choose(name: string) {
    const kept = WITHOUT_PAIRS.includes(name) ? without(settings, "sides") : settings;
    // A turn order may name the seats of the old board.
    onChange({ name, settings: kept, table: setup.table });
  }

  return (
    <>
      <div class="games" role="group" aria-label="Game">
        {GAMES.map((one) => (
          <button
            key={one.name}
            type="button"
            aria-pressed={one === game}
            onClick={() => choose(one.layout)}
          >
            {one.name}
          </button>
        ))}
      </div>
      <p class="muted about">{game?.about ?? `Your own game on ${setup.name}.`}</p>
      <div class="variations" role="group" aria-label="Variations">
        {VARIATIONS.map(({ name, key, value, about }) => {
          const isOn = settings[key] === value;
          const isBarred = !isOn && key === "sides" && WITHOUT_PAIRS.includes(game?.layout ?? "");
          const toggled = isOn ? without(settings, key) : { ...settings, [key]: value };
          return (
            <label key={key} class="check">
              <input
                type="checkbox"
                checked={isOn}
                disabled={isBarred}
                onChange={() => onChange({ ...setup, settings: toggled })}
              />
              <span>
                {name} <small>{isBarred ? "Needs four seats." : about}</small>
              </span>
            </label>
          );
        })}
      </div>
    </>
  );
}
