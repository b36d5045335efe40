// Small helpers for the page. Text from a puzzle goes in as text, never as markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function part(id) {
  return find(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * The rows of a list of facts. The library has escaped whatever it took from a file.
 * @param {import("./endpoints.d.ts").Fact[]} facts
 * @returns {HTMLElement[]}
 */
export function factRows(facts) {
  return facts.flatMap(({ label, html }) => [make("dt", label), Object.assign(make("dd"), { innerHTML: html })]);
}

/**
 * A group for a menu, or none if it would be empty.
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 * @returns {HTMLOptGroupElement[]}
 */
export function optionGroup(label, options) {
  return options.length > 0 ? [Object.assign(make("optgroup", ...options), { label })] : [];
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @returns {HTMLButtonElement}
 */
export function button(text, onclick) {
  return Object.assign(make("button", text), { type: "button", onclick });
}

/**
 * A few choices side by side, of which one is taken.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} names
 * @param {Value} chosen
 * @param {(value: Value) => void} onChoice
 * @returns {HTMLElement}
 */
export function toolChoice(label, names, chosen, onChoice) {
  const options = /** @type {Value[]} */ (Object.keys(names)).map((value) => {
    const radio = { type: "radio", name: label, checked: value === chosen, onchange: () => onChoice(value) };
    return make("label", Object.assign(make("input"), radio), names[value]);
  });
  return Object.assign(make("div", ...options), { className: "choice", role: "radiogroup", ariaLabel: label });
}

/** What each part was last drawn from. @type {Map<string, string>} */
const drawnFrom = new Map();

/**
 * Draws a part only if its data has changed, so that focus, selection and scrolling survive.
 * @param {string} id
 * @param {unknown} data
 * @param {(part: HTMLElement) => void} draw
 * @returns {void}
 */
export function redraw(id, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(id) === text) return;
  drawnFrom.set(id, text);
  draw(part(id));
}

/**
 * @param {string} id
 * @param {string} text
 * @returns {void}
 */
export function showText(id, text) {
  redraw(id, text, (part) => (part.textContent = text));
}

/**
 * @param {string} id
 * @param {string[]} items
 * @returns {void}
 */
export function showList(id, items) {
  redraw(id, items, (list) => list.replaceChildren(...items.map((item) => make("li", item))));
}

/**
 * Fills in a box, unless someone is typing in it.
 * @param {string} id
 * @param {string} value
 * @returns {void}
 */
export function showValue(id, value) {
  const box = find(id, HTMLInputElement);
  if (box !== document.activeElement) box.value = value;
}

/**
 * Dims a part whose contents are out of date.
 * @param {string} id
 * @param {boolean} isStale
 * @returns {void}
 */
export function showStale(id, isStale) {
  part(id).classList.toggle("stale", isStale);
  part(id).ariaBusy = String(isStale);
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A whole number of any length, with commas.
 * @param {string} number
 * @returns {string}
 */
export function grouped(number) {
  return BigInt(number).toLocaleString("en");
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * A clause as a sentence.
 * @param {string} clause
 * @returns {string}
 */
export function sentence(clause) {
  return capitalised(clause) + (/[.?!…]$/.test(clause) ? "" : ".");
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
