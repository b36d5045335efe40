// The Design view: analyses a puzzle file as it is typed.

/** @import { Analysis, Failure, FileRequest } from "../endpoints.d.ts" */
import { go } from "../address.js";
import { Query } from "../api.js";
import { capitalised, download, factRows, find, part, redraw, sentence, showList, showStale, showText } from "../dom.js";
import { state, update } from "../store.js";
import { draft } from "./drafts.js";
import * as editors from "./editors.js";
import * as finder from "./find.js";
import { withFile } from "./form.js";
import * as textarea from "./textarea.js";

/** A pause in typing this long starts an analysis. */
const TYPING_PAUSE_MS = 200;
const EMPTY = "The editor is empty. Press New, open a file, start from a puzzle, or type one.";

const analysis = new Query("design");

/**
 * @param {Analysis} results
 * @returns {void}
 */
function drawResults({ summary, caveat, facts, rules, graph, caption }) {
  showText("summary", capitalised(summary));
  showText("caveat", caveat === null ? "" : sentence(caveat));
  redraw("facts", facts, (list) => list.replaceChildren(...factRows(facts)));
  redraw("graph", graph, (figure) => (figure.innerHTML = graph ?? ""));
  showList("design-rules", rules);
  showText("caption", capitalised(caption));
}

/**
 * @param {Failure} fault
 * @returns {string}
 */
function faultInWords({ error, line }) {
  return line === null ? capitalised(error) : `Line ${line}: ${error}`;
}

/** @returns {void} */
export function draw() {
  // From here on the text is this tab's own, whatever other tabs put on the shelf.
  if (state.draft === null) return update({ draft: draft() });
  analysis.ask({ rules: draft() }, { delay: analysis.reply ? TYPING_PAUSE_MS : 0 });
  const { reply, isCurrent } = analysis;
  const isEmpty = draft().trim() === "";
  const fault = isCurrent && !isEmpty && reply && "error" in reply ? reply : null;
  const mishap = state.mishap?.about === draft() ? sentence(state.mishap.message) : "";
  const results = analysis.current;

  textarea.draw(fault);
  editors.draw();
  finder.draw();
  showText("fault", mishap || (fault ? faultInWords(fault) : ""));
  showText("progress", isEmpty ? EMPTY : isCurrent ? capitalised(results?.summary ?? "") : "Analysing…");
  find("try", HTMLButtonElement).disabled = isEmpty || fault?.kind === "input";
  for (const id of ["analysis", "design-rules"]) showStale(id, results === null);
  find("save-paper", HTMLButtonElement).disabled = results === null;
  find("save-certificate", HTMLButtonElement).disabled = !results?.has_certificate;
  if (results) drawResults(results);
}

/** @returns {void} */
export function rest() {
  analysis.cancel();
  finder.rest();
}

/**
 * A name for a file that is made from the design.
 * @param {string} ending
 * @returns {string}
 */
function fileName(ending) {
  return (analysis.current?.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") ?? "puzzle") + ending;
}

/**
 * @param {FileRequest} request
 * @param {string} ending
 * @returns {void}
 */
function downloadMade(request, ending) {
  const name = fileName(ending);
  withFile(request, (text) => download(name, text));
}

/** @returns {void} */
export function setUp() {
  textarea.setUp();
  editors.setUp();
  finder.setUp();
  part("try").addEventListener("click", () => {
    const pieces = analysis.current?.pieces;
    go("play", { rules: draft(), ...(pieces && { pieces: String(pieces) }) });
  });
  part("download").addEventListener("click", () => download(fileName(draft().trimStart().startsWith("{") ? ".json" : ".toml"), draft()));
  part("save-paper").addEventListener("click", () => downloadMade({ paper: { rules: draft() } }, ".tex"));
  part("save-certificate").addEventListener("click", () => downloadMade({ certificate: { rules: draft() } }, "-proof.json"));
  part("plate").addEventListener("submit", (event) => {
    event.preventDefault();
    /** @type {(id: string) => number} */
    const size = (id) => find(id, HTMLInputElement).valueAsNumber;
    downloadMade({ plate: { source: { rules: draft() }, pitch: size("pitch"), kerf: size("kerf") } }, "-plate.svg");
  });
}
