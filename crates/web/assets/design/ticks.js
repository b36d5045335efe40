// The editor of ticks: for each move, where the neighbour and the other pieces must be, on each side.

/** @import { Edit, TickedMove, Ticks } from "../endpoints.d.ts" */
/** @import { Table } from "./rule.js" */
import { button, capitalised, make } from "../dom.js";
import { choice, endFields } from "./fields.js";
import { anywhere, editRule, patternOf, tableEdits, upTo, written } from "./rule.js";

/** @typedef {"lower" | "higher"} SideKey */

/**
 * @param {Ticks} rule
 * @returns {Table[]}
 */
function tablesOf(rule) {
  return rule.moves.map((move) => {
    const [from, to] = [written(rule, move.from), written(rule, move.to)];
    return {
      ...(move.is_two_way ? { between: [from, to] } : { from, to }),
      higher: patternOf(move.higher, "higher", rule.positions.length),
      lower: patternOf(move.lower, "lower", rule.positions.length),
      cost: move.cost === 1 ? null : move.cost,
      say: move.say,
    };
  });
}

/**
 * @param {Ticks} rule
 * @param {number} from
 * @returns {TickedMove}
 */
function freeStep({ positions }, from) {
  const side = anywhere(positions.length);
  return { from, to: from + 1, is_two_way: true, lower: side, higher: side, cost: 1, say: null };
}

/**
 * Changes the moves, and writes only what differs.
 * @param {(moves: TickedMove[], rule: Ticks) => TickedMove[]} change
 * @returns {void}
 */
function editMoves(change) {
  editRule((rule) => {
    const wanted = tablesOf({ ...rule, moves: change(rule.moves, rule) });
    return tableEdits(wanted, rule.tables, rule.is_one_to_one ? tablesOf(rule) : []);
  });
}

/**
 * @param {number} index
 * @param {(move: TickedMove) => Partial<TickedMove>} change
 * @returns {void}
 */
function editMove(index, change) {
  editMoves((moves) => moves.map((move, at) => (at === index ? { ...move, ...change(move) } : move)));
}

/**
 * @param {number} index
 * @returns {void}
 */
function removeMove(index) {
  editRule((rule) => {
    if (index >= rule.moves.length) return [];
    return rule.is_one_to_one ? [{ remove: index }] : tableEdits(tablesOf(rule).toSpliced(index, 1), rule.tables);
  });
}

/** Adds a step between two neighbouring positions, if possible two that have none. @returns {void} */
function addMove() {
  editMoves((moves, rule) => {
    /** @type {(from: number) => boolean} */
    const isNew = (from) => !moves.some((move) => move.from === from && move.to === from + 1);
    return [...moves, freeStep(rule, upTo(rule.positions.length - 1).find(isNew) ?? 0)];
  });
}

/**
 * Each new position gets a step from the one before it.
 * @param {Ticks} before
 * @param {Ticks} after
 * @returns {Edit[]}
 */
function followPositions(before, after) {
  const added = upTo(after.positions.length - 1).slice(before.positions.length - 1);
  return tableEdits(tablesOf({ ...after, moves: [...after.moves, ...added.map((from) => freeStep(after, from))] }), before.tables);
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onTick
 * @returns {HTMLInputElement}
 */
function tick(name, checked, onTick) {
  const box = Object.assign(make("input"), { type: "checkbox", checked, ariaLabel: name });
  box.addEventListener("change", () => onTick(box.checked));
  return box;
}

/**
 * The two rows of ticks for one side of a move.
 * @param {Ticks} rule
 * @param {TickedMove} move
 * @param {number} index
 * @param {SideKey} key
 * @returns {HTMLTableRowElement[]}
 */
function sideRows({ piece, positions }, move, index, key) {
  /** @type {(who: "neighbour" | "others", heading: string) => HTMLTableRowElement} */
  const row = (who, heading) => {
    const cells = positions.map((name, position) => {
      const box = tick(`Move ${index + 1}: ${heading} at ${name}`, move[key][who].includes(position), (isTicked) =>
        editMove(index, (now) => {
          const ticked = upTo(positions.length).filter((at) => (at === position ? isTicked : now[key][who].includes(at)));
          return { [key]: { ...now[key], [who]: ticked } };
        }),
      );
      // With no neighbour there are no others.
      box.disabled = who === "others" && move[key].neighbour.length === 0;
      return make("td", make("label", box));
    });
    return make("tr", Object.assign(make("th", heading), { scope: "row" }), ...cells);
  };
  const neighbour = row("neighbour", `next ${key} ${piece}`);
  const absent = tick(`Move ${index + 1}: no ${key} ${piece}`, move[key].may_be_empty, (may_be_empty) =>
    editMove(index, (now) => ({ [key]: { ...now[key], may_be_empty } })),
  );
  neighbour.append(make("td", make("label", absent)));
  const others = row("others", `all other ${key} ones`);
  others.append(make("td"));
  return [neighbour, others];
}

/**
 * @param {Ticks} rule
 * @param {TickedMove} move
 * @param {number} index
 * @returns {HTMLFieldSetElement}
 */
function moveField(rule, move, index) {
  /** @type {[string, string][]} */
  const places = rule.positions.map((name, position) => [name, `${position}`]);
  /** Choosing the other end's position swaps the two. @type {(end: "from" | "to", other: "from" | "to") => HTMLElement} */
  const end = (end, other) =>
    choice(capitalised(end), places, `${move[end]}`, (chosen) =>
      editMove(index, (now) => ({ [end]: Number(chosen), [other]: now[other] === Number(chosen) ? now[end] : now[other] })),
    );
  const back = tick(`Move ${index + 1}: and back`, move.is_two_way, (is_two_way) => editMove(index, () => ({ is_two_way })));
  const remove = Object.assign(button("Remove", () => removeMove(index)), { ariaLabel: `Remove move ${index + 1}`, className: "link" });
  const ends = make("div", end("from", "to"), end("to", "from"), Object.assign(make("label", back, "and back"), { className: "inline" }), remove);
  const headings = make("tr", ...["may be at", ...rule.positions, "absent"].map((text) => make("th", text)));
  const table = make("table", headings, ...sideRows(rule, move, index, "lower"), ...sideRows(rule, move, index, "higher"));
  return make("fieldset", make("legend", `Move ${index + 1}`), Object.assign(ends, { className: "row" }), Object.assign(make("div", table), { className: "scroll" }));
}

/**
 * @param {import("../endpoints.d.ts").Form} form
 * @returns {HTMLElement[] | null} Null if ticks cannot say the text.
 */
export function fields({ ticks: rule }) {
  if (!rule) return null;
  const moves = rule.moves.map((move, index) => moveField(rule, move, index));
  return [endFields(rule, "Positions", followPositions), ...moves, button("Add a move", addMove)];
}
