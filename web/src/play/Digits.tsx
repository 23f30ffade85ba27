import type { Fill, Gain } from "./scene";
import { counted, toneOf } from "./words";

interface Props {
  fill: Fill;
  base: number;
  gain?: Gain;
}

/** A total as glasses, each as full as its digit, and the strength that they make. */
export function Digits({ fill, base, gain = 0 }: Props) {
  const label = `${counted(fill.points, "point")}, strength ${fill.strength}`;
  return (
    <span class="digits" role="img" aria-label={label} title={label}>
      {(base !== 10 || fill.digits.length === 0) && <small>{fill.points}</small>}
      {fill.digits.map((digit, place) => (
        <span key={place} class="digit" style={{ "--fill": `${(100 * digit) / (base - 1)}%` }}>
          {digit.toString(base).toUpperCase()}
        </span>
      ))}
      <b class={toneOf(gain)}>{fill.strength}</b>
    </span>
  );
}
