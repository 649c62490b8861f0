// What only the static site does.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import {
  LAPTOP,
  SITE,
  clickButton,
  outputOf,
  pageTest,
  runTyped,
  waitForText,
  waitUntil,
} from "./harness.js";

const ON_SITE = { ...LAPTOP, skip: !SITE };

/** Waits until one version is kept for offline use, and it is this one. */
async function isKept(page, version) {
  const isDone = async (version) => {
    const names = await caches.keys();
    return Boolean(navigator.serviceWorker.controller) && names.length === 1 && names[0].endsWith(version);
  };
  await waitUntil(() => page.evaluate(isDone, version), `${version} is kept`);
}

const versionOf = (player) => readdirSync(player.site).find((name) => name.startsWith("puz-"));

pageTest(
  "it works offline after one visit, and a new version replaces the old",
  ON_SITE,
  async (page, player) => {
    const old = versionOf(player);
    await runTyped(page, "deal 7; move random");
    await isKept(page, old);
    await player.stopServer();
    await page.close();
    page = await player.openTab();
    assert.equal(await outputOf(page, "score"), "51");
    await page.fill("#typed", "while playing; score; end");
    await page.press("#typed", "Enter");
    await page.locator("#stop").click();
    await waitForText(page, "#message", "Stopped");

    renameSync(join(player.site, old), join(player.site, "puz-2"));
    for (const path of ["index.html", "offline.js"].map((name) => join(player.site, name))) {
      writeFileSync(
        path,
        readFileSync(path, "utf8").replaceAll(old, "puz-2").replace("<h1>puz", "<h1>newer"),
      );
    }
    page = await player.restart();
    await waitForText(page, "h1", "newer");
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await isKept(page, "puz-2");
    await player.stopServer();
    page = await player.openTab();
    await waitForText(page, "h1", "newer");
    assert.equal(await outputOf(page, "score"), "51");
  },
);

pageTest(
  "two tabs that play at once lose nothing that either was told is done",
  ON_SITE,
  async (page, player) => {
    const winTen = async () => {
      const { sendChange } = await import(
        new URL("session.js", document.querySelector("[type=module]").src).href
      );
      for (let wins = 0; wins < 10;) wins += Number(Boolean(await sendChange("run", "deal HK H7; b1")));
    };
    await Promise.all([page, await player.openTab()].map((tab) => tab.evaluate(winTen)));
    page = await player.restart();
    await clickButton(page, "Statistics");
    await waitForText(page, "#standings", "Played20Won20");
  },
);

pageTest("when storage is full it says so, plays on, and catches up", ON_SITE, async (page, player) => {
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await runTyped(page, "deal HK H7; b1");
  await waitForText(page, "#warning", "storage is full");
  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await runTyped(page, "deal 1");
  await page.locator("#warning").waitFor({ state: "hidden" });
  page = await player.restart();
  await clickButton(page, "Statistics");
  await waitForText(page, "#standings", "Played1Won1");
});

pageTest(
  "deals, seeded choices and searches are those of the native build",
  ON_SITE,
  async (page, player) => {
    const script =
      "deal 4294967295; table; deal pysol 12345678901234567890; table; deal; move random; solve; deal winnable cards 14; wins; " +
      "reachable; next; best; objective; place random; rules skidoo; deal; solve; rules bayan; deal 5 cards 20; best";
    assert.equal(await outputOf(page, script), player.runPuz("--seed", "1", "-e", script).trim());
  },
);

/** Procedures that call themselves without end, through more and more of the language's nesting. */
const ENDLESS_PROCEDURES = {
  "a bare call": "def down; do down; end",
  "three blocks": `def down; ${"if playing; ".repeat(3)}do down; ${"end; ".repeat(3)}end`,
  "a loop and a sum": "def down; for i in 1..2; while playing; return 1 + (2 * (do down)); end; end; end",
  "fifteen blocks": `def down; ${"for i in 1..2; ".repeat(15)}do down; ${"end; ".repeat(15)}end`,
  "thirty brackets": `def down; return ${"1 + (".repeat(30)}do down${")".repeat(30)}; end`,
};

for (const [nesting, definition] of Object.entries(ENDLESS_PROCEDURES)) {
  pageTest(`endless recursion through ${nesting} is refused, and play goes on`, ON_SITE, async (page) => {
    await runTyped(page, "deal 7; move random");
    await runTyped(page, definition);
    await page.fill("#typed", "do down");
    await page.press("#typed", "Enter");
    await page.locator('#message[data-tone="refused"]').waitFor();
    assert.match(await page.textContent("#message"), /limit of 1,?000\b/);
    assert.equal(await outputOf(page, "score"), "51");
  });
}

pageTest("a procedure with a loop and a condition can recurse 200 deep", ON_SITE, async (page) => {
  const body = "for i in 1..1; if $n > 0; return 1 + (do depth ($n - 1)); end; end; return 0";
  await runTyped(page, `def depth n; ${body}; end`);
  assert.equal(await outputOf(page, "do depth 200"), "200");
});

pageTest("Stop loses only the entry that it stopped", ON_SITE, async (page, player) => {
  await runTyped(page, "deal HK H7; b1");
  await runTyped(page, "deal 7; move random");
  const table = await outputOf(page, "table");

  await page.fill("#typed", "move random; deal SK S7; b1; deal 8; while playing; score; end");
  await page.press("#typed", "Enter");
  await page.locator("#stop").click();
  await waitForText(page, "#message", "Stopped");
  assert.equal(await outputOf(page, "table"), table);

  page = await player.restart();
  assert.equal(await outputOf(page, "table"), table);
  await clickButton(page, "Statistics");
  await waitForText(page, "#standings", "Played1Won1");
});
