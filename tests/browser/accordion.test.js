import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  TABLET,
  cardsInRow,
  centreOf,
  clickButton,
  dragByFinger,
  dragByMouse,
  expectStatement,
  locateCard,
  outputOf,
  pageTest,
  runTyped,
  tap,
  waitForMessage,
  waitForText,
} from "./harness.js";

pageTest("a mouse wins a whole deck, which fits on the screen", LAPTOP, async (page, player) => {
  await expectStatement(page, /^deal winnable/, () => clickButton(page, "Accordion"));
  await clickButton(page, "New deal");
  await page.fill("#deal-size", "52");
  await page.selectOption("#deal-source", "number");
  await page.fill("#deal-number", "7");
  await expectStatement(page, "deal 7", () => clickButton(page, "Deal"));
  for (const pile of await page.locator("#row .pile").all()) {
    const { x, y, width, height } = await pile.boundingBox();
    assert.ok(
      x > 0 &&
        y > 0 &&
        x + width < LAPTOP.viewport.width &&
        y + height < LAPTOP.viewport.height &&
        width > 48,
    );
  }
  await page.selectOption("#watch", "kings");
  assert.equal(await page.locator("#row .watched").count(), 4);

  for (const [count, move] of player.runPuz("-e", "deal 7; solve").trim().split(" ").slice(1).entries()) {
    const index = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".indexOf(move[0]);
    const [from, onto] = [index, index - Number(move[1])].map((place) =>
      page.locator("#row .pile").nth(place),
    );
    await expectStatement(page, `move ${move}`, async () => {
      if (count % 5 === 0) return dragByMouse(page, await centreOf(from), await centreOf(onto));
      await from.click();
      assert.match(await onto.getAttribute("aria-label"), /target/);
      await onto.click();
    });
  }
  await waitForMessage(page, "You won!");
  await clickButton(page, "Statistics");
  await waitForText(page, "#standings", "Classic, 52 cardsPlayed1Won1Won with help0");
});

pageTest("a click means the card that was pressed, though it slides away", LAPTOP, async (page) => {
  await runTyped(page, "deal HK H7 SQ SK S2");
  const { x, y } = await centreOf(locateCard(page, "SK"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await runTyped(page, "move b1");
  assert.notEqual((await centreOf(locateCard(page, "SK"))).x, x);
  await page.mouse.up();
  await expectStatement(page, "move c1", () => locateCard(page, "SQ").click());
  assert.deepEqual(await cardsInRow(page), ["H7", "SK", "S2"]);
});

pageTest("a finger loses, reviews, and then wins", PHONE, async (page) => {
  const drag = async (from, onto) =>
    dragByFinger(page, await centreOf(locateCard(page, from)), await centreOf(locateCard(page, onto)));
  await runTyped(page, "deal C5 C2 H2 H9 H8");
  await expectStatement(page, "move e on b", () => drag("H8", "C2"));
  await waitForMessage(
    page,
    "The eight of hearts cannot go on the two of clubs. It needs the same suit or number.",
  );
  await expectStatement(page, "move c1", () => drag("H2", "C2"));
  await expectStatement(page, "move c1", () => drag("H9", "H2"));
  await expectStatement(page, "move c1", () => drag("H8", "H9"));
  await waitForMessage(page, "Game over");
  await waitForMessage(page, "lost when the two of hearts went on the two of clubs");
  await expectStatement(page, "undo 3", () => clickButton(page, "Go back to it"));
  await waitForMessage(page, "Do not put the two of hearts on the two of clubs. Put the");
  assert.deepEqual(
    [await page.locator("#row .wrong").count(), await page.locator("#row .hinted").count()],
    [2, 2],
  );
  await expectStatement(page, /^move/, () => clickButton(page, "Do it"));
  await runTyped(page, "deal HK H7 SK S2");
  await tap(page, await centreOf(locateCard(page, "S2")));
  await expectStatement(page, "move d on b", async () => tap(page, await centreOf(locateCard(page, "H7"))));
  await waitForMessage(
    page,
    "The two of spades cannot reach the seven of hearts. A card goes 1 or 3 places to the left.",
  );
  await runTyped(page, "deal HK SK");
  await tap(page, await centreOf(locateCard(page, "SK")));
  await expectStatement(page, "move b1", async () => tap(page, await centreOf(locateCard(page, "HK"))));
  await waitForMessage(page, "You won!");
});

pageTest("the keyboard alone wins, with a stock and a move to the right", LAPTOP, async (page) => {
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await runTyped(page, "rules relaxed dealt 2; deal HK H7 SK");
  assert.deepEqual(await cardsInRow(page), ["HK", "H7"]);
  await page.locator("#row [tabindex='0']").focus();
  await expectStatement(page, "move a+1", () => keys("Home", "Enter", "ArrowRight", "Enter"));
  await expectStatement(page, "flip", () => keys("End", "Space"));
  await expectStatement(page, "move b1", () => keys("End", "Enter", "ArrowLeft", "Enter"));
  await waitForMessage(page, "You won!");
});

pageTest("PySolFC's deals and the named rules can be chosen", TABLET, async (page, player) => {
  await clickButton(page, "Accordion");
  await clickButton(page, "New deal");
  await page.selectOption("#deal-rules", "skidoo");
  await page.selectOption("#deal-source", "pysol");
  await page.fill("#deal-number", "#24");
  await expectStatement(page, "rules skidoo; deal pysol 24", () => clickButton(page, "Deal"));
  assert.equal((await cardsInRow(page)).join(" "), player.runPuz("-e", "deal pysol 24; table").trim());
  await waitForText(page, "#aim", "Get down to 2 piles. A card goes 2 or 3 places to the left");
  await expectStatement(page, "hint", () => clickButton(page, "Hint"));
  assert.equal(await page.locator("#row .hinted").count(), 2);
});

pageTest("a deal that is refused keeps its dialog open, and changes nothing", LAPTOP, async (page) => {
  await clickButton(page, "Accordion");
  await clickButton(page, "New deal");
  await page.selectOption("#deal-rules", "bayan");
  await page.fill("#deal-size", "13");
  await clickButton(page, "Deal");
  await waitForText(page, "#deal-refusal", "take an even number");
  await page.selectOption("#deal-rules", "classic");
  await page.selectOption("#deal-source", "pysol");
  await page.fill("#deal-number", "MS123");
  await expectStatement(page, "deal pysol ms123", () => clickButton(page, "Deal"));
  await clickButton(page, "New deal");
  await page.fill("#deal-words", "Relaxed");
  await page.fill("#deal-number", "#12345678901234567890");
  await expectStatement(page, "rules relaxed; deal pysol 12345678901234567890", () =>
    clickButton(page, "Deal"),
  );
  await page.locator("#dealing").waitFor({ state: "hidden" });
});

pageTest("each variant shows its goal and what to do now", PHONE, async (page) => {
  await runTyped(page, "rules dealt 1; deal HK H7 H2");
  await waitForMessage(page, "Turn the next card");
  await runTyped(page, "rules revenge c; deal HK H7 H2");
  await waitForText(page, "#aim", "Make one pile, with the two of hearts on top");
  assert.equal(await page.locator("#row .goal").getAttribute("data-card"), "H2");
  await runTyped(page, "solve");
  await expectStatement(page, "next winnable", () => clickButton(page, "Next deal"));
  assert.equal(await outputOf(page, "solvable"), "yes");
});

pageTest("Solve stops at a new deal", LAPTOP, async (page) => {
  await runTyped(page, "deal 7");
  await expectStatement(page, "solve 1", () => clickButton(page, "Solve"));
  await clickButton(page, "New deal");
  await page.locator("#solve[aria-pressed=false]").waitFor();
  await clickButton(page, "Deal");
  await waitForText(page, "#log .typed", "deal winnable");
  assert.equal((await cardsInRow(page)).length, 52);
});

pageTest("a number that is no deal's gets one plain cause", LAPTOP, async (page) => {
  await runTyped(page, "deal 3");
  await clickButton(page, "New deal");
  for (const [source, typed, cause] of [
    ["number", " , ", "from 0 to 4,294,967,295"],
    ["number", "MS12", `Choose "by PySolFC's number"`],
    ["number", "4294967296", "from 0 to 4,294,967,295"],
    ["number", "HK", "from 0 to 4,294,967,295"],
    ["pysol", "000", "start at 1"],
    ["pysol", "ms8589934592", "start at 1"],
  ]) {
    await page.selectOption("#deal-source", source);
    await page.fill("#deal-number", typed);
    await clickButton(page, "Deal");
    await waitForText(page, "#deal-refusal", cause);
  }
  await page.selectOption("#deal-source", "number");
  await page.fill("#deal-number", "4,294,967,295");
  await expectStatement(page, "deal 4294967295", () => clickButton(page, "Deal"));
});
