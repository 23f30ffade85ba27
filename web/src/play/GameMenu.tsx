import { saveFile } from "../ui/files";
import { PlayersForm } from "./PlayersForm";
import type { Scene } from "./scene";

interface Props {
  scene: Scene;
  isQuick: boolean;
  onQuick(isQuick: boolean): void;
  onPlayers(players: string[]): void;
}

/** What is seldom needed during a game, folded away. */
export function GameMenu({ scene, isQuick, onQuick, onPlayers }: Props) {
  const changes = Object.entries(scene.changes).map(([key, value]) => `${key} = ${value}`);
  const facts = [scene.layout, scene.seed && `seed ${scene.seed}`, ...changes];
  const isIn = (seat: number) => Boolean(scene.empires[seat - 1]?.cells);
  return (
    <details class="panel">
      <summary>Players, pace and record</summary>
      <div class="stack">
        {scene.toMove !== null && (
          <PlayersForm
            players={scene.players}
            isDuel={scene.isDuel}
            isIn={isIn}
            onChange={onPlayers}
          />
        )}
        <label class="check">
          <input
            type="checkbox"
            checked={isQuick}
            onChange={(event) => onQuick(event.currentTarget.checked)}
          />
          The computer moves without a pause
        </label>
        <small>{facts.filter(Boolean).join(", ")}</small>
        <button type="button" onClick={() => saveFile("game.json", scene.record)}>
          Save the record
        </button>
      </div>
    </details>
  );
}
