// A benchmark of the static site: its download size, its time to start, and the speed of its solver.
// `SITE=FOLDER PUZ=RELEASE-BUILD npm run site` runs it.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { LAPTOP, SITE, browser, pageTest } from "./harness.js";

const ROUNDS = 9;
const FIRST_DEAL = 900_000_000;
const DEAL_COUNT = 5000;

/**
 * Returns the median and the range of some measurements, such as "120 (98 to 143)".
 * @param {number[]} values
 * @param {number} decimals
 */
function summarise(values, decimals) {
  const sorted = values.toSorted((one, other) => one - other).map((value) => value.toFixed(decimals));
  const median = sorted[Math.floor(sorted.length / 2)];
  return `${median} (${sorted[0]} to ${sorted.at(-1)})`;
}

/**
 * Runs `task`, and returns how many milliseconds it took.
 * @param {() => unknown} task
 */
async function measure(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** Prints the size of the whole site, with each file compressed by itself as a host would send it. */
function printDownloadSizes() {
  const paths = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
  const files = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
  for (const [name, compress] of Object.entries({ gzip: gzipSync, brotli: brotliCompressSync })) {
    const bytes = files.reduce((sum, file) => sum + compress(file).length, 0);
    console.log(`${name}: ${Math.round(bytes / 1000)} KB`);
  }
}

/** Runs in the page, and sets `window.playableAt` to the time at which the first tile appears. */
function recordPlayableTime() {
  const observer = new MutationObserver(() => {
    if (document.querySelector("#tray svg")) window.playableAt ??= performance.now();
  });
  observer.observe(document, { childList: true, subtree: true });
}

/**
 * Runs in the page, and submits a script through the page's own session.js.
 * @param {string} script
 */
async function runInPage(script) {
  const { runGesture } = await import(
    new URL("session.js", document.querySelector("[type=module]").src).href
  );
  if (!(await runGesture(script))) throw new Error("it was refused");
}

printDownloadSizes();

pageTest("the first visit", LAPTOP, async (_, player) => {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    // A new profile has nothing cached.
    await player.context.close();
    player.context = await browser.newContext(LAPTOP);
    await player.context.addInitScript(recordPlayableTime);

    const page = await player.openTab();
    times.push(await page.evaluate(() => window.playableAt));
  }
  console.log(`playable after ${summarise(times, 0)} ms`);
});

pageTest("whole decks", LAPTOP, async (page, player) => {
  const script = `for n in ${FIRST_DEAL}..${FIRST_DEAL + DEAL_COUNT}; deal $n; check solvable = yes; end`;
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const nativeTime = await measure(() => player.runPuz("-e", script));
    const pageTime = await measure(() => page.evaluate(runInPage, script));
    ratios.push(nativeTime / pageTime);
  }
  console.log(`speed against the native build: ${summarise(ratios, 2)}`);
});
