// Design's "Find a rule": from a few lengths or a class to rules that can be opened in the editor.

/** @import { Fit } from "../endpoints.d.ts" */
import { Query } from "../api.js";
import { button, capitalised, factRows, find, make, part, redraw, sentence, showStale, showText } from "../dom.js";
import { state, update } from "../store.js";
import { replaceDraft } from "./drafts.js";

const search = new Query("find");
const fields = {
  positions: find("wish-positions", HTMLSelectElement),
  lengths: find("wish-lengths", HTMLInputElement),
  class: find("wish-class", HTMLSelectElement),
  twoSided: find("wish-two-sided", HTMLInputElement),
};

/**
 * @param {Fit} fit
 * @returns {HTMLLIElement}
 */
function itemFor({ summary, facts, rules, file }) {
  const open = button("Open", () => {
    update(replaceDraft(file));
    part("rules").scrollIntoView({ block: "nearest" });
  });
  open.ariaLabel = `Open ${summary}`;
  const list = Object.assign(make("dl", ...factRows(facts)), { className: "facts" });
  const words = Object.assign(make("p", rules.join(" ")), { className: "note" });
  return make("li", make("b", capitalised(summary)), open, list, words);
}

/** @returns {string} */
function status() {
  const { reply, isCurrent } = search;
  if (!state.wish) return "";
  if (!reply || !isCurrent) return "Searching…";
  return "error" in reply ? sentence(reply.error) : capitalised(reply.coverage);
}

/** @returns {void} */
export function draw() {
  const { wish } = state;
  if (wish) search.ask(wish);
  else search.cancel();
  redraw("wish", wish, () => {
    if (!wish) return;
    fields.positions.value = String(wish.positions ?? "");
    fields.lengths.value = wish.lengths;
    fields.class.value = wish.class ?? "";
    fields.twoSided.checked = wish.two_sided;
    find("finder", HTMLDetailsElement).open = true;
  });
  const fits = (wish && search.latest?.fits) ?? [];
  redraw("fits", fits, (list) => list.replaceChildren(...fits.map(itemFor)));
  showStale("fits", wish !== null && !search.isCurrent);
  showText("find-status", status());
  part("stop-finding").hidden = wish === null || search.isCurrent;
}

/** @returns {void} */
export function rest() {
  search.cancel();
}

/** @returns {void} */
export function setUp() {
  part("wish").addEventListener("submit", (event) => {
    event.preventDefault();
    const wish = {
      positions: Number(fields.positions.value) || null,
      two_sided: fields.twoSided.checked,
      lengths: fields.lengths.value,
      class: fields.class.value || null,
    };
    // This forgets a failure, so that the same wish is tried again.
    search.cancel();
    update({ wish });
  });
  part("stop-finding").addEventListener("click", () => update({ wish: null }));
}
