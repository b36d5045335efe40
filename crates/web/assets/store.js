// The page's state: all of it, in one place.
//
// Controls only call `update`, and views only draw what they find here. The address and the
// browser's storage are copies, written from here; a link is read once, when it is opened.

/** @import { Aim, Choice, FindRequest, Listing, Scene, Source } from "./endpoints.d.ts" */
import { load, save } from "./storage.js";

/** @typedef {"play" | "design" | "compare"} View */
/** @typedef {"text" | "ticks" | "pegs" | "mazes"} Editor */

/**
 * @typedef {object} Place A state that a game has been in.
 * @property {string} state
 * @property {number} movesMade
 * @property {boolean} [isSought] Whether it was chosen on the timeline.
 */

/**
 * @typedef {object} Game
 * @property {number} id
 * @property {Source} source
 * @property {string} [name] The puzzle's name, once it has been opened.
 * @property {string} [move] The move of the solution to begin at, if the trail is empty.
 * @property {number | null} pieces The size to begin with, if the trail is empty.
 * @property {Aim} aim
 * @property {Place[]} trail The last is the present, and undo goes back along the rest.
 */

/**
 * @typedef {object} Remark What Play says in place of its usual prompt, until the next action.
 * @property {string} text
 * @property {boolean} [isWrong]
 * @property {Choice} [hint]
 */

/** What outlives a reload. Each tab has its own. */
const kept = {
  /** Marks the history entries that this tab wrote. */
  tab: Math.random(),
  /** The text in Design; null until this tab has shown or changed it. */
  draft: /** @type {string | null} */ (null),
  /** Whether the draft is on the shelf only until the next edit takes its place. */
  isDraftPassing: false,
  /** The editor that is shown above the text. */
  editor: /** @type {Editor} */ ("text"),
  /** What "Find a rule" was last asked for. */
  wish: /** @type {FindRequest | null} */ (null),
  /** The names that are ticked in Compare; null for the usual ones. */
  ticked: /** @type {string[] | null} */ (null),
  /** The games that Back can return to. The last is the present one. */
  games: /** @type {Game[]} */ ([]),
  /** Show me makes 2^speed moves a second. */
  speed: 1,
};

const passing = {
  view: /** @type {View} */ ("play"),
  puzzles: /** @type {Listing[]} */ ([]),
  /** The present game as the library describes it; null until it has. */
  scene: /** @type {Scene | null} */ (null),
  mode: /** @type {"playing" | "setting" | "showing"} */ ("playing"),
  remark: /** @type {Remark | null} */ (null),
  /** The text that the draft took the place of, for a quick way back. */
  replaced: /** @type {string | null} */ (null),
  /** In the editor of pegs: what joins two, and the first of them, once it is touched. */
  pegTool: /** @type {"line" | "arrow"} */ ("line"),
  chosenPeg: /** @type {number | null} */ (null),
  /** What a click on a maze sets. */
  mazeTool: /** @type {"walls" | "start" | "goal"} */ ("walls"),
  /** Why Design could not open a file or make a download, until the text changes. */
  mishap: /** @type {{about: string, message: string} | null} */ (null),
};

/** @typedef {typeof kept & typeof passing} State */

/** @type {Readonly<State>} */
export const state = { ...kept, ...passing };
/** @type {(() => void)[]} */
const listeners = [];

/**
 * Changes the state, saves what is kept, and draws the page.
 * @param {Partial<State>} changes
 * @returns {void}
 */
export function update(changes) {
  Object.assign(state, changes);
  for (const [key, value] of Object.entries(changes)) {
    if (key in kept) save("sessionStorage", key, value);
  }
  for (const listener of listeners) listener();
}

/**
 * @param {() => void} listener Called after each update.
 * @returns {void}
 */
export function subscribe(listener) {
  listeners.push(listener);
}

/** The milliseconds from one move of Show me to the next. @returns {number} */
export function showingBeat() {
  return 1000 / 2 ** state.speed;
}

/** Whether this tab has had the page open before. */
export const isResumed = load("sessionStorage", "tab", null) !== null;
update(Object.fromEntries(Object.entries(kept).map(([key, value]) => [key, load("sessionStorage", key, value)])));
