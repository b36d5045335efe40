// The text area, and the ways to put another text in it.

/** @import { Failure } from "../endpoints.d.ts" */
import { find, make, optionGroup, part, redraw } from "../dom.js";
import { puzzleOptions } from "../listing.js";
import { state, update } from "../store.js";
import { difference, draft, editDraft, replaceDraft, shelf } from "./drafts.js";
import { STARTERS } from "./starters.js";

const textarea = find("rules", HTMLTextAreaElement);
const menu = find("template", HTMLSelectElement);

/** The most that a request can carry. */
const MOST_FILE_BYTES = 128 * 1024;

/**
 * One element for each line, so that it can be numbered, with the place of a fault marked.
 * @param {string} text
 * @param {Failure | null} fault
 * @returns {HTMLElement[]}
 */
function marked(text, fault) {
  return text.split("\n").map((line, index) => {
    if (index + 1 !== fault?.line) return make("div", line);
    const characters = [...line];
    const column = (fault.column ?? 1) - 1;
    return make("div", make("mark", characters.slice(0, column).join(""), make("u", characters.slice(column).join("") || " ")));
  });
}

/**
 * Says what went wrong beside the text, until that changes.
 * @param {string} message
 * @returns {void}
 */
export function showMishap(message) {
  update({ mishap: { about: draft(), message } });
}

/**
 * Takes in a file as the program reads one: UTF-8, or UTF-16 with a byte-order mark.
 * @param {File} file
 * @returns {Promise<void>}
 */
async function openFile(file) {
  if (file.size > MOST_FILE_BYTES) return showMishap(`the file ${file.name} is too large for this page, which takes 128 KiB`);
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
    update(replaceDraft(new TextDecoder(encoding, { fatal: true }).decode(bytes)));
  } catch {
    showMishap(`the file ${file.name} cannot be read as text; save it as UTF-8`);
  }
}

/**
 * A label for a text that need not be a valid file.
 * @param {string} text
 * @param {number} index
 * @returns {string}
 */
function labelOf(text, index) {
  return `${index + 1}. ${/name"?\s*[=:]\s*["']([^"'\n]{1,60})/.exec(text)?.[1] ?? "Untitled"}`;
}

/**
 * @param {Failure | null} fault
 * @returns {void}
 */
export function draw(fault) {
  const text = draft();
  if (textarea.value !== text) textarea.value = text;
  textarea.ariaInvalid = String(fault !== null);
  redraw("mirror", [text, fault], (mirror) => mirror.replaceChildren(...marked(text, fault)));

  const earlier = shelf().filter((other) => other !== text);
  redraw("template", earlier, () =>
    menu.replaceChildren(
      new Option("Choose a puzzle…", ""),
      ...optionGroup("Your earlier texts", earlier.map((text, index) => new Option(labelOf(text, index), text))),
      ...puzzleOptions((puzzle) => puzzle.rules),
    ),
  );
  part("shelved").hidden = state.replaced === null;
}

/** Begins a design of the kind that the present editor shows. @returns {void} */
export function startAfresh() {
  update(replaceDraft(STARTERS[state.editor]));
}

/** @returns {void} */
export function setUp() {
  // A text that is pasted over another may differ from it very little, so the selection counts too.
  let selected = 0;
  textarea.addEventListener("beforeinput", () => (selected = textarea.selectionEnd - textarea.selectionStart));
  textarea.addEventListener("input", (event) => {
    // A script, such as an extension's, replaces the whole text.
    if (!event.isTrusted) selected = draft().length;
    update(editDraft(textarea.value, Math.max(selected, difference(draft(), textarea.value).removed)));
    selected = 0;
  });
  part("new").addEventListener("click", startAfresh);
  const chooser = find("file", HTMLInputElement);
  part("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    for (const file of chooser.files ?? []) await openFile(file);
    chooser.value = "";
  });
  part("start-from").addEventListener("submit", (event) => {
    event.preventDefault();
    update(replaceDraft(menu.value));
    menu.value = "";
  });
  part("restore").addEventListener("click", () => update(replaceDraft(state.replaced ?? draft())));
}
