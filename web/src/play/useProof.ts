import { useEffect, useState } from "preact/hooks";
import { Engine } from "../engine/client";
import type { Scene } from "./scene";

/** In a duel's first round and after its end, who wins the deal under perfect play, once proven. */
export function useProof({
  isDuel,
  players,
  round,
  outcome,
  you,
  record,
}: Scene): string | undefined {
  const [proof, setProof] = useState<{ you: number | null; words: string }>();
  const isWanted = isDuel && players.length === 2 && (round === 1 || outcome !== null);
  const isKnown = proof?.you === you;

  useEffect(() => {
    if (!isWanted || isKnown) return;
    const worker = new Engine();
    // The game needs no proof, so one that fails or is cancelled is just not shown.
    worker.call<string>("play", "proof", { record }).then(
      (words) => setProof({ you, words }),
      () => undefined,
    );
    return () => worker.cancel();
  }, [isWanted, isKnown, you]);

  return isWanted && isKnown ? proof.words : undefined;
}
