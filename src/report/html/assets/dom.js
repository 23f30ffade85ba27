// Making elements. A child that is a string is always text, never markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} target
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children They are added to those that it has.
 */
export function update(target, attributes, ...children) {
  for (const [key, value] of Object.entries(attributes)) target.setAttribute(key, String(value));
  target.append(...children);
  return target;
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function shape(name, attributes = {}, ...children) {
  return update(
    document.createElementNS("http://www.w3.org/2000/svg", name),
    attributes,
    ...children,
  );
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function element(name, attributes = {}, ...children) {
  return update(document.createElement(name), attributes, ...children);
}

/**
 * A button that shows a path of 16 by 16 units.
 * @param {string} name
 * @param {string} keys The keys that do the same.
 * @param {string} path
 * @param {() => void} action
 */
export function iconButton(name, keys, path, action) {
  const icon = shape(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    shape("path", { d: path }),
  );
  const attributes = {
    type: "button",
    class: "icon-button",
    title: `${name} (${keys})`,
    "aria-label": name,
  };
  const button = element("button", attributes, icon);
  button.addEventListener("click", action);
  return button;
}

/**
 * A form that asks for a whole number, and empties itself once that is given.
 * @param {string} label
 * @param {string} verb The button's text.
 * @param {[number, number]} range
 * @param {(number: number) => void} action
 */
export function numberForm(label, verb, [min, max], action) {
  const input = element("input", { type: "number", min, max, required: "" });
  const form = element(
    "form",
    { class: "number" },
    element("label", {}, `${label} `, input),
    element("button", {}, verb),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action(input.valueAsNumber);
    form.reset();
  });
  return form;
}
