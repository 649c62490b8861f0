// The Statistics dialog: resuming and removing saved games, and resetting the statistics.

import assert from "node:assert/strict";

import { LAPTOP, clickButton, pageTest, runTyped, waitForText, waitUntil } from "./harness.js";

/**
 * Returns the locator of the button that resumes a saved game.
 * @param {import("playwright-core").Page} page
 * @param {number} deal
 */
const locateDeal = (page, deal) => page.locator("#left button", { hasText: `Deal ${deal}Classic` });

pageTest("a listed game opens although another tab has changed the list", LAPTOP, async (page, player) => {
  await runTyped(page, "deal 1; move random; deal 2; move random; deal 3; move random");
  await page.click("#show-record");
  await locateDeal(page, 1).waitFor();

  const other = await player.openTab();
  await runTyped(other, "deal 4; move random; deal 5");
  await page.bringToFront();
  await locateDeal(page, 1).click();
  await waitForText(page, "#title", "Deal 1");
});

pageTest("a game is removed, and the statistics are reset, only after confirming", LAPTOP, async (page) => {
  await runTyped(page, "deal HK H7; b1; deal 1; move random; deal 2; move random; deal 3");
  await page.click("#show-record");
  for (const name of ["Remove deal 1", "Reset statistics"]) {
    page.once("dialog", (question) => question.dismiss());
    await clickButton(page, name);
  }

  page.once("dialog", (question) => question.accept());
  await clickButton(page, "Remove deal 2");
  await locateDeal(page, 2).waitFor({ state: "detached" });
  assert.deepEqual([await locateDeal(page, 1).count(), await page.locator("#standings dl").count()], [1, 1]);

  page.once("dialog", (question) => question.accept());
  await clickButton(page, "Reset statistics");
  await page.locator("#no-standings").waitFor();
  assert.equal(await locateDeal(page, 1).count(), 1);
});

pageTest("a long list of games is shown a batch at a time", LAPTOP, async (page) => {
  await runTyped(page, Array.from({ length: 54 }, (_, index) => `deal ${index + 1}; move random`).join("; "));
  await page.click("#show-record");
  await clickButton(page, "Show more (3 games)");
  await waitUntil(async () => (await locateDeal(page, 1).count()) === 1, "the oldest game is listed");
});
