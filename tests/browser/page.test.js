import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";

import {
  LAPTOP,
  SITE,
  browser,
  cardsInRow,
  clickButton,
  expectStatement,
  locateCard,
  openFile,
  outputOf,
  pageTest,
  runTyped,
  waitForMessage,
  waitForText,
} from "./harness.js";

pageTest(
  "typed statements are completed, and the transcript is a test that passes",
  LAPTOP,
  async (page, player) => {
    await runTyped(page, "deal HK H7 SQ SK");
    await page.locator("#typed").pressSequentially("move c1");
    await waitForText(page, "#objection", "cannot go on");
    await page.fill("#typed", "move ");
    await page.locator("#offers").getByText("d3").click();
    await expectStatement(page, "move d3 ", () => page.press("#typed", "Enter"));
    await page.fill("#typed", "sco");
    await page.press("#typed", "Tab");
    await page.waitForFunction(() => document.getElementById("typed").value === "score ");
    await page.fill("#typed", "for n in 1..2");
    await page.press("#typed", "Enter");
    await page.waitForFunction(() => document.getElementById("typed").value.endsWith("\n  "));
    await page.keyboard.type("echo <img src=x> $n; end\n");
    await waitForText(page, "#log .output", "<img src=x> 2");
    assert.equal(await page.locator("img").count(), 0);

    const path = await player.download(page, "#download-test", "transcript.puz");
    assert.match(readFileSync(path, "utf8"), /move d3\n[^]*check table = SK H7 SQ/);
    assert.match(player.runPuz("test", "transcript.puz"), /1 passed/);
  },
);

pageTest("a script is stepped through without touching the game", LAPTOP, async (page) => {
  await openFile(page, "bad.puz", "deal 1\nmvoe b1");
  await waitForMessage(page, "bad.puz cannot be opened: line 2");
  await openFile(page, "game.puz", "deal HK H7 SQ SK\nmove b1 c1\ncheck score = 1\n");
  await waitForText(page, "#frame-shown", "1 of 4");
  await clickButton(page, "Next");
  await waitForMessage(page, "1 of 2: b1");
  await clickButton(page, "First failure");
  await waitForText(page, "#source [aria-current]", "check score = 1");
  await clickButton(page, "Close");
  await waitForText(page, "#title", "Objective 1");

  await openFile(page, "game.puz", "deal HK H7 SQ SK");
  await expectStatement(page, "load from-script.puz", () => clickButton(page, "Play from here"));
  await expectStatement(page, 'deal from "deck.txt"', () =>
    openFile(page, "deck.txt", "king of hearts\n7 of hearts"),
  );
  await openFile(page, "huge.puz", "#".repeat(2 ** 20 + 1));
  await waitForMessage(page, "larger than the limit");
});

pageTest("a long search freezes nothing, and can be stopped", LAPTOP, async (page) => {
  await runTyped(page, "deal 1");
  await page.fill("#typed", "budget 1000000000000; while playing; wins; end");
  await page.press("#typed", "Enter");
  await waitForText(page, "#working", "Searching");
  await clickButton(page, "Rules");
  await page.keyboard.press("Escape");
  await clickButton(page, "Stop");
  await waitForMessage(page, "Stopped");
  assert.equal((await cardsInRow(page)).length, 52);
  await expectStatement(page, "hint", () => clickButton(page, "Hint"));
});

pageTest("a reload, a second tab and a restart lose nothing", LAPTOP, async (page, player) => {
  await runTyped(page, "deal HK H7 SQ SK; move b1");
  await page.reload();
  await locateCard(page, "H7").waitFor();
  assert.deepEqual(await cardsInRow(page), ["H7", "SQ", "SK"]);
  const other = await player.openTab();
  await locateCard(other, "SK").click();
  await expectStatement(other, "move c1", () => locateCard(other, "SQ").click());
  await waitForMessage(page, "Game over");

  page = await player.restart();
  await expectStatement(page, "undo", () => clickButton(page, "Undo"));
  await locateCard(page, "SQ").waitFor();
});

pageTest(
  "an endless loop is stopped, also over a script, and the games still download",
  LAPTOP,
  async (page, player) => {
    await runTyped(page, "deal 7; move random");
    await page.fill("#typed", "while playing; move random; undo; end");
    await page.press("#typed", "Enter");
    await page.locator("#stop").click();
    await waitForMessage(page, "Stopped");
    player.runPuz("test", await player.download(page, "#download-test", "transcript.puz"));
    assert.match(await outputOf(page, "score"), /^5[01]$/);

    await openFile(page, "short.puz", "deal 1");
    await waitForText(page, "#frame-shown", "1 of 1");
    await openFile(page, "endless.puz", "deal 1; budget 1000000000000; while playing; wins; end");
    await page.locator("#stop").click();
    await page.locator("#working").waitFor({ state: "hidden" });
    await page.click("#close-replay");
    await waitForText(page, "#title", "Deal 7");
  },
);

pageTest("a long paste runs once, and is not put back", LAPTOP, async (page) => {
  await page.fill("#typed", `deal 3 # ${"x".repeat(9000)}`);
  await page.press("#typed", "Enter");
  await waitForText(page, "#title", "Deal 3");
  assert.equal(await page.inputValue("#typed"), "");
});

pageTest("a link opens the same game, and loses none", LAPTOP, async (page, player) => {
  await runTyped(page, "rules relaxed; deal 1 cards 9; move a+3");
  const cards = await cardsInRow(page);
  await clickButton(page, "Share");
  await page.locator("#sharing").waitFor();
  const bare = await page.inputValue("#link");
  await page.check("#link-moves");
  const moved = await page.inputValue("#link");
  await page.keyboard.press("Escape");

  await runTyped(page, "rules classic; objective 2; solve 1; deal 7; move random");
  const other = await player.openTab(moved);
  await waitForText(other, "#title", "Deal 1 (9 cards)");
  assert.deepEqual([await cardsInRow(other), new URL(other.url()).hash], [cards, ""]);
  await other.goto(bare);
  await clickButton(other, "Restart");
  await other.locator("#row .pile").nth(8).waitFor();
  assert.match(await outputOf(other, "rules"), /right 1 3/);
  await other.goto(bare.slice(0, -12));
  await waitForMessage(other, "This link is damaged");
  await clickButton(other, "Statistics");
  await waitForText(other, "#left", "Deal 7Classic, 51 piles");
});

pageTest("what is exported can be imported somewhere else", LAPTOP, async (page, player) => {
  await runTyped(page, "keep zoo; a20W c22E f21E");
  await clickButton(page, "Statistics");
  const path = await player.download(page, "#export", "puz-progress.json");
  await player.context.close();
  rmSync(player.progress, { recursive: true, force: true });
  player.context = await browser.newContext(LAPTOP);
  page = await player.restart();
  await page.setInputFiles("#import-file", path);
  await waitForMessage(page, "Added 1 solved puzzle");
  await clickButton(page, "Statistics");
  await page.getByLabel("Objective 1, solved without help").waitFor();
  await waitForText(page, "#books", "zoo");
});

function blockStorage() {
  const get = () => {
    throw new DOMException("", "SecurityError");
  };
  for (const name of ["sessionStorage", "localStorage", "indexedDB"])
    Object.defineProperty(window, name, { get });
  Object.defineProperty(navigator, "serviceWorker", { get });
}

pageTest("it plays with storage blocked", { ...LAPTOP, prepare: blockStorage }, async (page) => {
  await expectStatement(page, /^deal winnable/, () => clickButton(page, "Accordion"));
  await page.fill("#typed", "while playing; score; end");
  await page.press("#typed", "Enter");
  await page.locator("#stop").click();
  await waitForMessage(page, "Stopped");
  assert.equal(await outputOf(page, "score"), "12");
  if (SITE) await waitForText(page, "#warning", "does not let puz keep anything");
});

pageTest("the banner says truly how puz stands", { ...LAPTOP, skip: Boolean(SITE) }, async (page, player) => {
  player.server.kill("SIGSTOP");
  await waitForText(page, "#warning", /not answering.*Your games are kept/);
  player.server.kill("SIGCONT");
  await page.locator("#warning").waitFor({ state: "hidden" });
  rmSync(player.progress, { recursive: true });
  writeFileSync(player.progress, "");
  await runTyped(page, "deal 1");
  await waitForText(page, "#warning", "cannot be kept");
  await player.stopServer();
  await waitForText(page, "#warning", /not running any more.*have not been kept/);
});
