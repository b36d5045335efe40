// Designing without a pattern.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { PROGRAM, test } from "./harness.js";

const radio = (you, name) => you.page.getByRole("radio", { name, exact: true }).check();
const tick = (you, name) => you.page.getByRole("checkbox", { name, exact: true }).click();
const choose = (you, name, label) => you.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
const textHas = (you, part) => you.page.waitForFunction((part) => document.getElementById("rules").value.includes(part), part);

async function beginWith(you, editor) {
  await you.open("#design");
  await radio(you, editor);
  await you.press("New");
  await you.page.locator("#form:not([inert]) > *").first().waitFor();
}

test("the elephants' rule is ticked together, and the rest of the text stays", async (you) => {
  await beginWith(you, "Ticks");
  const blank = await you.text();
  await you.page.fill("#rules", blank.replace("[[move]]", "# My first move\n[[move]]").replace("pieces = 4", "pieces = 4 # of them"));
  await you.page.locator("#form:not([inert])").waitFor();
  // Each click is made before the last has its reply.
  const release = await you.delay("form");
  for (const at of [0, 1]) await tick(you, `Move 1: next lower piece at ${at}`);
  for (const at of [0, 1]) await tick(you, `Move 1: all other lower ones at ${at}`);
  for (const at of [1, 2]) await tick(you, `Move 2: next lower piece at ${at}`);
  for (const at of [0, 1]) await tick(you, `Move 2: all other lower ones at ${at}`);
  await release();
  await you.sees("#facts", "2, 8, 22, 52");
  assert.match(await you.text(), /pieces = 4 # of them\n[^]*# My first move\n\[\[move]]\nbetween = \[0, 1]\nlower = "2\*"\n[^]*lower = "\(02\*\)\?"/);

  await tick(you, "Move 2: next higher piece at 1");
  await textHas(you, 'higher = "(.*[02])?"');
  await choose(you, "Positions", "4");
  await textHas(you, 'goal = "3*"');
  await you.sees("#summary", "4-ary by structure");
  await you.press("Remove move 3");
  await you.sees("#summary", "unsolvable");
});

test("the ticks follow the text, and leave alone one that they cannot say", async (you) => {
  await beginWith(you, "Ticks");
  const blank = await you.text();
  await you.page.fill("#rules", `${blank}lower = "|0|02+"\n`);
  await you.page.getByRole("checkbox", { name: "Move 2: next lower piece at 1", checked: false }).waitFor();
  await you.page.fill("#rules", `${blank}lower = "(..)*"\n`);
  await you.page.locator("#unshown").waitFor();
  assert.equal(await you.page.locator("#form > *").count(), 0);
});

test("another position leaves a start that counts its pieces", async (you) => {
  await beginWith(you, "Ticks");
  await you.page.fill("#rules", (await you.text()).replace('"0*"', '"0{4}"'));
  await you.page.locator("#form:not([inert]) option", { hasText: "0{4}" }).waitFor({ state: "attached" });
  await choose(you, "Positions", "4");
  await textHas(you, 'goal = "3*"');
  assert.match(await you.text(), /start = "0\{4\}"/);
});

test("pegs are joined by lines and arrows", async (you) => {
  await beginWith(you, "Pegs");
  await you.sees("#facts", "2, 8, 26, 80");
  await you.press("Peg A", "Peg C");
  await you.sees("#facts", "1, 3, 7, 15");
  await radio(you, "Arrows: one way");
  await you.press("Peg A", "Peg B", "Peg B", "Peg C");
  await you.button("Peg C").dragTo(you.button("Peg A"));
  await you.sees("#facts", "2, 7, 21, 59");
  await textHas(you, "arcs = [[0, 1], [1, 2], [2, 0]]");
  await choose(you, "Pegs", "4");
  await you.sees("#summary", "unsolvable");
  await you.press("Play it");
  await you.button("D").waitFor();
});

test("mazes are made from levels, changed by a click, and played", async (you) => {
  await beginWith(you, "Mazes");
  await you.page.fill("#levels", "7, 5, 3");
  await you.press("Make the mazes");
  await you.sees("#facts", "209");
  const shaft = you.page.locator('.maze .channel[data-at^="2 1 "]');
  const place = await shaft.getAttribute("data-at");
  await shaft.click();
  await you.page.locator(`.wall[data-at="${place}"]`).waitFor();
  await you.sees("#design-view", /unsolvable|Line \d+/);
  await you.page.click(`[data-at="${place}"]`);
  await you.sees("#analysis:not(.stale) #facts", "209");
  await you.press("Play it");
  await you.sees("#left", "104");
});

test(
  "the plate, the article and the certificate are downloaded",
  async (you) => {
    await beginWith(you, "Mazes");
    assert.match(await you.download(() => you.press("Download the plate")), /^<svg[^>]* width="[\d.]+mm"/);
    await you.page.fill("#kerf", "9");
    await you.press("Download the plate");
    await you.sees("#fault", "The kerf must be");
    await radio(you, "Ticks");
    await you.press("New");
    await you.sees("#analysis:not(.stale) #facts", "2, 4, 6");
    assert.match(await you.download(() => you.press("Download the article")), /\\documentclass[^]*New puzzle/);
    const input = await you.download(() => you.press("Download the certificate"));
    assert.ok(JSON.parse(execFileSync(PROGRAM, ["verify", "-", "--json"], { input })).valid);
  },
  { only: "chromium" },
);
