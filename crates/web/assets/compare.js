// The Compare view: the report, for the puzzles that are ticked.

import { MY_DESIGN } from "./address.js";
import { Query } from "./api.js";
import { draft } from "./design/drafts.js";
import { download, find, make, part, redraw, sentence, showStale, showText } from "./dom.js";
import { groups } from "./listing.js";
import { state, update } from "./store.js";

const report = new Query("compare");
/** What is to be done with the report as soon as it matches the ticks. @type {Set<(html: string) => void>} */
const waiting = new Set();

/** @returns {HTMLInputElement[]} */
function boxes() {
  return [...part("ticks").querySelectorAll("input")];
}

/** @returns {string[]} */
function ticked() {
  return state.ticked ?? state.puzzles.filter((puzzle) => puzzle.is_family).map((puzzle) => puzzle.name);
}

/** Asks for the report on what is ticked now. @returns {void} */
function ask() {
  const sources = ticked().map((name) => (name === MY_DESIGN ? { rules: draft() } : { puzzle: name }));
  report.ask(sources, { topic: "the classes of the built-in puzzles" });
}

/** @type {(html: string) => void} */
const saveReport = (html) => download("puzzles-compared.html", html);
const printReport = () => print();

/** @returns {string} */
function status() {
  const { reply, isCurrent } = report;
  if (ticked().length === 0) return "Tick a puzzle or two.";
  if (!reply || !isCurrent) return waiting.size > 0 ? "Comparing… The report follows as soon as it is ready." : "Comparing…";
  return ("error" in reply ? [reply.error] : reply.left_out).map(sentence).join(" ");
}

/** @returns {void} */
export function draw() {
  ask();
  for (const box of boxes()) box.checked = ticked().includes(box.value);
  showText("compare-status", status());
  showStale("report", !report.isCurrent);

  const html = report.latest?.html ?? null;
  for (const id of ["save-report", "print-report"]) {
    find(id, HTMLButtonElement).disabled = ticked().length === 0 || (report.isCurrent && html === null);
  }
  redraw("report", html, (sheet) => {
    const page = new DOMParser().parseFromString(html ?? "", "text/html");
    sheet.replaceChildren(...page.querySelectorAll("main > *"));
  });
  if (!report.isCurrent) return;
  const uses = [...waiting];
  waiting.clear();
  if (html !== null) uses.forEach((use) => use(html));
}

/** @returns {void} */
export function rest() {
  // A download goes on while another view is shown.
  waiting.delete(printReport);
  const html = report.current?.html ?? null;
  if (report.isCurrent && waiting.delete(saveReport) && html !== null) saveReport(html);
  if (waiting.size === 0) report.cancel();
}

/** @returns {void} */
export function setUp() {
  /** @type {(puzzle: {name: string, title: string}) => HTMLElement} */
  const tickFor = ({ name, title }) => {
    const box = Object.assign(make("input"), { type: "checkbox", value: name });
    return Object.assign(make("label", box, title), { className: "inline" });
  };
  const own = /** @type {const} */ (["Yours", [{ name: MY_DESIGN, title: "My design" }]]);
  for (const [heading, puzzles] of [...groups(), own]) {
    part("ticks").append(make("fieldset", make("legend", heading), ...puzzles.map(tickFor)));
  }
  /** @type {(chosen: HTMLInputElement[]) => void} */
  const tick = (chosen) => update({ ticked: chosen.map((box) => box.value) });
  part("ticks").addEventListener("change", () => tick(boxes().filter((box) => box.checked)));
  part("tick-all").addEventListener("click", () => tick(boxes()));
  part("tick-none").addEventListener("click", () => tick([]));

  part("save-report").addEventListener("click", () => (waiting.add(saveReport), update({})));
  part("print-report").addEventListener("click", () => (waiting.add(printReport), update({})));
}
