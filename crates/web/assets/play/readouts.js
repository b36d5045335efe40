// The numbers round the board: the distance, the place, and the timeline of the solution.

/** @import { Guidance } from "../endpoints.d.ts" */
import { find, grouped, make, part, redraw, showStale, showText, showValue } from "../dom.js";
import { state } from "../store.js";
import { guide, seek } from "./actions.js";
import { movesMade, presentGame } from "./games.js";

const scrubber = find("scrubber", HTMLInputElement);
const stepBox = find("step", HTMLInputElement);
/** A longer solution is scrubbed in this many equal parts. */
const MOST_NOTCHES = 10_000n;
/** A distance with more digits is set in smaller type. */
const MOST_LARGE_DIGITS = 9;

let isScrubbing = false;

/**
 * @param {Guidance | null} guidance
 * @returns {void}
 */
function drawDistance(guidance) {
  const distance = guidance?.distance ?? null;
  const moves = distance === "1" ? "move" : "moves";
  const whither = presentGame().aim === "goal" ? "to go" : "to the start";
  const bound = guidance?.is_exact ? "" : ", at most";
  showText("left", distance === null ? "" : grouped(distance));
  part("left").classList.toggle("long", (distance?.length ?? 0) > MOST_LARGE_DIGITS);
  if (distance !== null) showText("left-label", `${moves} ${whither}${bound}`);
  else showText("left-label", guidance?.way ?? (guide.isCurrent ? "no distance is known" : "working out the distance…"));
  const made = `${movesMade()} made`;
  const isShort = distance !== null && distance.length <= MOST_LARGE_DIGITS;
  showText("score", isShort ? `${grouped(distance)} ${moves} ${whither}${bound} · ${made}` : made);
}

/**
 * @param {Guidance | null} guidance
 * @returns {void}
 */
function drawTimeline(guidance) {
  const length = guidance?.length ?? null;
  part("timeline").hidden = length === null;
  if (!guidance || length === null) return;
  const moves = BigInt(length);
  const notches = moves < MOST_NOTCHES ? moves : MOST_NOTCHES;
  scrubber.max = String(notches);
  // While it is dragged, the scrubber is ahead of the board.
  if (guidance.step !== null && moves > 0n && guide.isCurrent && !isScrubbing) {
    scrubber.value = String((BigInt(guidance.step) * notches + moves / 2n) / moves);
  }
  showValue("step", guidance.step ?? "");
  stepBox.size = Math.max(length.length + 1, "2^63".length);
  showText("length", `of ${grouped(length)}${guidance.optimal ? "" : " (an upper bound)"}`);
}

/** @returns {void} */
export function draw() {
  const shown = state.scene && guide.latest;
  drawDistance(shown);
  drawTimeline(shown);
  showStale("distance", guide.current === null);
  const facts = {
    place: shown?.place ?? "…",
    tuple: state.scene?.tuple ?? "…",
    "Gray word": shown ? (shown.word ?? "none here") : "…",
    "moves made": String(movesMade()),
  };
  const rows = Object.entries(facts).flatMap(([label, text]) => [make("dt", label), make("dd", text)]);
  redraw("readouts", facts, (list) => list.replaceChildren(...rows));
}

/** Follows the scrubber, passing over the notches that it leaves while a reply is awaited. @returns {Promise<void>} */
async function scrub() {
  if (isScrubbing) return;
  isScrubbing = true;
  let notch;
  while (notch !== scrubber.value) {
    notch = scrubber.value;
    await seek(String((BigInt(guide.latest?.length ?? 0) * BigInt(notch)) / (BigInt(scrubber.max) || 1n)));
  }
  isScrubbing = false;
}

/** @returns {void} */
export function setUp() {
  scrubber.addEventListener("input", scrub);
  stepBox.addEventListener("change", () => seek(stepBox.value));
  part("timeline").addEventListener("submit", (event) => {
    event.preventDefault();
    // Once it is left, the box shows the number that `2^63` stands for.
    stepBox.blur();
  });
}
