// The editors above the text: which one is chosen, and whether it can show the text.

import { part, redraw, toolChoice } from "../dom.js";
import { state, update } from "../store.js";
import { draft } from "./drafts.js";
import { latestForm } from "./form.js";
import * as mazes from "./mazes.js";
import * as pegs from "./pegs.js";
import { startAfresh } from "./textarea.js";
import * as ticks from "./ticks.js";

const EDITORS = { ticks, pegs, mazes };
const NAMES = { text: "Text", ticks: "Ticks", pegs: "Pegs", mazes: "Mazes" };

/**
 * Puts new contents in a part, with the focus and the scrolling where they were.
 * @param {HTMLElement} holder
 * @param {HTMLElement[]} contents
 * @returns {void}
 */
function refill(holder, contents) {
  const controls = () => [...holder.querySelectorAll("input, select, button")];
  const focus = controls().findIndex((control) => control === document.activeElement);
  const scrolled = [...holder.querySelectorAll(".scroll")].map((sheet) => sheet.scrollLeft);
  holder.replaceChildren(...contents);
  holder.querySelectorAll(".scroll").forEach((sheet, index) => (sheet.scrollLeft = scrolled[index] ?? 0));
  const focused = controls()[focus];
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** @returns {void} */
export function draw() {
  const { editor } = state;
  redraw("editors", editor, (holder) => refill(holder, [toolChoice("Edit by", NAMES, editor, (editor) => update({ editor }))]));
  const form = editor === "text" ? null : latestForm();
  redraw("form", [editor, form?.ticks, form?.mazes, state.pegTool, state.chosenPeg, state.mazeTool], (holder) =>
    refill(holder, (form && editor !== "text" && EDITORS[editor].fields(form)) || []),
  );
  const isShown = part("form").childElementCount > 0;
  part("form").inert = form?.rules !== draft();
  part("unshown").hidden = form === null || isShown;
  part("from-levels").hidden = editor !== "mazes";
  part("lay-out").hidden = editor !== "mazes";
  part("plate").hidden = editor !== "mazes" || form?.mazes?.is_chain !== false;
}

/** @returns {void} */
export function setUp() {
  mazes.setUp();
  part("new-for-editor").addEventListener("click", startAfresh);
}
