// Times the page in both forms, from what a visitor does until nothing that is shown is out of date.
//
// CRPUZZLE should name a release build. An argument chooses the rows whose names contain it.

import { readFileSync } from "node:fs";
import { BROWSERS, TRANSPORTS } from "./harness.js";
import { Visitor } from "./visitor.js";

/** Each figure is the best of this many visits, each to a host that has learnt nothing yet. */
const VISITS = 3;

const rulesOf = (name) => readFileSync(new URL(`../bench/rules/${name}.toml`, import.meta.url), "utf8");
const link = (view, settings) => ({ link: `#${view}?${new URLSearchParams(settings)}` });
const design = (name) => link("design", { rules: rulesOf(name) });
const play = (name, pieces) => link("play", { rules: rulesOf(name), pieces });
/** A state that is far from the solution. */
const astray = (name, pieces) => link("play", { rules: rulesOf(name), state: "3102".repeat(pieces).slice(0, pieces) });
const BEST_MOVE = { key: "ArrowRight" };

/** Of each row's actions, the last is timed. */
const ROWS = {
  "open the page": [],
  "play dials, m = 5": [play("dials", 5)],
  "play dials, m = 200": [play("dials", 200)],
  "a move there": [play("dials", 200), BEST_MOVE],
  "play dials off the solution, m = 200": [astray("dials", 200)],
  "a move off the solution": [astray("dials", 200), BEST_MOVE],
  "play ratchet off the solution, m = 60": [astray("ratchet", 60)],
  "play star off the solution, m = 10": [astray("star", 10)],
  "play slider": [play("slider", 5)],
  "design slider": [design("slider")],
  "design dials": [design("dials")],
  "design ratchet": [design("ratchet")],
  "design star": [design("star")],
  "find 2, 8, 22, 52": [design("dials"), { lengths: "2, 8, 22, 52" }],
  "find 1, 4, 11, 30": [design("dials"), { lengths: "1, 4, 11, 30" }],
  "compare the six families": [link("compare", {})],
};

/** Runs in the page. Gives the milliseconds that an action takes or, with none, those since the page was asked for. */
function timeInPage({ link, key, lengths }) {
  const main = document.querySelector("main");
  const isAction = Boolean(link ?? key ?? lengths);
  const before = isAction ? main.innerHTML : "";
  const began = isAction ? performance.now() : 0;
  if (link) location.hash = link;
  if (key) dispatchEvent(new KeyboardEvent("keydown", { key }));
  if (lengths) {
    document.getElementById("wish-lengths").value = lengths;
    document.getElementById("wish").requestSubmit();
  }
  return new Promise((resolve) => {
    const look = () => {
      const isWaiting = main.querySelector("#loading:not([hidden]), main > :not([hidden]) .stale");
      if (isWaiting || main.innerHTML === before) return;
      observer.disconnect();
      // Asking for a size makes the browser lay the page out.
      main.getBoundingClientRect();
      resolve(performance.now() - began);
    };
    const observer = new MutationObserver(look);
    observer.observe(main, { subtree: true, childList: true, attributes: true });
    look();
  });
}

async function visit(browser, transport, actions) {
  const host = await transport();
  const you = await Visitor.arrive(browser, host.address);
  try {
    await you.page.goto(host.address, { waitUntil: "commit" });
    await you.page.locator("main").waitFor({ state: "attached" });
    let milliseconds;
    for (const action of [{}, ...actions]) milliseconds = await you.page.evaluate(timeInPage, action);
    return milliseconds;
  } finally {
    await you.leave();
    host.stop();
  }
}

const browser = await BROWSERS.chromium();
console.log("| job | served | static | static over served |\n|---|---|---|---|");
for (const [name, actions] of Object.entries(ROWS).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
  let served = Infinity;
  let site = Infinity;
  for (let count = 0; count < VISITS; count++) {
    served = Math.min(served, await visit(browser, TRANSPORTS.server, actions));
    site = Math.min(site, await visit(browser, TRANSPORTS.site, actions));
  }
  console.log(`| ${name} | ${served.toFixed(0)} ms | ${site.toFixed(0)} ms | ${(site / served).toFixed(1)} |`);
}
await browser.close();
