// Steps through a game and its review, on the replay page and in the browser app.
// Its styles are in `replay.css` and `board.css`.

import { Address } from "./address.js";
import { Board } from "./board.js";
import { element } from "./dom.js";
import { Player } from "./player.js";
import { ReviewPanel } from "./review.js";
import { enableSaving } from "./save.js";
import { Scores } from "./scores.js";
import { NOBODY } from "./squares.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./review.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./timeline.js").ReplayData} ReplayData */

export class Replay {
  #lifetime = new AbortController();
  #status = element("h2", { id: "status" });
  #story = element("p", { id: "story" });
  #verdict = element("p", { id: "verdict", hidden: "" });
  #link = element("a", {}, "Link to this move");
  #figure = element("figure", { id: "board" });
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
    const jump = (/** @type {number} */ played) => this.#player.go(played, true);
    this.#player = new Player(timeline, (played, isJump) => this.#move(played, isJump), signal);
    this.#address = new Address(prefix, (played) => this.#player.go(played, false), signal);
    this.#scores = new Scores(timeline, jump);
    this.#review = new ReviewPanel(timeline, (played) => {
      jump(played);
      // On a phone the review is below the board.
      this.#figure.firstElementChild?.scrollIntoView({ block: "nearest" });
    });
    const onSelect = (/** @type {number} */ square) => {
      const seat = this.#owners[square] ?? NOBODY;
      if (seat !== NOBODY && this.#scores.isCrowded) this.#scores.follow(seat);
    };
    this.#board = new Board(this.#figure, { onSelect, leavesArrows: true });
    const words = element(
      "div",
      { class: "words", "aria-live": "polite" },
      this.#status,
      this.#story,
      this.#verdict,
    );
    this.#figure.append(
      this.#player.root,
      words,
      this.#player.options,
      this.#caption(prefix === ""),
    );
    const side = element("div", { class: "side" }, this.#review.root, this.#scores.root);
    this.root = host.appendChild(
      element(
        "div",
        { class: "replay" },
        element("section", { class: "stage" }, this.#figure),
        side,
      ),
    );
    enableSaving(this.root);
    this.#player.go(this.#address.played, false);
  }

  /** The moves that are played in the position that is shown. */
  get played() {
    return this.#player.played;
  }

  /** Shows a review, or as much of it as there is. @param {ReviewedMove[]} moves */
  showReview(moves, isComplete = true) {
    this.#verdict.hidden = false;
    this.#review.update(moves, isComplete);
    this.#show(this.played);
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
    say(this.#status, next ? `Seat ${next[0] + 1} to move` : ending);
    say(this.#story, last ? (last[4] ?? `Seat ${last[0] + 1} played ${last[1]}.`) : "");
    say(this.#verdict, words);
    this.#verdict.classList.toggle("mistake", marks.length > 0);
    this.#link.href = this.#address.link(played);
    return { last: position.last ?? [], marked: marks.map(({ square }) => square) };
  }

  /** @param {boolean} hasLink Whether the address alone is enough to show this game to others. */
  #caption(hasLink) {
    const sentences = [
      "A crown marks a capital, a dark outline what the last move took, and a red tick on the slider an attack.",
      this.#timeline.game.end.terrain &&
        "Snow is white, forest green, desert yellow, and water blue and worth 0.",
      this.#scores.isCrowded && "Click an empire to follow it.",
    ];
    const keys =
      "Keys: ← and → a move, with Shift a round, [ and ] an attack, Space play, Home, End. On the board, + and − zoom, and W, A, S and D move about.";
    const save = element("a", { class: "save", download: "board.svg" }, "Save as SVG");
    return element(
      "figcaption",
      {},
      sentences.filter(Boolean).join(" "),
      element("span", { class: "keys" }, ` ${keys}`),
      " ",
      save,
      " ",
      hasLink ? this.#link : "",
    );
  }
}
