import { useRef } from "preact/hooks";
import type { Settings } from "../engine/setup";
import { Digits } from "./Digits";

const MEASURES: Record<string, string> = {
  cells: "the most cells",
  points: "the most points",
  strength: "the best strength",
};

function Strength({ rules }: { rules: Settings }) {
  if (rules.strength === "table") return <>This game has its own table of strengths by points.</>;
  if (rules.strength !== "actual" || rules.base !== "10") {
    return (
      <>
        Your strength is how full the digits of your points are: here their <i>{rules.strength}</i>{" "}
        fill, in base {rules.base}. So growing can make you weaker.
      </>
    );
  }
  return (
    <>
      Your strength is how full the digits of your points are: their sum, out of 9 for each. So
      growing can make you weaker. 19 points have 1 + 9 of 18, but 20 have only 2 + 0:
      <span class="example">
        <Digits
          base={10}
          fill={{ points: 19, digits: [1, 9], strength: "56%", fraction: "10/18" }}
        />
        <span>+ 1 →</span>
        <Digits
          base={10}
          fill={{ points: 20, digits: [2, 0], strength: "11%", fraction: "2/18" }}
        />
      </span>
    </>
  );
}

/** The game in a few lines, under the rules in force. */
export function HowToPlay({ rules }: { rules: Settings }) {
  const beaten = rules.contest === "weakness" ? "stronger" : "weaker";
  return (
    <div class="how">
      <h2>How to play</h2>
      <ol>
        <li>
          <b>Grow.</b> Your empire starts as one cell, its capital. On your turn you make one move,
          usually to annex a neutral cell next to yours{rules.neighbours === "8" && ", corners too"}
          . The values of your cells add up to your points.
          {rules.cards === "hidden" && " A card is turned up only when it is annexed."}
        </li>
        <li>
          <b>Mind your digits.</b> <Strength rules={rules} />
        </li>
        <li>
          <b>Attack</b> a bordering rival that is {beaten} than you
          {rules.equal_attacks === "true" && " or just as strong"}, and take{" "}
          {rules.conquest === "border"
            ? "one of its cells, or with its capital everything"
            : "its whole empire"}
          . Rivals can do the same to you: a move that lets them is red, with a warning sign.
        </li>
        {rules.treaties === "true" && (
          <li>
            <b>Make a treaty.</b> While three or more are in, you may give a cell to{" "}
            {rules.sides === "pairs" ? "your partner" : "a neighbour"} if you both gain by it.
          </li>
        )}
        <li>
          <b>Win</b> as the last side left
          {rules.sides === "pairs" && " (seats 1 and 3 play 2 and 4)"}. You may pass{" "}
          {rules.pass === "free" ? "at any time" : "only if you can neither annex nor attack"}. Once
          all have passed{rules.round_limit !== "none" && `, or after round ${rules.round_limit}`},
          the side with {MEASURES[rules.winner ?? ""]} wins.
        </li>
      </ol>
      <small>
        On the board, the arrow keys move, N goes to the next marked cell, and Enter plays it. The
        article states that fuller digits win a fight; the formula, the moves and the ending are
        assumed.
      </small>
    </div>
  );
}

/** A button that shows the same over the game. */
export function RulesButton({ rules }: { rules: Settings }) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        Rules
      </button>
      <dialog ref={dialog} class="panel" aria-label="How to play">
        <form method="dialog">
          <button>Close</button>
        </form>
        <HowToPlay rules={rules} />
      </dialog>
    </>
  );
}
