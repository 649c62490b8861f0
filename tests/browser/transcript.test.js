// The transcript panel: its typed history, and how it shows what puz prints.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";

import { LAPTOP, outputOf, pageTest, runTyped, waitForMessage } from "./harness.js";

/**
 * Presses the up arrow until it reaches the oldest entry, and returns the history, latest first.
 * @param {Page} page
 */
async function recallAll(page) {
  const entries = [];
  for (;;) {
    await page.press("#typed", "ArrowUp");
    const entry = await page.inputValue("#typed");
    if (entry === entries.at(-1)) return entries;
    entries.push(entry);
  }
}

/**
 * Reloads a tab, and waits until it shows a game.
 * @param {Page} page
 */
async function reload(page) {
  await page.reload();
  await page.locator("#stage > section:visible").waitFor();
}

pageTest("typed history survives a Stop, a second tab and a reload", LAPTOP, async (page, player) => {
  const loop = "while playing; let n = 1; end";
  await runTyped(page, "deal 7");
  await page.fill("#typed", loop);
  await page.press("#typed", "Enter");
  await page.locator("#stop").click();
  await waitForMessage(page, "Stopped");

  const second = await player.openTab();
  await runTyped(second, "echo second");
  await page.bringToFront();
  assert.deepEqual(await recallAll(page), ["echo second", loop, "deal 7"]);

  await reload(page);
  await runTyped(page, "echo first");
  await runTyped(page, "echo first");
  await second.bringToFront();
  assert.deepEqual(await recallAll(second), ["echo first", "echo second", loop, "deal 7"]);
});

pageTest("a damaged history is replaced, and a huge entry pushes out no other", LAPTOP, async (page) => {
  await runTyped(page, "echo lost");
  await page.evaluate(() => localStorage.setItem(localStorage.key(0), "[{"));
  await reload(page);

  await runTyped(page, "echo kept");
  await page.fill("#typed", `# ${"long ".repeat(50_000)}`);
  await page.press("#typed", "Enter");
  await page.locator("#log .typed", { hasText: "# long" }).waitFor();
  await reload(page);
  assert.deepEqual(await recallAll(page), ["echo kept"]);
});

pageTest("a tab recalls its own history when storage is full", LAPTOP, async (page) => {
  await runTyped(page, "echo one");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await runTyped(page, "echo two");
  assert.deepEqual(await recallAll(page), ["echo two", "echo one"]);
});

pageTest("help shows no backticks, but a script's own are printed", LAPTOP, async (page) => {
  for (const topic of ["", "accordion", "dinosaurs", "strategy", "programs", "move"]) {
    await runTyped(page, `help ${topic}`.trim());
    assert.doesNotMatch(await page.locator("#log li").last().locator("pre").textContent(), /`/);
  }
  assert.equal(await page.locator("#log pre b").first().textContent(), "b1");
  assert.equal(await outputOf(page, 'echo "`a` and `b`"'), "`a` and `b`");
});
