// A rule as the editors of ticks and of pegs hold it, and how it is written to the text.

/** @import { Edit, Side, Ticks } from "../endpoints.d.ts" */
import { edit, set, toml } from "./form.js";

/** @typedef {Record<string, unknown>} Table The keys of a `[[move]]`. */

const MOVE_KEYS = ["between", "from", "to", "edges", "arcs", "higher", "lower", "cost", "say"];

/**
 * @param {number} count
 * @returns {number[]}
 */
export function upTo(count) {
  return [...Array(count).keys()];
}

/**
 * A side on which the pieces may be anywhere.
 * @param {number} count
 * @returns {Side}
 */
export function anywhere(count) {
  return { neighbour: upTo(count), others: upTo(count), may_be_empty: true };
}

/**
 * The pattern for one side; null if it allows everything.
 * @param {Side} side
 * @param {"lower" | "higher"} key
 * @param {number} count The number of positions.
 * @returns {string | null}
 */
export function patternOf({ neighbour, others, may_be_empty }, key, count) {
  /** @type {(positions: number[]) => string} */
  const oneOf = (positions) => {
    const digits = positions.map((position) => position.toString(36)).join("");
    return positions.length === count ? "." : positions.length === 1 ? digits : `[${digits}]`;
  };
  if (neighbour.length === 0) return may_be_empty ? "" : "! .*";
  const [first, rest] = [oneOf(neighbour), others.length > 0 ? `${oneOf(others)}*` : ""];
  if (may_be_empty && rest === `${first}*`) return first === "." ? null : rest;
  const both = key === "lower" ? first + rest : rest + first;
  return may_be_empty ? `(${both})?` : both;
}

/**
 * A position as a rule writes it. A number could be mistaken for a name that is a number.
 * @param {Ticks} rule
 * @param {number} position
 * @returns {string | number}
 */
export function written({ positions }, position) {
  const isAmbiguous = positions.some((name, index) => /^\d+$/.test(name) && Number(name) !== index);
  return (isAmbiguous && positions[position]) || position;
}

/**
 * The edits that make the file's `[[move]]` tables into these.
 * @param {Table[]} wanted
 * @param {number} count How many the file has.
 * @param {Table[]} [known] What they say now. A key that would say the same is left as it was written.
 * @returns {Edit[]}
 */
export function tableEdits(wanted, count, known = []) {
  /** @type {(value: unknown) => string | null} */
  const text = (value) => (value === null || value === undefined ? null : toml(value));
  const changes = wanted.flatMap((table, index) => {
    const keys = MOVE_KEYS.filter((key) => !known[index] || text(known[index][key]) !== text(table[key]));
    return keys.map((key) => set(key, text(table[key]), index));
  });
  return [...changes, ...upTo(count).slice(wanted.length).reverse().map((index) => ({ remove: index }))];
}

/**
 * Edits the text, if it is still a rule that ticks can say.
 * @param {(rule: Ticks) => Edit[]} editsFor
 * @returns {void}
 */
export function editRule(editsFor) {
  edit(({ ticks }) => (ticks ? editsFor(ticks) : []));
}
