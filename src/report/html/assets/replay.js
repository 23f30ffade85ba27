// Steps through a game and its review, on the replay page and in the browser app.
// Its styles are in `replay.css` and `board.css`.

import { Address } from "./address.js";
import { Board } from "./board.js";
import { append, find, html } from "./dom.js";
import { Player } from "./player.js";
import { ReviewPanel } from "./review.js";
import { enableSaving } from "./save.js";
import { Scores } from "./scores.js";
import { NOBODY } from "./squares.js";
import { Timeline } from "./timeline.js";
import { Variation } from "./variation.js";
import { VerdictPanel, lineMarks, verdictMarks } from "./verdict.js";

/** @typedef {import("./review.js").ReviewData} ReviewData */
/** @typedef {import("./review.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./timeline.js").ReplayData} ReplayData */

/** A board of more squares is zoomed to what matters. A smaller one is left whole. */
const WHOLE_SQUARES = 225;
/** With so much room, the verdict is beside the board. `replay.css` has the same width. */
const WIDE = "(min-width: 960px)";

const REPLAY = html`<div class="replay">
  <section class="stage">
    <figure id="board">
      <div class="position"></div>
      <div class="player" role="group" aria-label="Replay"></div>
      <div class="for-line"></div>
      <div class="words" aria-live="polite">
        <h2 id="status"></h2>
        <p id="story"></p>
      </div>
      <div class="options"></div>
    </figure>
  </section>
  <div class="side"></div>
</div>`;

export class Replay {
  #lifetime = new AbortController();
  /** @type {ArrayLike<number>} */
  #owners = [];
  #timeline;
  #board;
  #player;
  #scores;
  #review;
  #verdict;
  #variation;
  #address;

  /**
   * @param {HTMLElement} host
   * @param {ReplayData} game
   * @param {object} options
   * @param {string} [options.prefix] What comes between `#` and `move=` in the address.
   * @param {number} [options.start] The moves that are played at first, if not the address's.
   * @param {(played: number) => void} [options.onTry] Lets the reader move after so many moves.
   */
  constructor(host, game, { prefix = "", start, onTry } = {}) {
    const { signal } = this.#lifetime;
    const timeline = (this.#timeline = new Timeline(game));
    this.root = append(host, REPLAY);
    const [figure, side] = [this.#part("#board"), this.#part(".side")];
    const jump = (/** @type {number} */ played) => this.#player.go(played, true);
    this.#player = new Player(
      figure,
      timeline,
      (played, isJump) => this.#move(played, isJump),
      signal,
    );
    this.#address = new Address(prefix, (played) => this.#player.go(played, false), signal);
    this.#variation = new Variation(this.#part(".for-line"), () => this.#showAndFollow(), signal);
    this.#verdict = new VerdictPanel(
      side,
      (line) => {
        this.#player.go(this.played, false);
        this.#variation.open(line);
        this.#lookAtMarks();
      },
      onTry && (() => onTry(this.played)),
    );
    const wide = matchMedia(WIDE);
    const place = () =>
      wide.matches
        ? side.prepend(this.#verdict.root)
        : this.#part(".words").after(this.#verdict.root);
    wide.addEventListener("change", place, { signal });
    place();
    this.#review = new ReviewPanel(side, timeline, jump, (played) => {
      jump(played);
      this.#lookAtMarks();
    });
    this.#scores = new Scores(side, timeline, jump);
    const onSelect = (/** @type {number} */ square) => {
      const seat = this.#owners[square] ?? NOBODY;
      if (seat !== NOBODY && this.#scores.isCrowded) this.#scores.follow(seat);
    };
    this.#board = new Board(this.#part(".position"), { onSelect, leavesArrows: true });
    // In the app, the address alone is not enough to show the game to others.
    append(
      figure,
      html`<figcaption>
        A crown marks a capital, a dark outline what the last move took, and a red tick on the
        slider an
        attack.${game.end.terrain && " Snow is white, forest green, desert yellow, and water blue and worth 0."}
        ${this.#scores.isCrowded && " Click an empire to follow it."}
        <span class="keys">
          Keys: ← and → a move, with Shift a round, [ and ] an attack, Space play, Home, End. On the
          board, + and − zoom, and W, A, S and D move about.</span
        >
        <a class="save" download="board.svg">Save as SVG</a>
        <a class="link" ${prefix && "hidden"}>Link to this move</a>
      </figcaption>`,
    );
    enableSaving(this.root);
    this.#player.go(start ?? this.#address.played, false);
    const yours = Array.from(this.#owners).flatMap((seat, at) =>
      seat === timeline.you ? [at] : [],
    );
    this.#lookAt(yours);
  }

  get played() {
    return this.#player.played;
  }

  /** Shows a review, or as much of it as there is. @param {ReviewData} review */
  showReview(review, isComplete = true) {
    this.#verdict.root.removeAttribute("hidden");
    this.#review.update(review, isComplete);
    this.#show();
  }

  destroy() {
    this.#lifetime.abort();
    this.#board.destroy();
    this.root.remove();
  }

  /** @param {number} played @param {boolean} isJump */
  #move(played, isJump) {
    this.#variation.open(null);
    const { last } = this.#show();
    if (!isJump) return this.#address.replace(played);
    this.#address.push(played);
    this.#board.include(last);
  }

  #showAndFollow() {
    this.#board.include(this.#show().last);
  }

  #lookAtMarks() {
    // The rest of a line may be all over a map.
    this.#lookAt(this.#show().marked.slice(0, this.#variation.line ? 1 : undefined));
    // On a phone the review is below the board, and beside it the verdict may have scrolled away.
    this.root.scrollIntoView({ block: "start" });
  }

  /** @param {number[]} squares */
  #lookAt(squares) {
    if (this.#timeline.game.end.cards.length > WHOLE_SQUARES) this.#board.reveal(squares);
    else this.#board.include(squares);
  }

  #show() {
    const [{ played }, { line, made, turns }] = [this, this.#variation];
    const timeline = line ? this.#timeline.branch(played, turns) : this.#timeline;
    const { moves, ending, is_over } = timeline.game;
    const [position, judged] = [
      timeline.position(played + made),
      this.#review.moves.get(played + 1),
    ];
    const marks = line ? lineMarks(line, made) : verdictMarks(judged);
    this.#owners = position.owners ?? [];
    this.#board.show(position, marks);
    this.#scores.show(played);
    this.#review.show(played);
    const [last, next] = [moves[played + made - 1], moves[played]];
    this.#verdict.show(judged, !next && is_over);
    this.#part(".player").hidden = Boolean(line);
    /** A screen reader repeats a text whenever it is set. @param {Element} target @param {string} text */
    const say = (target, text) => target.textContent === text || target.replaceChildren(text);
    const status = next ? `${timeline.nameOf(next[0])} to move` : ending;
    const story = last ? (last[4] ?? `Seat ${last[0] + 1} played ${last[1]}.`) : "";
    say(this.#part("#status"), line ? `${line.title}, move ${made} of ${turns.length}` : status);
    say(
      this.#part("#story"),
      line && !made ? "Its moves are numbered. Next move makes them." : story,
    );
    this.#part(".link").setAttribute("href", this.#address.link(played));
    return { last: position.last ?? [], marked: marks.map(({ square }) => square) };
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.root, selector, HTMLElement);
  }
}
