import { useState } from "preact/hooks";
import { messageOf } from "../engine/client";
import { Problem } from "../ui/Problem";
import type { Scene } from "./scene";

/** What can follow a game. */
export interface Sequels {
  onRematch?(): Promise<void>;
  onSameDeal(): Promise<void>;
  onReview(): void;
}

/** Why the game was won or lost, and the ways on. */
export function Result({
  scene,
  proof,
  sequels,
}: {
  scene: Scene;
  proof?: string;
  sequels: Sequels;
}) {
  const { onRematch, onSameDeal, onReview } = sequels;
  const [problem, setProblem] = useState<string>();
  const attempt = (begin: () => Promise<void>) => () =>
    begin().catch((error) => setProblem(messageOf(error)));
  return (
    <section class="result" aria-label="Result" data-won={scene.winners.includes(scene.you ?? 0)}>
      <p>
        {scene.outcome} {!scene.lesson && proof}
      </p>
      <Problem message={problem} />
      <div class="controls">
        {onRematch && (
          <button type="button" class="primary" onClick={attempt(onRematch)}>
            {scene.lesson ? "Play Kings" : "Rematch"}
          </button>
        )}
        <button type="button" onClick={attempt(onSameDeal)}>
          Same deal
        </button>
        <button type="button" onClick={onReview}>
          Review the game
        </button>
      </div>
    </section>
  );
}
