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

/** @typedef {import("./review.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./timeline.js").ReplayData} ReplayData */

const REPLAY = html`<div class="replay">
  <section class="stage">
    <figure id="board">
      <div class="position"></div>
      <div class="player" role="group" aria-label="Replay"></div>
      <div class="words" aria-live="polite">
        <h2 id="status"></h2><p id="story"></p><p id="verdict" hidden></p>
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
  #address;

  /**
   * @param {HTMLElement} host
   * @param {ReplayData} game
   * @param {string} prefix What comes between `#` and `move=` in the address.
   */
  constructor(host, game, prefix = "") {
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
    this.#review = new ReviewPanel(side, timeline, (played) => {
      jump(played);
      // On a phone the review is below the board.
      this.#part(".position").scrollIntoView({ block: "nearest" });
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
      A crown marks a capital, a dark outline what the last move took, and a red tick on the slider an
      attack.${game.end.terrain && " Snow is white, forest green, desert yellow, and water blue and worth 0."}
      ${this.#scores.isCrowded && " Click an empire to follow it."}
      <span class="keys"> Keys: ← and → a move, with Shift a round, [ and ] an attack, Space play, Home,
        End. On the board, + and − zoom, and W, A, S and D move about.</span> <a class="save"
        download="board.svg">Save as SVG</a> <a class="link" ${prefix && "hidden"}>Link to this move</a>
    </figcaption>`,
    );
    enableSaving(this.root);
    this.#player.go(this.#address.played, false);
  }

  /** Shows a review, or as much of it as there is. @param {ReviewedMove[]} moves */
  showReview(moves, isComplete = true) {
    this.#part("#verdict").hidden = false;
    this.#review.update(moves, isComplete);
    this.#show(this.#player.played);
  }

  destroy() {
    this.#lifetime.abort();
    this.#board.destroy();
    this.root.remove();
  }

  /** @param {number} played @param {boolean} isJump */
  #move(played, isJump) {
    const { last, marked } = this.#show(played);
    if (!isJump) return this.#address.replace(played);
    this.#address.push(played);
    if (marked.length) this.#board.reveal(marked);
    else this.#board.include(last);
  }

  /** @param {number} played */
  #show(played) {
    const { moves, ending } = this.#timeline.game;
    const [position, { words, marks }] = [
      this.#timeline.position(played),
      this.#review.next(played),
    ];
    this.#owners = position.owners ?? [];
    this.#board.show(position, marks);
    this.#scores.show(played);
    this.#review.show(played);
    const [last, next] = [moves[played - 1], moves[played]];
    /** A screen reader repeats a text whenever it is set. @param {Element} target @param {string} text */
    const say = (target, text) => target.textContent === text || target.replaceChildren(text);
    say(this.#part("#status"), next ? `Seat ${next[0] + 1} to move` : ending);
    say(this.#part("#story"), last ? (last[4] ?? `Seat ${last[0] + 1} played ${last[1]}.`) : "");
    say(this.#part("#verdict"), words);
    this.#part("#verdict").classList.toggle("mistake", marks.length > 0);
    this.#part(".link").setAttribute("href", this.#address.link(played));
    return { last: position.last ?? [], marked: marks.map(({ square }) => square) };
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.root, selector, HTMLElement);
  }
}
