// Moves the layers of the drawn board: empires, capitals, face-down cards and the last move.

/** East, south, west and north, and the corner of its square at which each edge begins. */
const HEADINGS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];
/** The pixels across a square below which its number cannot be read. */
const LEGIBLE = 13;

function shape(name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

class Board {
  constructor(viewport, game) {
    Object.assign(this, { viewport, game, picture: viewport.querySelector("svg") });
    const layer = (name) => this.picture.querySelector(`.${name}`);
    this.squares = layer("squares");
    this.empires = [...layer("empires").children];
    this.capitals = [...layer("capitals").children];
    this.backs = layer("backs");
    this.faceDown = new Set(game.face_down);
    const [width, height] = game.pitch;
    this.marker = shape("rect", { width, height, rx: 6, fill: "none", stroke: "#1c2430", "stroke-width": 3 });
    layer("capitals").before(this.marker);
    const box = this.picture.viewBox.baseVal;
    viewport.style.setProperty("--aspect", box.width / box.height);
    this.hideSmallNumbers();
    addEventListener("resize", () => this.hideSmallNumbers());
  }

  /** Shows `owners`, with a mark on a square unless that is null. */
  show(owners, marked) {
    const lands = this.empires.map(() => []);
    const changed = new Set();
    owners.forEach((seat, square) => {
      lands[seat]?.push(square);
      const before = this.owners?.[square];
      if (seat !== before) changed.add(seat).add(before);
    });
    this.owners = owners;
    lands.forEach((land, seat) => {
      if (!changed.has(seat)) return;
      this.empires[seat].setAttribute("d", this.outline(land, (owner) => owner === seat, this.game.inset));
      this.capitals[seat].setAttribute("display", land.length ? "inline" : "none");
    });
    if (this.backs) this.turnUp();
    const { width, pitch } = this.game;
    this.marker.setAttribute("display", marked === null ? "none" : "inline");
    this.marker.setAttribute("x", (marked % width) * pitch[0]);
    this.marker.setAttribute("y", Math.floor(marked / width) * pitch[1]);
  }

  /** Leaves the backs only on squares that nobody owns. */
  turnUp() {
    const left = this.game.face_down.filter((square) => this.owners[square] === NOBODY);
    const isLeft = (owner, square) => owner === NOBODY && this.faceDown.has(square);
    this.backs.setAttribute("d", this.outline(left, isLeft, 0));
  }

  /** A path around `squares`, which are those for which `belongs(owner, square)` holds. */
  outline(squares, belongs, inset) {
    const { width, height, pitch } = this.game;
    const isInside = (x, y) =>
      x >= 0 && y >= 0 && x < width && y < height && belongs(this.owners[y * width + x], y * width + x);
    const key = (x, y, heading) => (y * (width + 1) + x) * 4 + heading;
    const edges = new Map();
    for (const square of squares) {
      const [x, y] = [square % width, Math.floor(square / width)];
      for (let heading = 0; heading < 4; heading++) {
        const [left, corner] = [HEADINGS[(heading + 3) % 4], CORNERS[heading]];
        if (isInside(x + left[0], y + left[1])) continue;
        const edge = [x + corner[0], y + corner[1], heading];
        edges.set(key(...edge), edge);
      }
    }
    let path = "";
    for (const [first, start] of edges) {
      let [x, y, heading] = start;
      const corners = [];
      do {
        [x, y] = [x + HEADINGS[heading][0], y + HEADINGS[heading][1]];
        // Turning right first keeps apart two squares that only touch at a corner.
        const next = (heading + [1, 0, 3].find((turn) => edges.has(key(x, y, (heading + turn) % 4)))) % 4;
        edges.delete(key(x, y, next));
        if (next !== heading) {
          const [a, b] = [HEADINGS[(heading + 1) % 4], HEADINGS[(next + 1) % 4]];
          corners.push(`${x * pitch[0] + (a[0] + b[0]) * inset} ${y * pitch[1] + (a[1] + b[1]) * inset}`);
        }
        heading = next;
      } while (key(x, y, heading) !== first);
      path += `M${corners.join(" ")}z`;
    }
    return path;
  }

  /** The seat that owns the square under the pointer. */
  ownerAt({ clientX, clientY }) {
    const { width, height, pitch } = this.game;
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.squares.getScreenCTM().inverse());
    const [x, y] = [Math.floor(point.x / pitch[0]), Math.floor(point.y / pitch[1])];
    return x >= 0 && y >= 0 && x < width && y < height ? this.owners[y * width + x] : NOBODY;
  }

  /** Magnifies the board about the middle of what is in view. */
  zoom(factor) {
    const view = this.viewport;
    const across = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const down = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    view.style.setProperty("--zoom", factor);
    view.scrollTo(across * view.scrollWidth - view.clientWidth / 2, down * view.scrollHeight - view.clientHeight / 2);
    this.hideSmallNumbers();
  }

  /** Numbers that are too small to read only grey the map, and slow it down. */
  hideSmallNumbers() {
    const scale = this.picture.clientWidth / this.picture.viewBox.baseVal.width;
    this.viewport.classList.toggle("distant", scale * this.game.pitch[0] < LEGIBLE);
  }
}
