// The table of empires, and the charts of those that the reader follows.

import { Chart, lineStyle } from "./chart.js";
import { append, fill, find, html, numberForm } from "./dom.js";
/** @import { Pair } from "./squares.js" */
/** @import { Empire, Timeline } from "./timeline.js" */

/** The most seats that are all listed and plotted. */
const MAX_SEATS = 8;
/** Of more seats, so many are followed at first, and the table adds so many of the largest. */
const [FOLLOWED_AT_FIRST, LARGEST_LISTED] = [3, 4];

export class Scores {
  /** @type {Map<number, Element>} By seat. */
  #rows = new Map();
  #played = 0;
  #timeline;
  #followed;
  #body;
  #charts;

  /** @param {Element} host @param {Timeline} timeline @param {(played: number) => void} go */
  constructor(host, timeline, go) {
    const { seats, people, strengths } = timeline.game;
    this.#timeline = timeline;
    this.isCrowded = seats.length > MAX_SEATS;
    const peaks = timeline.histories.map((all) =>
      all.reduce((most, { cells }) => Math.max(most, cells), 0),
    );
    const largest = [...seats.keys()].sort((a, b) => (peaks[b] ?? 0) - (peaks[a] ?? 0));
    const first = [...new Set([...people, ...largest])].slice(0, FOLLOWED_AT_FIRST);
    this.#followed = new Set(this.isCrowded ? first : seats.keys());

    const headings = ["Empire", "Cells", "Points", "Strength"].map(
      (words) => html`<th scope="col">${words}</th>`,
    );
    const root = append(
      host,
      html`<section>
      <table id="empires"><thead><tr>${headings}</tr></thead><tbody></tbody></table>
    </section>`,
    );
    this.#body = find(root, "tbody", Element);
    if (this.isCrowded)
      numberForm(root, "Follow seat", "Add", [1, seats.length], (number) =>
        this.follow(number - 1, true),
      );
    /** @param {string} title @param {string} caption @param {(points: number) => number} figure */
    const chart = (title, caption, figure) => {
      const max = Object.keys(strengths).reduce(
        (most, points) => Math.max(most, figure(Number(points))),
        0,
      );
      return {
        figure,
        chart: new Chart(root, timeline, { name: title.toLowerCase(), title, caption, max }, go),
      };
    };
    this.#charts = [
      chart("Points", "The empires that are ticked.", (points) => points),
      chart("Strength", "Growing can weaken an empire.", (points) => strengths[points]?.[1] ?? 0),
    ];
    this.#drawLines();
  }

  /** @param {number} seat */
  follow(seat, isFollowed = !this.#followed.has(seat)) {
    if (isFollowed) this.#followed.add(seat);
    else this.#followed.delete(seat);
    this.#drawLines();
    this.show(this.#played);
  }

  /** @param {number} played */
  show(played) {
    this.#played = played;
    const { seats, moves } = this.#timeline.game;
    let empires = seats.map((_, seat) => this.#timeline.empire(seat, played));
    if (this.isCrowded) {
      const [, , , changes = []] = moves[played - 1] ?? [];
      const parties = changes.length > 1 ? changes.map(([seat]) => seat) : [];
      let others = 0;
      empires.sort((a, b) => b.cells - a.cells);
      const isAsked = (/** @type {number} */ seat) =>
        this.#followed.has(seat) || parties.includes(seat);
      empires = empires.filter(
        ({ seat, cells }) => isAsked(seat) || (cells && others++ < LARGEST_LISTED),
      );
    }
    const rows = empires.map((empire) => this.#row(empire));
    // Rows that stay in place keep the focus.
    const old = this.#body.children;
    if (rows.length !== old.length || rows.some((row, place) => row !== old[place]))
      this.#body.replaceChildren(...rows);
    for (const { chart } of this.#charts) chart.show(played);
  }

  /** @param {Empire} empire */
  #row({ seat, since, points, cells }) {
    const { strengths, moves } = this.#timeline.game;
    const row = this.#rows.get(seat) ?? this.#newRow(seat);
    const figures = [cells || "out", points, strengths[points]?.[0]];
    row.querySelectorAll("td").forEach((cell, column) => fill(cell, figures[column]));
    find(row, "input", HTMLInputElement).checked = this.#followed.has(seat);
    const winner = (moves[since - 1]?.[0] ?? 0) + 1;
    row.setAttribute(
      "title",
      cells ? "" : `As it was when seat ${winner} beat it, at move ${since}`,
    );
    row.classList.toggle("out", !cells);
    row.classList.toggle("to-move", moves[this.#played]?.[0] === seat);
    return row;
  }

  /** @param {number} seat */
  #newRow(seat) {
    const { seats, agents } = this.#timeline.game;
    const side = seats[seat]?.side ?? seat;
    const partners = this.#timeline.seatsOf(side).filter((other) => other !== seat);
    const notes = [
      ...partners.map((other) => `with seat ${other + 1}`),
      agents[seat % agents.length],
    ];
    const row = append(
      this.#body,
      html`<tr data-seat="${seat + 1}">
      <th scope="row"><label>
        <input type="checkbox" title="Plot this empire" />
        <svg width="24" height="12">
          <path d="M0 6h24" stroke-width="4" ${lineStyle(this.#timeline, seat)} />
        </svg>
        <span>${this.#timeline.nameOf(seat)}<small>${notes.filter(Boolean).join(", ")}</small></span>
      </label></th>
      <td></td><td></td><td></td>
    </tr>`,
    );
    row.addEventListener("change", () => this.follow(seat));
    this.#rows.set(seat, row);
    return row;
  }

  /** A line ends when its empire does. */
  #drawLines() {
    const { histories, length } = this.#timeline;
    for (const { chart, figure } of this.#charts) {
      const line = (/** @type {number} */ seat) => {
        const end = this.#timeline.empire(seat, length);
        const history = [
          ...(histories[seat] ?? []),
          ...(end.cells ? [{ ...end, since: length }] : []),
        ];
        /** @type {Pair[]} */
        const points = history.map(({ since, points }) => [since, figure(points)]);
        return { name: String(seat + 1), seat, points };
      };
      chart.draw([...this.#followed].map(line));
    }
  }
}
