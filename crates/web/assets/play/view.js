// The Play view: its controls, its prompt and its keys.

/** @import { Choice, Scene } from "../endpoints.d.ts" */
import { go } from "../address.js";
import { draft } from "../design/drafts.js";
import { button, capitalised, find, part, redraw, sentence, showList, showStale, showText, showValue } from "../dom.js";
import { state, update } from "../store.js";
import * as actions from "./actions.js";
import * as board from "./board.js";
import * as drag from "./drag.js";
import { movesMade, presentGame } from "./games.js";
import * as menu from "./menu.js";
import * as readouts from "./readouts.js";

export { rest } from "./actions.js";

/** @type {(id: string) => HTMLInputElement} */
const input = (id) => find(id, HTMLInputElement);

/** @returns {{text: string, tone?: "wrong" | "solved"}} */
function prompt() {
  const { scene, remark, mode } = state;
  const { aim } = presentGame();
  if (remark) return { text: remark.text, tone: remark.isWrong ? "wrong" : undefined };
  if (!scene) return { text: "opening…" };
  if (mode === "setting") return { text: `touch each ${scene.piece} until the picture matches your puzzle` };
  if (scene.refusal) return { text: scene.refusal, tone: "wrong" };
  if (scene.held) return { text: `where should ${scene.piece} ${scene.held} go?` };
  const made = movesMade();
  const count = made > 0 ? ` ${made} ${made === 1 ? "move" : "moves"}` : "";
  if (actions.hasArrived()) return { text: (aim === "goal" ? "solved!" : "at the start!") + count, tone: "solved" };
  if (scene.moved) return { text: `move ${made}: ${scene.moved}` };
  return { text: `touch any ${scene.piece} to move it` };
}

/**
 * The prompt has named the move, or the piece that is held, so the button need not.
 * @param {Choice} choice
 * @returns {HTMLButtonElement}
 */
function buttonFor(choice) {
  const { scene, remark } = state;
  const [piece, ...others] = board.changedPieces(scene?.state ?? "", choice.state);
  const destination = piece && others.length === 0 && scene?.positions[board.positionIn(choice.state, piece)];
  const text = remark?.hint ? "make this move" : destination ? `to ${destination}` : choice.say;
  return Object.assign(button(capitalised(text), () => actions.choose(choice.state)), { title: capitalised(choice.say) });
}

/** The moves of one piece keep their order, and share a row. @type {(a: HTMLElement, b: HTMLElement) => number} */
const shortFirst = (a, b) => Number(a.title === a.textContent) - Number(b.title === b.textContent);

/** @returns {void} */
function drawPrompt() {
  const { text, tone } = prompt();
  showText("message", tone === "solved" ? capitalised(text) : sentence(text));
  part("message").className = tone ?? "";
  const choices = state.remark?.hint ? [state.remark.hint] : (state.scene?.choices ?? []);
  redraw("choices", [choices, state.remark?.hint], (row) => row.replaceChildren(...choices.map(buttonFor).sort(shortFirst)));
}

/** @returns {void} */
function drawControls() {
  const { source, aim, trail } = presentGame();
  menu.draw();
  part("outdated").hidden = !("rules" in source) || source.rules === draft();
  find("undo", HTMLButtonElement).disabled = trail.length < 2;
  showText("show", state.mode === "showing" ? "Stop" : "Show me");
  showValue("speed", String(state.speed));
  for (const radio of part("aim").querySelectorAll("input")) radio.checked = radio.value === aim;
  part("setup").ariaPressed = String(state.mode === "setting");
  part("setup-form").hidden = state.mode !== "setting";
}

/**
 * @param {Scene} scene
 * @returns {void}
 */
function drawPuzzle(scene) {
  showText("picture-note", scene.note ?? "");
  showText("size-label", capitalised(scene.plural));
  showValue("size", String(scene.state.length));
  // What has been typed stays until the pieces move, so that a mistake can be mended.
  redraw("typed", [scene.state, state.mode], () => (input("typed").value = scene.state));
  showText("title", menu.titleOf(presentGame()));
  showText("about", `${scene.about ?? ""}${scene.reconstruction ? " The rule is a reconstruction." : ""}`);
  showList("play-rules", scene.rules);
  const numbered = board.hasStacks() ? "the places from the left" : `the ${scene.plural}`;
  showText("keys", `Keys: 1 to 9 touch ${numbered}, → makes the best move, ← undoes, H gives a hint, and Esc lets go.`);
}

/** @returns {void} */
export function draw() {
  const { scene } = state;
  drawControls();
  drawPrompt();
  showStale("board", scene === null);
  if (scene) {
    actions.askGuide();
    board.draw(scene);
    drawPuzzle(scene);
  } else {
    actions.open();
  }
  readouts.draw();
}

/** @type {Record<string, () => unknown>} */
const KEYS = { ArrowRight: actions.forward, ArrowLeft: actions.undo, h: actions.hint, H: actions.hint };

/**
 * Whether the control that has the focus needs this key. A menu needs only the up and down arrows.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForControl({ target, key }) {
  if (!(target instanceof HTMLInputElement)) return false;
  if (target.type === "range" || target.type === "radio") return key.startsWith("Arrow");
  return target.type === "text" || key.toLowerCase() !== "h";
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onKey(event) {
  if (state.view !== "play" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return void actions.release();
  if (isForControl(event)) return;
  const act = /^[1-9]$/.test(event.key) ? () => actions.touch(board.numbered(Number(event.key))) : KEYS[event.key];
  if (!act) return;
  event.preventDefault();
  act();
}

/** @returns {void} */
export function setUp() {
  menu.setUp();
  // Enter hands the keys back to the game.
  input("size").addEventListener("keydown", (event) => event.key === "Enter" && input("size").blur());
  input("size").addEventListener("change", () => actions.startAgain(Math.max(0, Math.trunc(Number(input("size").value)))));
  input("speed").addEventListener("input", () => update({ speed: input("speed").valueAsNumber }));
  for (const radio of part("aim").querySelectorAll("input")) {
    radio.addEventListener("change", () => actions.aimAt(radio.value === "start" ? "start" : "goal"));
    // After a click, the arrow keys are for playing, not for changing the aim.
    radio.addEventListener("click", (event) => event.detail > 0 && radio.blur());
  }
  part("undo").addEventListener("click", actions.undo);
  part("hint").addEventListener("click", actions.hint);
  part("show").addEventListener("click", actions.toggleShowing);
  part("reset").addEventListener("click", () => actions.startAgain());
  part("setup").addEventListener("click", () => {
    const typed = input("typed").value;
    const hasTyped = state.mode === "setting" && typed.trim() !== "" && typed !== state.scene?.state;
    return hasTyped ? actions.setState(typed) : actions.toggleSetting();
  });
  part("setup-form").addEventListener("submit", (event) => {
    event.preventDefault();
    actions.setState(input("typed").value);
  });
  part("edit").addEventListener("click", () => {
    const { source } = presentGame();
    if (state.scene) go("design", { rules: "rules" in source ? source.rules : state.scene.file });
  });
  part("play-draft").addEventListener("click", () => go("play", { rules: draft() }));
  addEventListener("keydown", onKey);
  board.listen(actions.touch);
  drag.listen(actions.touch);
  readouts.setUp();
}
