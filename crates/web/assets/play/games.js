// The games in the store. These functions only make new values; none changes the store.

/** @import { Source } from "../endpoints.d.ts" */
/** @import { Game } from "../store.js" */
import { state } from "../store.js";

/** With these limits, the longest games of the most pieces still fit in a tab's storage. */
const MOST_GAMES = 64;
const MOST_UNDONE = 2000;
/** All but this many of the latest games keep only their last few changes. */
const WHOLE_GAMES = 6;
const MOST_UNDONE_LATER = 20;

/**
 * @param {Source} source
 * @param {number | null} pieces
 * @returns {Game}
 */
export function newGame(source, pieces) {
  return { id: Math.random(), source, pieces, aim: "goal", trail: [] };
}

/**
 * @param {number | undefined} id
 * @returns {Game | undefined}
 */
export function findGame(id) {
  return state.games.find((game) => game.id === id);
}

/** There is one whenever Play is shown. @returns {Game} */
export function presentGame() {
  const game = state.games.at(-1);
  if (!game) throw new Error("no game is open");
  return game;
}

/** The count in the present game. @returns {number} */
export function movesMade() {
  return presentGame().trail.at(-1)?.movesMade ?? 0;
}

/**
 * The games, with this one as the present.
 * @param {Game} game
 * @returns {Game[]}
 */
export function withPresent(game) {
  const others = state.games.filter((other) => other.id !== game.id);
  return [...others, game].slice(-MOST_GAMES).map((kept, index, all) => {
    const undone = all.length - index <= WHOLE_GAMES ? MOST_UNDONE : MOST_UNDONE_LATER;
    return { ...kept, trail: kept.trail.slice(-undone - 1) };
  });
}
