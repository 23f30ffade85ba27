import "./digits.css";
import type { Fill } from "./scene";
import { counted } from "./words";

interface Props {
  fill: Fill;
  base: number;
}

/** A total as glasses, each as full as its digit, and the strength that they make. */
export function Digits({ fill, base }: Props) {
  const exactly = fill.fraction === fill.strength ? "" : ` (${fill.fraction})`;
  const label = `${counted(fill.points, "point")}, strength ${fill.strength}${exactly}`;
  return (
    <span class="digits" role="img" aria-label={label} title={label}>
      {(base !== 10 || fill.digits.length === 0) && <small>{fill.points}</small>}
      {fill.digits.map((digit, place) => (
        <span key={place} class="digit" style={{ "--fill": `${(100 * digit) / (base - 1)}%` }}>
          {digit.toString(base).toUpperCase()}
        </span>
      ))}
      <b>{fill.strength}</b>
    </span>
  );
}
