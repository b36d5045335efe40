// The menus of puzzles. Choosing one that this tab has played goes back to that game.

/** @import { Source } from "../endpoints.d.ts" */
/** @import { Game } from "../store.js" */
import { go, resume } from "../address.js";
import { Query } from "../api.js";
import { find, optionGroup, part, redraw, showText } from "../dom.js";
import { puzzleOptions } from "../listing.js";
import { state } from "../store.js";
import { presentGame } from "./games.js";

const menu = find("puzzle", HTMLSelectElement);
const variantMenu = find("variant", HTMLSelectElement);
const variants = new Query("variants");

/**
 * A built-in puzzle's name, or else the text of a file.
 * @param {Source} source
 * @returns {string}
 */
function keyOf(source) {
  return "puzzle" in source ? source.puzzle : source.rules;
}

/**
 * A design is marked as one, since it may be an edited copy of a built-in puzzle.
 * @param {Game} game
 * @returns {string}
 */
export function titleOf({ source, name = "" }) {
  return "rules" in source ? `My design: ${name}` : name;
}

/**
 * @param {string} key
 * @returns {void}
 */
function choose(key) {
  const played = state.games.findLast((game) => keyOf(game.source) === key);
  if (played) resume(played);
  else go("play", { puzzle: key });
}

/**
 * The other forms of the present puzzle, such as Hanoi with more pegs.
 * @param {string} key
 * @returns {void}
 */
function drawVariants(key) {
  const [family = "", chosen] = key.split(":");
  const isBuiltIn = "puzzle" in presentGame().source;
  // The picture comes first.
  if (isBuiltIn && state.scene) variants.ask(family);
  const reply = isBuiltIn ? variants.current : null;
  const all = reply?.all ?? [];
  part("variant-field").hidden = all.length === 0;
  showText("variant-label", reply?.parameter ?? "");
  redraw("variant", [all, key], () => {
    const options = all.map(({ label, name }) => {
      const isChosen = name === key || label === chosen;
      return new Option(label, name, isChosen, isChosen);
    });
    variantMenu.replaceChildren(...options, ...(options.some((option) => option.defaultSelected) ? [] : [new Option(chosen, key, true, true)]));
  });
}

/** @returns {void} */
export function draw() {
  const key = keyOf(presentGame().source);
  const listed = new Set(state.puzzles.map((puzzle) => puzzle.name));
  // Of the games with one title, the latest stands for the rest.
  const unlisted = state.games.filter((game) => game.name && !listed.has(keyOf(game.source)));
  const own = [...new Map(unlisted.map((game) => [titleOf(game), keyOf(game.source)]))];
  redraw("puzzle", [key, own], () => {
    menu.replaceChildren(...puzzleOptions((puzzle) => puzzle.name), ...optionGroup("Played in this tab", own.map(([title, key]) => new Option(title, key))));
    menu.value = key;
  });
  drawVariants(key);
}

/** @returns {void} */
export function setUp() {
  for (const select of [menu, variantMenu]) select.addEventListener("change", () => choose(select.value));
}
