// What a player can do.
//
// Each action builds on the last, so they run in order, and one that fails changes nothing. A move
// asks only the rules and is never slow; distances and hints come separately, from `guide`.

/** @import { Reply } from "../api.js" */
/** @import { Aim, PlayRequest, Scene, Touch } from "../endpoints.d.ts" */
/** @import { Game, Place, Remark } from "../store.js" */
import { call, Query } from "../api.js";
import { grouped, pause } from "../dom.js";
import { showingBeat, state, update } from "../store.js";
import { presentGame, withPresent } from "./games.js";

/** @typedef {Omit<PlayRequest, "source">} Fields */
/** @typedef {(trail: Place[], reached: string) => Place[]} Record How an action changes the trail. */

export const guide = new Query("guide");
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** The game whose first scene has been asked for. @type {number | null} */
let opening = null;
let runsOfShowMe = 0;

/** @returns {Promise<Reply<"guide"> | null>} */
export async function askGuide() {
  const { source, aim, trail } = presentGame();
  const place = trail.at(-1);
  if (!place || !state.scene) return null;
  const topic = JSON.stringify([source, place.state.length]);
  return guide.ask({ source, state: place.state, aim }, { topic });
}

/**
 * Runs a task after those before it, unless another game has been opened by then.
 * @template T
 * @param {(scene: Scene) => Promise<T>} task
 * @returns {Promise<T | undefined>}
 */
function inTurn(task) {
  const { id } = presentGame();
  const result = queue.then(() => (presentGame().id === id && state.scene ? task(state.scene) : undefined));
  queue = result.catch(reportError);
  return result;
}

/**
 * The same, for an action that ends setting up or Show me.
 * @param {(scene: Scene) => Promise<unknown>} task
 * @returns {Promise<unknown>}
 */
function asPlay(task) {
  update({ mode: "playing" });
  return inTurn(task);
}

/**
 * @param {string} text
 * @returns {false}
 */
function complain(text) {
  update({ remark: { text, isWrong: true } });
  return false;
}

/**
 * Asks for a scene, and shows it. Gives whether that succeeded.
 * @param {Fields} fields
 * @param {Record} record
 * @returns {Promise<boolean>}
 */
async function play(fields, record) {
  const { id, source } = presentGame();
  const scene = await call("play", { source, ...fields });
  const game = presentGame();
  if (game.id !== id) return false;
  if ("error" in scene) return complain(scene.error);
  update({ scene, remark: null, games: withPresent({ ...game, trail: record(game.trail, scene.state) }) });
  return true;
}

/** @type {Record} */
function asMove(trail, reached) {
  const last = trail.at(-1);
  if (!last || last.state === reached) return trail;
  return [...trail, { state: reached, movesMade: last.movesMade + 1 }];
}

/** Any other change begins the count again. @type {Record} */
function asJump(trail, reached) {
  const last = trail.at(-1);
  if (last?.state === reached && last.movesMade === 0) return trail;
  return [...trail, { state: reached, movesMade: 0 }];
}

/**
 * Shows the present game, or as much of it as a damaged link allows.
 * @returns {Promise<void>}
 */
export async function open() {
  const game = presentGame();
  if (opening === game.id) return;
  opening = game.id;
  guide.forget();

  const fresh = { ...game, pieces: null, move: undefined, trail: [] };
  /** @type {Game[]} */
  const attempts = [game, fresh, { ...fresh, source: { puzzle: state.puzzles[0]?.name ?? "" } }];
  /** @type {Remark | null} */
  let remark = null;
  for (const attempt of attempts) {
    const last = attempt.trail.at(-1);
    const fields = last ? { state: last.state } : { pieces: attempt.pieces };
    const scene = await call("play", { source: attempt.source, ...fields });
    if (opening !== game.id) return;
    if (!("error" in scene)) {
      const trail = [...attempt.trail.slice(0, -1), { movesMade: 0, ...last, state: scene.state }];
      opening = null;
      update({ scene, remark, games: withPresent({ ...attempt, name: scene.name, move: undefined, trail }) });
      if (attempt.move) seek(attempt.move);
      return;
    }
    const place = scene.line === null ? "" : `line ${scene.line}: `;
    remark ??= { text: `that game cannot be opened: ${place}${scene.error}`, isWrong: true };
    if (scene.kind === "transport") break;
  }
  update({ remark });
}

/** @returns {void} */
export function rest() {
  opening = null;
  guide.cancel();
}

/**
 * @param {Touch} touched
 * @returns {Promise<unknown>}
 */
export function touch(touched) {
  if (state.mode === "setting") return inTurn((scene) => play({ state: scene.state, action: { place: touched } }, asJump));
  return asPlay((scene) => play({ state: scene.state, held: scene.held, action: { touch: touched } }, asMove));
}

/**
 * Makes the move that leads to a neighbouring state.
 * @param {string} next
 * @returns {Promise<unknown>}
 */
export function choose(next) {
  return asPlay((scene) => play({ state: scene.state, action: { go: next } }, asMove));
}

/**
 * @param {Scene} scene
 * @returns {Promise<boolean>}
 */
async function putDown(scene) {
  return scene.held === null || play({ state: scene.state }, asMove);
}

/** Puts down any piece, and ends setting up or Show me. @returns {Promise<unknown>} */
export function release() {
  return asPlay(putDown);
}

/** @returns {Promise<unknown>} */
export function toggleSetting() {
  update({ mode: state.mode === "setting" ? "playing" : "setting", remark: null });
  return inTurn(putDown);
}

/** @returns {Promise<unknown>} */
export function undo() {
  if (state.mode === "showing") update({ mode: "playing" });
  return inTurn(async () => {
    const earlier = presentGame().trail.at(-2);
    return earlier && play({ state: earlier.state }, (trail) => trail.slice(0, -1));
  });
}

/**
 * Goes to the start, at this size or the present one. Undo comes back.
 * @param {number} [pieces]
 * @returns {Promise<unknown>}
 */
export function startAgain(pieces) {
  return asPlay((scene) => play({ pieces: pieces ?? scene.state.length }, asJump));
}

/**
 * Ends setting up with a typed state, unless that is not a state of this very puzzle.
 * @param {string} typed
 * @returns {Promise<unknown>}
 */
export function setState(typed) {
  return inTurn(async (scene) => (await play({ state: typed, pieces: scene.state.length }, asJump)) && update({ mode: "playing" }));
}

/**
 * @param {Aim} aim
 * @returns {void}
 */
export function aimAt(aim) {
  update({ mode: "playing", remark: null, games: withPresent({ ...presentGame(), aim }) });
}

/**
 * Goes to the state after some moves of the solution. One undo takes back a whole run of these.
 * @param {string} step
 * @returns {Promise<unknown>}
 */
export function seek(step) {
  return asPlay(async (scene) => {
    const { id, source } = presentGame();
    const found = await call("seek", { source, pieces: scene.state.length, step });
    if (presentGame().id !== id) return false;
    if ("error" in found) return complain(found.error);
    const place = { state: found.state, movesMade: 0, isSought: true };
    return play({ state: found.state }, (trail) => [...(trail.at(-1)?.isSought ? trail.slice(0, -1) : trail), place]);
  });
}

/**
 * The best move. If there is none, the player is told why.
 * @returns {Promise<import("../endpoints.d.ts").Choice | null>}
 */
async function bestMove() {
  const reply = await askGuide();
  if (!reply) return null;
  if ("error" in reply) return complain(reply.error) || null;
  if (!reply.next) update({ remark: { text: reply.way } });
  return reply.next;
}

/** @returns {Promise<unknown>} */
export function hint() {
  // A hint is for empty hands: the keys that it suggests would move a held piece instead.
  return asPlay(async (scene) => {
    const next = (await putDown(scene)) && (await bestMove());
    const way = guide.current;
    const bound = way?.distance && !way.is_exact ? ` (at most ${grouped(way.distance)} to go)` : "";
    if (next) update({ remark: { text: `hint: ${next.say}${bound}`, hint: next } });
  });
}

/**
 * @param {Scene} scene
 * @param {() => boolean} isWanted
 * @returns {Promise<boolean>}
 */
async function playBestMove(scene, isWanted) {
  const next = await bestMove();
  return next !== null && isWanted() && play({ state: scene.state, action: { go: next.state } }, asMove);
}

/** @returns {Promise<unknown>} */
export function forward() {
  return asPlay((scene) => playBestMove(scene, () => true));
}

/** Whether the game is at the end that it aims at. @returns {boolean} */
export function hasArrived() {
  return Boolean(presentGame().aim === "goal" ? state.scene?.at_goal : state.scene?.at_start);
}

/** Plays the best moves until it arrives, or the player does anything else. @returns {Promise<void>} */
export async function toggleShowing() {
  if (state.mode === "showing") return update({ mode: "playing" });
  const run = ++runsOfShowMe;
  const isWanted = () => state.mode === "showing" && run === runsOfShowMe;
  update({ mode: "showing" });
  while (isWanted()) {
    const beat = pause(showingBeat());
    const hasMoved = await inTurn((scene) => playBestMove(scene, isWanted));
    if (!hasMoved || hasArrived()) break;
    await beat;
  }
  if (isWanted()) update({ mode: "playing" });
}
