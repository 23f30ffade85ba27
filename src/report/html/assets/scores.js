// The table of empires, and the charts of those that the reader follows.

import { Chart, lineStyle } from "./chart.js";
import { element, numberForm, shape } from "./dom.js";
/** @import { Pair } from "./squares.js" */
/** @import { Empire, Timeline } from "./timeline.js" */

/** The most seats that are all listed and plotted. */
const MAX_SEATS = 8;
/** Of more seats, so many are followed at first, and the table adds so many of the largest. */
const [FOLLOWED_AT_FIRST, LARGEST_LISTED] = [3, 4];

export class Scores {
  #body = element("tbody");
  /** @type {Map<number, HTMLTableRowElement>} */
  #rows = new Map();
  #played = 0;
  #timeline;
  #followed;
  #charts;

  /** @param {Timeline} timeline @param {(played: number) => void} go */
  constructor(timeline, go) {
    const { seats, strengths } = timeline.game;
    this.#timeline = timeline;
    this.isCrowded = seats.length > MAX_SEATS;
    const peaks = timeline.histories.map((history, seat) => ({
      seat,
      cells: history.reduce((most, { cells }) => Math.max(most, cells), 0),
    }));
    const followed = this.isCrowded
      ? peaks.sort((a, b) => b.cells - a.cells).slice(0, FOLLOWED_AT_FIRST)
      : peaks;
    this.#followed = new Set(followed.map(({ seat }) => seat));
    const totals = Object.keys(strengths).map(Number);
    /** @param {string} title @param {string} caption @param {(points: number) => number} figure */
    const chart = (title, caption, figure) => {
      const max = totals.reduce((most, points) => Math.max(most, figure(points)), 0);
      return {
        figure,
        chart: new Chart(timeline, { name: title.toLowerCase(), title, caption, max }, go),
      };
    };
    this.#charts = [
      chart("Points", "The empires that are ticked.", (points) => points),
      chart("Strength", "Growing can weaken an empire.", (points) => strengths[points]?.[1] ?? 0),
    ];
    const headings = ["Empire", "Cells", "Points", "Strength"].map((words) =>
      element("th", { scope: "col" }, words),
    );
    const table = element(
      "table",
      { id: "empires" },
      element("thead", {}, element("tr", {}, ...headings)),
      this.#body,
    );
    const form = numberForm("Follow seat", "Add", [1, seats.length], (number) =>
      this.follow(number - 1, true),
    );
    this.root = element(
      "section",
      {},
      table,
      this.isCrowded ? form : "",
      ...this.#charts.map(({ chart }) => chart.root),
    );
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
      empires = empires.filter(
        ({ seat, cells }) =>
          this.#followed.has(seat) ||
          parties.includes(seat) ||
          (cells && others++ < LARGEST_LISTED),
      );
    }
    const rows = empires.map((empire) => this.#row(empire));
    // Rows that stay in place keep the focus.
    const old = this.#body.rows;
    if (rows.length !== old.length || rows.some((row, place) => row !== old[place]))
      this.#body.replaceChildren(...rows);
    for (const { chart } of this.#charts) chart.show(played);
  }

  /** @param {Empire} empire */
  #row({ seat, since, points, cells }) {
    const { strengths, moves } = this.#timeline.game;
    const row = this.#rows.get(seat) ?? this.#newRow(seat);
    const figures = [cells || "out", points, strengths[points]?.[0]];
    row
      .querySelectorAll("td")
      .forEach((cell, column) => (cell.textContent = String(figures[column])));
    for (const box of row.querySelectorAll("input")) box.checked = this.#followed.has(seat);
    row.title = cells
      ? ""
      : `As it was when seat ${(moves[since - 1]?.[0] ?? 0) + 1} beat it, at move ${since}`;
    row.classList.toggle("out", !cells);
    row.classList.toggle("to-move", moves[this.#played]?.[0] === seat);
    return row;
  }

  /** @param {number} seat */
  #newRow(seat) {
    const { seats, agents } = this.#timeline.game;
    const side = seats[seat]?.side ?? seat;
    const box = element("input", { type: "checkbox", title: "Plot this empire" });
    box.addEventListener("change", () => this.follow(seat, box.checked));
    const line = shape("path", {
      d: "M0 6h24",
      "stroke-width": 4,
      ...lineStyle(this.#timeline, seat),
    });
    const partners = this.#timeline.seatsOf(side).filter((other) => other !== seat);
    const notes = [
      ...partners.map((partner) => `with seat ${partner + 1}`),
      agents[agents.length > 1 ? side : 0],
    ];
    const name = element(
      "span",
      {},
      `Seat ${seat + 1}`,
      element("small", {}, notes.filter(Boolean).join(", ")),
    );
    const label = element("label", {}, box, shape("svg", { width: 24, height: 12 }, line), name);
    const row = element(
      "tr",
      { "data-seat": seat + 1 },
      element("th", { scope: "row" }, label),
      element("td"),
      element("td"),
      element("td"),
    );
    this.#rows.set(seat, row);
    return row;
  }

  /** A line ends when its empire does. */
  #drawLines() {
    const timeline = this.#timeline;
    for (const { chart, figure } of this.#charts) {
      chart.draw(
        [...this.#followed].map((seat) => {
          const end = timeline.empire(seat, timeline.length);
          const history = [
            ...(timeline.histories[seat] ?? []),
            ...(end.cells ? [{ ...end, since: timeline.length }] : []),
          ];
          /** @type {Pair[]} */
          const points = history.map(({ since, points }) => [since, figure(points)]);
          return { name: String(seat + 1), style: lineStyle(timeline, seat), points };
        }),
      );
    }
  }
}
