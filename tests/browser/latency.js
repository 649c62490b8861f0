// A benchmark: the time from a click to the frame that shows its move. `npm run latency` runs it.

import { LAPTOP, makes, play, press, spot, type } from "./harness.js";

/** Times each click that adds to the transcript, up to the end of the next frame. */
function watchClicks() {
  let clickedAt = 0;
  window.times = [];
  window.addEventListener("click", (event) => (clickedAt = event.timeStamp), { capture: true });
  new MutationObserver(() => {
    const start = clickedAt;
    requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - start)));
  }).observe(document.getElementById("log"), { childList: true });
}

async function report(page, what) {
  const times = (await page.evaluate(() => window.times)).sort((one, other) => one - other);
  const at = (share) => times[Math.round((times.length - 1) * share)].toFixed(0);
  console.log(`${what}: ${times.length} moves, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}

/** A person's pace, at which one move's slide is over before the next. */
const pause = (page) => page.waitForTimeout(400);

play("a whole deck", LAPTOP, async (page, player) => {
  await type(page, "deal 7");
  await page.evaluate(watchClicks);
  for (const move of player.run("-e", "deal 7; solve").trim().split(" ").slice(1)) {
    const from = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".indexOf(move[0]);
    const piles = page.locator("#row .pile");
    await piles.nth(from).click();
    await pause(page);
    await makes(page, `move ${move}`, () => piles.nth(from - Number(move[1])).click());
  }
  await report(page, "Accordion");
});

play("tiles", LAPTOP, async (page) => {
  await page.evaluate(watchClicks);
  for (let round = 0; round < 25; round++) {
    await page.click("#tile-c");
    const { x, y } = await spot(page, 2.5, 2.5);
    await pause(page);
    await makes(page, "place c22E", () => page.mouse.click(x, y));
    await pause(page);
    await makes(page, "undo", () => press(page, "Undo"));
  }
  await report(page, "Dinosaurs");
});
