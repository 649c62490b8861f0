import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  boardPoint,
  centreOf,
  clickButton,
  dragByMouse,
  outputOf,
  pageTest,
  runTyped,
  waitForMessage,
  waitForText,
} from "./harness.js";

async function draw(page, cells) {
  for (const cell of cells) await page.getByLabel(`Cell ${cell}`).click();
}

pageTest("a drawing lasts, is corrected, and goes into a book", LAPTOP, async (page, player) => {
  await runTyped(page, "place a20W");
  await clickButton(page, "Design");
  await clickButton(page, "Draw bridges");
  await waitForMessage(page, "you have 0");
  await draw(page, ["0, 0", "1, 0", "0, 1", "2, 2"]);
  await clickButton(page, "Undo");
  await waitForMessage(page, "you have 3");
  await page.reload();
  await waitForMessage(page, "you have 3");
  await draw(page, ["1, 1", "3, 1", "3, 2"]);
  await waitForText(page, "#verdict", /solution.*difficulty/);
  await clickButton(page, "Show a solution");
  await clickButton(page, "Start with tile b");
  await page.locator("#start-b[aria-pressed=true]").waitFor();
  await page.fill("#book-name", "Tom's 🦖");
  await clickButton(page, "Keep");
  await waitForMessage(page, "kept as puzzle 1");

  page = await player.restart();
  assert.equal(await outputOf(page, "played"), "a20W");
  await clickButton(page, "Design");
  await clickButton(page, "Start with tile d");
  await page.locator("#start-d[aria-pressed=true]").waitFor();
  const [printed] = await Promise.all([player.context.waitForEvent("page"), page.click("#book-print")]);
  await waitForText(printed, "h1", "Dinosaurs: Tom's 🦖");
  assert.equal(await printed.locator(".objective").count(), 2);
  assert.equal(
    await printed
      .locator("figure")
      .first()
      .evaluate((figure) => getComputedStyle(figure).display),
    "inline-block",
  );
  await printed.close();

  await clickButton(page, "Change puzzle 1");
  await page.locator("#replace").waitFor();
  await clickButton(page, "Show a solution");
  await clickButton(page, "Start with tile e");
  await page.locator("#start-e[aria-pressed=true]").waitFor();
  await clickButton(page, "Replace puzzle 1");
  await waitForMessage(page, "is replaced");
  assert.match(
    player.runPuz("book", "list", await player.download(page, "#book-download", "Tom's 🦖.book")),
    /001120111102112231424233 b...e...\n$/,
  );
  await clickButton(page, "Play");
  await waitForText(page, "#title", "of Tom's 🦖");

  await clickButton(page, "Design");
  page.once("dialog", (dialog) => dialog.accept());
  await clickButton(page, "Remove book");
  await waitForMessage(page, "The book is removed");
  await clickButton(page, "Undo");
  await waitForText(page, "#book-count", "1 puzzle");
});

pageTest("tiles are laid on a board of their own", LAPTOP, async (page) => {
  await clickButton(page, "Design");
  await waitForMessage(page, "Lay the six tiles");
  await dragByMouse(page, await centreOf(page.locator("#tile-c")), await boardPoint(page, 3.1, 2.4));
  await page.getByLabel("Cell 3, 2: tile c").waitFor();
  await clickButton(page, "Dinosaurs");
  await waitForText(page, "#title", "Objective 1");
  assert.equal(await outputOf(page, "played"), "none");
});

pageTest(
  "a challenge is copied, shared and played, and its answer is never shown",
  PHONE,
  async (page, player) => {
    await clickButton(page, "Design");
    await clickButton(page, "Share");
    await waitForMessage(page, "not a puzzle yet");
    await clickButton(page, "Draw bridges");
    await waitForMessage(page, "you have 0");
    await draw(page, ["2, 0", "3, 0", "0, 1", "2, 1", "1, 2", "3, 2"]);
    await waitForText(page, "#verdict", "solution");
    assert.equal(await page.locator("#tilings button, #starting button").count(), 0);

    await clickButton(page, "Share");
    await page.locator("#sharing").waitFor();
    const link = await page.inputValue("#link");
    await page.keyboard.press("Escape");
    await clickButton(page, "Play");
    await clickButton(page, "Hint");
    await waitForMessage(page, "goes here");
    const goal = await page.innerHTML("#goal");

    await runTyped(page, "deal 1");
    const other = await player.openTab(`${link}).`);
    await other.locator("#goal > svg").waitFor();
    assert.equal(await other.innerHTML("#goal"), goal);
  },
);
