// The menus that the editors of ticks and of pegs share: the positions, the start and the goal.

/** @import { Edit, Side, TickedMove, Ticks } from "../endpoints.d.ts" */
import { make } from "../dom.js";
import { set, toml } from "./form.js";
import { editRule, upTo } from "./rule.js";

const MOST_POSITIONS = 12;

/**
 * The rule with another number of positions. A side that allowed every position still does.
 * @param {Ticks} rule
 * @param {number} count
 * @returns {Ticks}
 */
function resized(rule, count) {
  const old = rule.positions.length;
  /** @type {(ticked: number[]) => number[]} */
  const fit = (ticked) => (ticked.length === old ? upTo(count) : ticked.filter((position) => position < count));
  /** @type {(side: Side) => Side} */
  const fitSide = (side) => ({ ...side, neighbour: fit(side.neighbour), others: fit(side.others) });
  /** @type {(move: TickedMove) => TickedMove} */
  const fitMove = (move) => ({ ...move, lower: fitSide(move.lower), higher: fitSide(move.higher) });
  const isLettered = rule.positions[0] === "A";
  /** @type {(position: number) => string} */
  const newName = (position) => (isLettered ? String.fromCharCode(65 + position) : rule.positions[0] === "0" ? `${position}` : `place ${position}`);
  return {
    ...rule,
    positions: upTo(count).map((position) => rule.positions[position] ?? newName(position)),
    moves: rule.moves.filter((move) => Math.max(move.from, move.to) < count).map(fitMove),
  };
}

/**
 * The edits of the positions and of all that depends on their number, but for the moves.
 * @param {Ticks} before
 * @param {Ticks} after
 * @returns {Edit[]}
 */
function positionEdits(before, { positions, say, start, goal }) {
  const count = positions.length;
  const isNumbered = positions.every((name, position) => name === `${position}`);
  /** A number in braces counts pieces. @type {(pattern: string) => boolean} */
  const isLost = (pattern) => [...pattern.replace(/\{.*?\}/g, "")].some((digit) => Number.parseInt(digit, 36) >= count);
  const edits = [set("positions", toml(isNumbered ? count : positions))];
  if (isLost(start)) edits.push(set("start", toml("0*")));
  if (isLost(goal) || goal === allAt(before.positions.length - 1)) edits.push(set("goal", toml(allAt(count - 1))));
  if (say.length > 1) edits.push(set("say", toml(upTo(count).map((position) => say[position] ?? "move {piece} to {to}"))));
  return edits;
}

/**
 * @param {number} position
 * @returns {string}
 */
function allAt(position) {
  return `${position.toString(36)}*`;
}

/**
 * A labelled menu. If the value is none of its options, that is shown as it was written.
 * @param {string} label
 * @param {[text: string, value: string][]} options
 * @param {string} value
 * @param {(value: string) => void} onChoice
 * @returns {HTMLLabelElement}
 */
export function choice(label, options, value, onChoice) {
  const all = options.some((option) => option[1] === value) ? options : [...options, [value, value]];
  const menu = make("select", ...all.map(([text, own]) => new Option(text, own, false, own === value)));
  menu.ariaLabel = label;
  menu.addEventListener("change", () => onChoice(menu.value));
  return make("label", label, menu);
}

/**
 * The menus for the number of positions, the start and the goal.
 * @param {Ticks} rule
 * @param {string} label What the positions are called.
 * @param {(before: Ticks, after: Ticks) => Edit[]} moveEdits How the moves follow a new number.
 * @returns {HTMLElement}
 */
export function endFields({ positions, start, goal }, label, moveEdits) {
  /** @type {[string, string][]} */
  const counts = upTo(MOST_POSITIONS + 1).slice(2).map((count) => [`${count}`, `${count}`]);
  /** @type {[string, string][]} */
  const uniform = positions.map((name, position) => [`all at ${name}`, allAt(position)]);
  /** @type {[string, string]} */
  const highest = [`highest at ${positions.at(-1)}, rest at ${positions[0]}`, `${(positions.length - 1).toString(36)}0*`];
  /** @type {(count: string) => void} */
  const resize = (count) =>
    editRule((before) => {
      const after = resized(before, Number(count));
      return [...positionEdits(before, after), ...moveEdits(before, after)];
    });
  const fields = make(
    "div",
    choice(label, counts, `${positions.length}`, resize),
    choice("Start", uniform, start, (pattern) => editRule(() => [set("start", toml(pattern))])),
    choice("Goal", [...uniform, highest], goal, (pattern) => editRule(() => [set("goal", toml(pattern))])),
  );
  return Object.assign(fields, { className: "row" });
}
