// One press does one thing, and another tab does not disturb the player.

import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  centreOf,
  clickButton,
  expectStatement,
  locateCard,
  outputOf,
  pageTest,
  runTyped,
  waitForMessage,
  waitForText,
  waitUntil,
} from "./harness.js";

/** Returns the revision of the session that a tab is showing. */
function revisionOf(page) {
  return page.evaluate(async () => {
    const { app } = await import(new URL("session.js", document.querySelector("script[src]").src));
    return app.session.revision;
  });
}

/** Double-clicks a button so slowly that the first click has been answered before the second comes. */
async function slowDoubleClick(page, name, statement) {
  const { x, y } = await centreOf(page.getByRole("button", { name, exact: true }));
  await expectStatement(page, statement, () => page.mouse.click(x, y));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

/** Returns how many entries of the transcript have this text, once everything that is queued has run. */
async function timesRun(page, text) {
  await runTyped(page, "status");
  return page.locator("#log .typed", { hasText: text }).count();
}

pageTest("a double click acts once, though its button is replaced", LAPTOP, async (page) => {
  await runTyped(page, "deal C5 C2 H2 H9 H8; c1 c1 c1");
  await slowDoubleClick(page, "Go back to it", /^undo/);
  assert.equal(await timesRun(page, /^move/), 0);
  assert.equal(await outputOf(page, "score"), "5");

  await runTyped(page, "move c1");
  await runTyped(page, "move c1");
  await slowDoubleClick(page, "Undo", "undo");
  await page
    .locator("#log .typed", { hasText: /^undo$/ })
    .nth(1)
    .waitFor();

  await page.dblclick("#new-deal");
  await page.getByRole("button", { name: "Deal", exact: true }).dblclick();
  await waitForText(page, "#log .typed", "deal winnable");
  assert.equal(await timesRun(page, "deal winnable"), 1);
});

pageTest("a press is ignored while the last is unanswered", PHONE, async (page) => {
  await runTyped(page, "solve");
  await page.getByRole("button", { name: "Next puzzle" }).evaluate((button) => {
    button.click();
    button.click();
  });
  await waitForText(page, "#title", "Objective 2");
  assert.equal(await timesRun(page, "next winnable"), 1);
});

pageTest("what is pressed during a loop does not happen after Stop", LAPTOP, async (page) => {
  await runTyped(page, "place a20W");
  await page.fill("#typed", "while playing; status; end");
  await page.press("#typed", "Enter");
  await page.locator("#stop").waitFor();
  await clickButton(page, "Restart");
  await page.press("#level", "ArrowRight");
  await clickButton(page, "Stop");
  await waitForMessage(page, "Stopped");
  assert.equal(await outputOf(page, "played"), "a20W");
});

pageTest(
  "designing in another tab leaves the hand, the hint and the next move",
  LAPTOP,
  async (page, player) => {
    await clickButton(page, "Hint");
    await page.locator(".suggested").waitFor();
    await page.click("#tile-c");
    const other = await player.openTab();
    await clickButton(other, "Design");
    await clickButton(other, "Draw bridges");
    await waitForMessage(other, "you have 0");

    const revision = await revisionOf(other);
    await waitUntil(async () => (await revisionOf(page)) === revision, "the first tab to catch up");
    assert.equal(await page.locator("#tile-c[aria-pressed=true], .suggested").count(), 2);

    // A hidden tab does not poll, so this move is sent from a tab that is behind.
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    await other.getByLabel("Cell 0, 0: no bridge").click();
    await waitForMessage(other, "you have 1");
    await expectStatement(page, "place c22E", () => page.getByLabel("Cell 3, 2").click());
  },
);

pageTest("a tap on a card leaves the way back from a lost deal on show", LAPTOP, async (page) => {
  await runTyped(page, "deal C5 C2 H2 H9 H8; c1 c1 c1");
  await locateCard(page, "C5").click();
  await expectStatement(page, /^undo/, () => clickButton(page, "Go back to it"));
});
