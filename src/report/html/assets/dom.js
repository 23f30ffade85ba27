// Markup from templates, in which every string stays text.

class Markup {
  constructor(/** @type {string} */ text) {
    this.text = text;
  }
}

/** @typedef {Markup | string | number | false | null | undefined} Piece The last three give nothing. */

/** @type {(piece: Piece | Piece[]) => string} */
function written(piece) {
  if (Array.isArray(piece)) return piece.map(written).join("");
  if (piece instanceof Markup) return piece.text;
  const text = piece === false ? "" : String(piece ?? "");
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * The tag of a template of HTML or SVG, whose attributes must be in double quotes. As in JSX, line
 * breaks between tags are dropped.
 * @type {(strings: TemplateStringsArray, ...pieces: (Piece | Piece[])[]) => Markup}
 */
export function html(strings, ...pieces) {
  const raw = strings.map((part) => part.replace(/(^|>)\n\s*(<|$)/g, "$1$2"));
  return new Markup(String.raw({ raw }, ...pieces.map(written)));
}

/** Replaces an element's children. @param {Element} target @param {Piece | Piece[]} markup */
export function fill(target, markup) {
  target.innerHTML = written(markup);
}

/** Adds one child, and returns it. @param {Element} target @param {Markup} markup */
export function append(target, markup) {
  target.insertAdjacentHTML("beforeend", markup.text);
  return /** @type {Element} */ (target.lastElementChild);
}

/** @type {<E extends Element>(root: Element, selector: string, type: new () => E) => E} */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`${selector} is missing`);
}

/** @param {Element} target @param {Record<string, string | number>} attributes */
export function update(target, attributes) {
  for (const [key, value] of Object.entries(attributes)) target.setAttribute(key, String(value));
}

/**
 * A button that does what a key does, and shows a path of 16 by 16 units.
 * @param {string} name @param {string} key @param {string} path
 */
export function iconButton(name, key, path) {
  return html`<button type="button" class="icon-button" value="${key}" aria-label="${name}"
    title="${name} (${key.replace("Arrow", "")})">
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}" /></svg>
  </button>`;
}

/**
 * Adds a form that asks for a whole number, and empties itself once that is given.
 * @param {Element} host @param {string} label @param {string} verb The button's text.
 * @param {[number, number]} range @param {(number: number) => void} action
 */
export function numberForm(host, label, verb, [min, max], action) {
  const form = append(
    host,
    html`<form class="number">
    <label>${label} <input type="number" min="${min}" max="${max}" required /></label>
    <button>${verb}</button>
  </form>`,
  );
  const input = find(form, "input", HTMLInputElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(input.valueAsNumber);
    input.value = "";
  });
}
