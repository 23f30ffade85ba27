import { WARNING } from "../../../src/report/html/assets/faces.js";

/** The sign of danger that the board has too. Words beside it must say the same. */
export function Warning() {
  return (
    <svg class="sign" viewBox="-11 -11 22 22" aria-hidden="true">
      <path d={WARNING.join("")} fill="currentColor" fill-rule="evenodd" />
    </svg>
  );
}
