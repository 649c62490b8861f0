import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";

import { LAPTOP, PHONE, card, makes, play, press, says, sees, type } from "./harness.js";

const open = (page, name, text) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });

play(
  "typed statements are completed, and the transcript is a test that passes",
  LAPTOP,
  async (page, player) => {
    await type(page, "deal HK H7 SQ SK");
    await page.locator("#typed").pressSequentially("move c1");
    await sees(page, "#objection", "cannot go on");
    await page.fill("#typed", "move ");
    await page.locator("#offers").getByText("d3").click();
    await makes(page, "move d3 ", () => page.press("#typed", "Enter"));
    await page.fill("#typed", "sco");
    await page.press("#typed", "Tab");
    await page.waitForFunction(() => document.getElementById("typed").value === "score ");
    await page.fill("#typed", "for n in 1..2");
    await page.press("#typed", "Enter");
    await page.waitForFunction(() => document.getElementById("typed").value.endsWith("\n  "));
    await page.keyboard.type("echo <img src=x> $n; end\n");
    await sees(page, "#log .output", "<img src=x> 2");
    assert.equal(await page.locator("img").count(), 0);

    const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download-test")]);
    const path = join(player.folder, file.suggestedFilename());
    await file.saveAs(path);
    assert.match(readFileSync(path, "utf8"), /move d3\n[^]*check table = SK H7 SQ/);
    assert.match(player.run("test", "transcript.puz"), /1 passed/);
  },
);

play("a script is stepped through without touching the game", LAPTOP, async (page) => {
  await open(page, "bad.puz", "deal 1\nmvoe b1");
  await says(page, "bad.puz cannot be opened: line 2");
  await open(page, "game.puz", "deal HK H7 SQ SK\nmove b1 c1\ncheck score = 1\n");
  await sees(page, "#frame-shown", "1 of 4");
  await press(page, "Next");
  await says(page, "1 of 2: b1");
  await press(page, "First failure");
  await sees(page, "#source [aria-current]", "check score = 1");
  await press(page, "Close");
  await sees(page, "#title", "Objective 1");

  await open(page, "game.puz", "deal HK H7 SQ SK");
  await makes(page, "rules classic; deal HK H7 SQ SK", () => press(page, "Play from here"));
  await makes(page, 'deal from "deck.txt"', () => open(page, "deck.txt", "king of hearts\n7 of hearts"));
  await open(page, "huge.puz", "#".repeat(2 ** 20 + 1));
  await says(page, "larger than the limit");
});

play("a long search freezes nothing, and can be stopped", LAPTOP, async (page) => {
  await page.fill("#typed", "deal 1; budget 1000000000000; while playing; wins; end");
  await page.press("#typed", "Enter");
  await sees(page, "#working", "Searching");
  await press(page, "Rules");
  await page.keyboard.press("Escape");
  await press(page, "Stop");
  await says(page, "Stopped");
  await makes(page, "hint", () => press(page, "Hint"));
});

play("a reload, a second tab and a restart lose nothing", LAPTOP, async (page, player) => {
  await type(page, "deal HK H7 SQ SK; move b1");
  await page.reload();
  await sees(page, "#log", "move b1");
  const other = await player.openTab();
  await card(other, "SK").click();
  await makes(other, "move c1", () => card(other, "SQ").click());
  await says(page, "Game over");

  await player.stopServer();
  await sees(page, "#warning", "puz is not running any more");
  await player.startServer();
  page = await player.openTab();
  await makes(page, "undo", () => press(page, "Undo"));
  await card(page, "SQ").waitFor();
});

for (const device of [LAPTOP, PHONE]) {
  play(
    `axe finds no fault at a width of ${device.viewport.width}`,
    { ...device, reducedMotion: "reduce" },
    async (page) => {
      await page.evaluate(axe.source);
      for (const [name, shown] of [
        ["Hint", ".suggested"],
        ["Design", "#tilings button"],
        ["Accordion", ".pile"],
        ["New deal", "#dealing"],
        ["Rules", "#rules"],
        ["Statistics", "#ticks"],
      ]) {
        await press(page, name);
        await page.locator(shown).first().waitFor();
        // A card's face is a picture, so the K on it need not be in the name "king of hearts".
        const options = { preload: false, rules: { "label-content-name-mismatch": { enabled: false } } };
        const { violations } = await page.evaluate((options) => window.axe.run(options), options);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`),
          [],
        );
        await page.keyboard.press("Escape");
      }
    },
  );
}
