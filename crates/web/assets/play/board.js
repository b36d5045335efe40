// The drawing of the puzzle: shows it, marks pieces on it, and reports touches.
//
// All that it knows of a puzzle is in the drawing: `data-piece` marks the shapes of a piece, and
// unseen `.touch` areas stand for a piece, a position or both.

/** @import { Scene, Touch } from "../endpoints.d.ts" */
import { part } from "../dom.js";
import { showingBeat, state } from "../store.js";
import { glide, glideOnSlider, poseOf } from "./glide.js";

export const board = part("board");
/** Below this scale a piece is too small to touch, so the board scrolls instead. */
const SMALLEST_SCALE = 0.42;
const LARGEST_SCALE = 1.2;

/** @type {Scene | null} */
let drawn = null;

/**
 * @param {Element} shape
 * @returns {Touch}
 */
export function touchOf(shape) {
  /** @type {(name: string) => number | null} */
  const number = (name) => (shape.hasAttribute(name) ? Number(shape.getAttribute(name)) : null);
  return { piece: number("data-piece"), position: number("data-position"), also: number("data-also") };
}

/**
 * @param {string} selector
 * @returns {SVGGraphicsElement[]}
 */
export function shapes(selector) {
  return [...board.querySelectorAll(selector)].filter((shape) => shape instanceof SVGGraphicsElement);
}

/**
 * @param {number} piece
 * @returns {SVGGraphicsElement[]}
 */
export function shapesOf(piece) {
  return shapes(`[data-piece="${piece}"]:not(.touch)`);
}

/** Whether the player touches positions, each of which stands for its top piece. @returns {boolean} */
export function hasStacks() {
  return board.querySelector(".touch:not([data-piece])") !== null;
}

/**
 * What a number key touches.
 * @param {number} number
 * @returns {Touch}
 */
export function numbered(number) {
  const places = shapes(".touch:not([data-piece])");
  const place = places[number - 1];
  if (place) return touchOf(place);
  return places.length > 0 ? { piece: null, position: state.scene?.positions.length ?? 0 } : { piece: number, position: null };
}

/**
 * @param {(touch: Touch) => void} onTouch
 * @returns {void}
 */
export function listen(onTouch) {
  /** @type {(event: Event) => void} */
  const report = (event) => {
    if (!(event.target instanceof Element) || !event.target.matches("[data-piece], [data-position]")) return;
    event.preventDefault();
    onTouch(touchOf(event.target));
  };
  board.addEventListener("click", report);
  board.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") report(event);
  });
}

/**
 * Puts in the picture, with its areas as buttons, and the focus where it was.
 * @param {Scene} scene
 * @returns {void}
 */
function replacePicture(scene) {
  const focus = shapes(".touch").findIndex((shape) => shape === document.activeElement);
  board.innerHTML = scene.svg;
  const picture = board.querySelector("svg");
  if (!picture) return;
  const { width, height } = picture.viewBox.baseVal;
  picture.style.minWidth = `${width * SMALLEST_SCALE}px`;
  picture.style.minHeight = `${height * SMALLEST_SCALE}px`;
  picture.style.maxHeight = `max(380px, min(${height}px, 66vh))`;
  picture.style.maxWidth = `min(100%, ${width * LARGEST_SCALE}px)`;
  picture.querySelector("title")?.remove();
  for (const [index, shape] of shapes(".touch").entries()) {
    const { piece, position, also } = touchOf(shape);
    const place = [position, also].flatMap((at) => scene.positions[at ?? -1] ?? []).join(" or ");
    const names = [piece && `${scene.piece} ${piece}`, place];
    Object.assign(shape, { tabIndex: 0, role: "button", ariaLabel: names.filter(Boolean).join(" to ") });
    if (index === focus) shape.focus({ preventScroll: true });
  }
}

/**
 * @param {string} before
 * @param {string} after
 * @returns {number[]}
 */
export function changedPieces(before, after) {
  return [...after].flatMap((digit, index) => (digit === before[index] ? [] : [after.length - index]));
}

/**
 * @param {string} digits
 * @param {number} piece
 * @returns {number}
 */
export function positionIn(digits, piece) {
  return Number.parseInt(digits.at(-piece) ?? "", 36);
}

/**
 * How far a maze puzzle's slider must go for the move to a scene, by the picture before that move.
 * @param {Scene} scene
 * @param {number[]} moved
 * @returns {number | null}
 */
function slideBefore(scene, [piece = 0, ...others]) {
  const area = board.querySelector(`.touch[data-piece="${piece}"][data-position="${positionIn(scene.state, piece)}"][data-slide]`);
  return area && others.length === 0 ? Number(area.getAttribute("data-slide")) : null;
}

/** Scrolls to piece 1, which moves most. @returns {void} */
function showFirstPiece() {
  const box = shapesOf(1)[0]?.getBoundingClientRect();
  if (box) board.scrollLeft += box.x + box.width / 2 - board.getBoundingClientRect().x - board.clientWidth / 2;
}

/**
 * @param {string} name
 * @param {number[]} pieces
 * @returns {void}
 */
function mark(name, pieces) {
  for (const shape of shapes(`.${name}`)) shape.classList.remove(name);
  for (const shape of pieces.flatMap(shapesOf)) shape.classList.add(name);
}

/**
 * @param {Scene} scene
 * @returns {void}
 */
export function draw(scene) {
  if (scene.svg !== drawn?.svg) {
    const isSamePuzzle = drawn?.file === scene.file && drawn.state.length === scene.state.length;
    const moved = drawn && isSamePuzzle ? changedPieces(drawn.state, scene.state) : [];
    const poses = moved.map((piece) => poseOf(shapesOf(piece)));
    const slide = slideBefore(scene, moved);
    replacePicture(scene);
    if (!isSamePuzzle) showFirstPiece();
    const beat = state.mode === "showing" ? showingBeat() : Infinity;
    const isLifted = hasStacks() && scene.moved !== null;
    moved.forEach((piece, index) => {
      const from = poses[index] ?? null;
      if (slide === null) glide(shapesOf(piece), from, { beat, isLifted });
      else glideOnSlider(shapesOf(piece), shapes("[data-slider]"), from, { beat, slide });
    });
  }
  drawn = scene;
  board.classList.toggle("setting", state.mode === "setting");
  mark("held", scene.held === null ? [] : [scene.held]);
  const hint = state.remark?.hint;
  mark("hinted", hint ? changedPieces(scene.state, hint.state) : []);
}
