// The table of empires, and the lines of those that the reader follows.

/** Lines differ in their dashes as well as their colour. */
const DASHES = ["none", "7 3", "2 2", "9 3 2 3"];
/** The largest empires that the table lists besides those that are followed. */
const LARGEST = 4;

class Scores {
  constructor(timeline, table) {
    Object.assign(this, { timeline, game: timeline.game, body: table.tBodies[0], played: 0 });
    this.followed = new Set(this.game.followed);
    this.rows = new Map();
    const strength = (points) => this.game.strengths[points][1];
    this.charts = [(points) => points, strength].map((figure, index) => {
      const axes = this.game.charts[index];
      const lines = shape("g", { class: "lines", fill: "none", "stroke-width": 2, "stroke-linejoin": "round" });
      const cursor = shape("path", { d: `M0 ${axes.top}V${axes.origin[1]}`, stroke: "#1c2430" });
      document.querySelectorAll(".side figure > svg")[index].append(lines, cursor);
      return { figure, axes, lines, cursor };
    });
    this.drawLines();
  }

  follow(seat, isFollowed = !this.followed.has(seat)) {
    if (isFollowed) this.followed.add(seat);
    else this.followed.delete(seat);
    this.drawLines();
    this.show(this.played);
  }

  show(played) {
    this.played = played;
    let empires = this.game.seats.map((_, seat) => this.timeline.empire(seat, played));
    if (this.game.is_crowded) {
      let others = 0;
      empires.sort((a, b) => b.cells - a.cells);
      empires = empires.filter(({ seat, cells }) => this.followed.has(seat) || (cells && others++ < LARGEST));
    }
    const rows = empires.map((empire) => this.row(empire));
    // Rows that stay in place keep the focus.
    const old = this.body.rows;
    if (rows.length !== old.length || rows.some((row, place) => row !== old[place])) this.body.replaceChildren(...rows);
    for (const { axes, cursor } of this.charts) {
      cursor.setAttribute("transform", `translate(${axes.origin[0] + this.timeline.rounds(played) * axes.scale[0]})`);
    }
  }

  row({ seat, points, cells }) {
    if (!this.rows.has(seat)) this.rows.set(seat, this.newRow(seat));
    const row = this.rows.get(seat);
    const figures = cells ? [cells, points, this.game.strengths[points][0]] : ["out", "", ""];
    figures.forEach((figure, column) => (row.cells[column + 1].textContent = figure));
    row.querySelector("input").checked = this.followed.has(seat);
    row.classList.toggle("out", !cells);
    row.classList.toggle("to-move", this.game.moves[this.played]?.[0] === seat);
    return row;
  }

  newRow(seat) {
    const row = document.createElement("tr");
    const box = Object.assign(document.createElement("input"), { type: "checkbox", title: "Plot this empire" });
    box.addEventListener("change", () => this.follow(seat, box.checked));
    const sample = shape("svg", { width: 28, height: 12 });
    sample.append(shape("path", { d: "M0 6h28", "stroke-width": 4, ...this.stroke(seat) }));
    const label = document.createElement("label");
    label.append(box, sample, `Seat ${seat + 1}`);
    row.appendChild(Object.assign(document.createElement("th"), { scope: "row" })).append(label);
    for (let column = 0; column < 3; column++) row.insertCell();
    return row;
  }

  stroke(seat) {
    const { colours } = this.game;
    return { stroke: colours[seat % colours.length], "stroke-dasharray": DASHES[seat % DASHES.length] };
  }

  drawLines() {
    for (const chart of this.charts) {
      chart.lines.replaceChildren(...[...this.followed].map((seat) => this.line(chart, seat)));
    }
  }

  /** Steps from change to change. The line ends with the empire, at a dot with its seat's number. */
  line({ figure, axes: { origin, scale } }, seat) {
    const x = (played) => (origin[0] + this.timeline.rounds(played) * scale[0]).toFixed(1);
    const y = (points) => (origin[1] + figure(points) * scale[1]).toFixed(1);
    const history = this.timeline.histories[seat];
    const alive = history.filter(([, , cells]) => cells);
    const [endX, endY] = [x(history[alive.length]?.[0] ?? this.timeline.length), y(alive.at(-1)[1])];
    const steps = alive.map(([since, points], index) => (index ? `H${x(since)}V` : `M${x(0)} `) + y(points));
    const stroke = this.stroke(seat);
    const name = shape("text", {
      x: endX, y: endY - 6, "font-size": 14, "font-weight": "bold", "text-anchor": "end",
      fill: "#1c2430", stroke: "white", "stroke-width": 3, "paint-order": "stroke",
    });
    name.textContent = seat + 1;
    const line = shape("g");
    const dot = shape("circle", { cx: endX, cy: endY, r: 3.5, fill: stroke.stroke });
    line.append(shape("path", { d: `${steps.join("")}H${endX}`, ...stroke }), dot, name);
    return line;
  }
}
