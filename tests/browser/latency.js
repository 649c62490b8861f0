// A benchmark of the time from a click to the frame that shows its move. `npm run latency` runs it.

/** @import { Page } from "playwright-core" */

import { LAPTOP, boardPoint, clickButton, expectStatement, pageTest, runTyped } from "./harness.js";

/** The labels of the piles, from left to right. */
const PILE_LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * Runs in the page, and times each click that adds to the transcript, up to the end of the next frame. The
 * times collect in `window.latencies`.
 */
function recordLatencies() {
  let lastClickTime = 0;
  window.latencies = [];
  window.addEventListener("click", (event) => (lastClickTime = event.timeStamp), { capture: true });

  const observer = new MutationObserver(() => {
    const start = lastClickTime;
    // A timeout that is set in an animation frame fires once that frame has been painted.
    requestAnimationFrame(() => setTimeout(() => window.latencies.push(performance.now() - start)));
  });
  observer.observe(document.getElementById("log"), { childList: true });
}

/**
 * Prints the median and the 95th percentile of the recorded times.
 * @param {Page} page
 * @param {string} label
 */
async function printLatencies(page, label) {
  const times = (await page.evaluate(() => window.latencies)).sort((one, other) => one - other);
  const quantile = (fraction) => times[Math.round((times.length - 1) * fraction)].toFixed(0);
  console.log(
    `${label}: ${times.length} moves, median ${quantile(0.5)} ms, 95th percentile ${quantile(0.95)} ms`,
  );
}

/**
 * Waits as a person would, so that one move's slide is over before the next begins.
 * @param {Page} page
 */
const pause = (page) => page.waitForTimeout(400);

pageTest("a whole deck", LAPTOP, async (page, player) => {
  await runTyped(page, "deal 7");
  await page.evaluate(recordLatencies);

  // A move such as "d3" is a pile's label, and how many places to the left it goes.
  const moves = player.runPuz("-e", "deal 7; solve").trim().split(" ").slice(1);
  const piles = page.locator("#row .pile");
  for (const move of moves) {
    const from = PILE_LABELS.indexOf(move[0]);
    const onto = from - Number(move[1]);
    await piles.nth(from).click();
    await pause(page);
    await expectStatement(page, `move ${move}`, () => piles.nth(onto).click());
  }
  await printLatencies(page, "Accordion");
});

pageTest("tiles", LAPTOP, async (page) => {
  await page.evaluate(recordLatencies);
  for (let round = 0; round < 25; round++) {
    await page.click("#tile-c");
    const { x, y } = await boardPoint(page, 2.5, 2.5);
    await pause(page);
    await expectStatement(page, "place c22E", () => page.mouse.click(x, y));
    await pause(page);
    await expectStatement(page, "undo", () => clickButton(page, "Undo"));
  }
  await printLatencies(page, "Dinosaurs");
});
