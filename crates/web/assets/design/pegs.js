// The editor of pegs: a line lets a top disc go either way between two pegs, and an arrow one way.

/** @import { Edit, Form, TickedMove, Ticks } from "../endpoints.d.ts" */
import { button, make, toolChoice } from "../dom.js";
import { state, update } from "../store.js";
import { endFields } from "./fields.js";
import { editRule, patternOf, tableEdits, upTo, written } from "./rule.js";

/** @typedef {(from: number, to: number) => boolean} Joins Whether a disc may go from one peg to another. */

/** The pegs stand on a circle of this radius, in a square whose side is 100. */
const RADIUS = 39;

/**
 * Whether a move is allowed just when no smaller disc is on either peg.
 * @param {TickedMove} move
 * @param {number} pegs
 * @returns {boolean}
 */
function isOfTopDisc({ from, to, lower, higher, cost, say }, pegs) {
  const spare = upTo(pegs).filter((peg) => peg !== from && peg !== to);
  const usual = patternOf({ neighbour: spare, others: spare, may_be_empty: true }, "lower", pegs);
  return patternOf(lower, "lower", pegs) === usual && patternOf(higher, "higher", pegs) === null && cost === 1 && say === null;
}

/**
 * @param {Ticks} rule
 * @returns {Joins}
 */
function joinsOf({ moves }) {
  return (from, to) => moves.some((move) => (move.from === from && move.to === to) || (move.is_two_way && move.from === to && move.to === from));
}

/**
 * @param {number} pegs
 * @param {Joins} joins
 * @returns {{edges: [number, number][], arcs: [number, number][]}}
 */
function linesOf(pegs, joins) {
  const pairs = upTo(pegs).flatMap((from) => upTo(pegs).map((to) => /** @type {[number, number]} */ ([from, to])));
  const joined = pairs.filter(([from, to]) => joins(from, to));
  return { edges: joined.filter(([from, to]) => from < to && joins(to, from)), arcs: joined.filter(([from, to]) => !joins(to, from)) };
}

/**
 * @param {Ticks} rule
 * @param {Joins} joins
 * @returns {Edit[]}
 */
function editsFor(rule, joins) {
  const { edges, arcs } = linesOf(rule.positions.length, joins);
  /** @type {(pairs: number[][]) => unknown} */
  const listed = (pairs) => (pairs.length > 0 ? pairs.map((pair) => pair.map((peg) => written(rule, peg))) : null);
  const table = { edges: listed(edges), arcs: listed(arcs), lower: "[^{from}{to}]*" };
  return tableEdits(edges.length + arcs.length > 0 ? [table] : [], rule.tables);
}

/**
 * Draws a line or an arrow from one peg to another, or takes it away if it is there.
 * @param {number} start
 * @param {number} end
 * @param {boolean} isTwoWay
 * @returns {void}
 */
function toggle(start, end, isTwoWay) {
  update({ chosenPeg: null });
  editRule((rule) => {
    const joins = joinsOf(rule);
    const isThere = joins(start, end) && joins(end, start) === isTwoWay;
    return editsFor(rule, (from, to) => {
      if (from === start && to === end) return !isThere;
      return from === end && to === start ? !isThere && isTwoWay : joins(from, to);
    });
  });
}

/**
 * @param {number} peg
 * @param {number} pegs
 * @returns {{x: number, y: number}}
 */
function placeOf(peg, pegs) {
  const angle = (2 * Math.PI * (peg + 0.5)) / pegs;
  return { x: 50 - RADIUS * Math.sin(angle), y: 50 + RADIUS * Math.cos(angle) };
}

/**
 * @param {Ticks} rule
 * @returns {HTMLElement}
 */
function linePicture(rule) {
  const pegs = rule.positions.length;
  /** @type {(pair: [number, number], isTwoWay: boolean) => string} */
  const line = ([from, to], isTwoWay) => {
    const [a, b] = [placeOf(from, pegs), placeOf(to, pegs)];
    const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
    const head = `<path class="head" d="M-3 -3L4 0L-3 3z" transform="translate(${0.4 * a.x + 0.6 * b.x} ${0.4 * a.y + 0.6 * b.y}) rotate(${degrees})"/>`;
    const path = `d="M${a.x} ${a.y}L${b.x} ${b.y}"`;
    return `<g data-line="${from} ${to} ${Number(isTwoWay)}"><path class="reach" ${path}/><path ${path}/>${isTwoWay ? "" : head}</g>`;
  };
  const { edges, arcs } = linesOf(pegs, joinsOf(rule));
  const lines = [...edges.map((pair) => line(pair, true)), ...arcs.map((pair) => line(pair, false))];
  const picture = Object.assign(make("div"), { id: "pegs", innerHTML: `<svg viewBox="0 0 100 100" aria-hidden="true">${lines.join("")}</svg>` });
  for (const shape of picture.querySelectorAll("g")) {
    const [from = 0, to = 0, isTwoWay] = (shape.dataset.line ?? "").split(" ").map(Number);
    shape.addEventListener("click", () => toggle(from, to, isTwoWay === 1));
  }
  return picture;
}

/**
 * A peg is joined to another by touching the two in turn, or by dragging from one to the other.
 * @param {string} name
 * @param {number} peg
 * @param {number} pegs
 * @returns {HTMLButtonElement}
 */
function pegButton(name, peg, pegs) {
  /** @type {(from: number, to: number) => void} */
  const join = (from, to) => toggle(from, to, state.pegTool === "line");
  const made = button(name, () => {
    if (state.chosenPeg === null || state.chosenPeg >= pegs) update({ chosenPeg: peg });
    else if (state.chosenPeg === peg) update({ chosenPeg: null });
    else join(state.chosenPeg, peg);
  });
  const { x, y } = placeOf(peg, pegs);
  Object.assign(made.style, { left: `${x}%`, top: `${y}%` });
  Object.assign(made, { ariaLabel: `Peg ${name}`, ariaPressed: String(state.chosenPeg === peg), value: `${peg}` });
  /** @type {(event: PointerEvent) => void} */
  const drop = ({ clientX, clientY }) => {
    const other = document.elementFromPoint(clientX, clientY);
    if (other instanceof HTMLButtonElement && other !== made && other.matches("#pegs *")) join(peg, Number(other.value));
  };
  made.addEventListener("pointerdown", () => addEventListener("pointerup", drop, { once: true }));
  return made;
}

/**
 * @param {Form} form
 * @returns {HTMLElement[] | null} Null if the text is not discs on pegs.
 */
export function fields({ ticks: rule }) {
  if (!rule?.moves.every((move) => isOfTopDisc(move, rule.positions.length))) return null;
  const picture = linePicture(rule);
  picture.append(...rule.positions.map((name, peg) => pegButton(name, peg, rule.positions.length)));
  const help = make("p", "Touch two pegs in turn, or drag from one to the other. Touch a line to take it away.");
  return [
    endFields(rule, "Pegs", (before, after) => editsFor(after, joinsOf(before))),
    toolChoice("Join by", { line: "Lines: both ways", arrow: "Arrows: one way" }, state.pegTool, (pegTool) => update({ pegTool })),
    picture,
    Object.assign(help, { className: "note" }),
  ];
}
