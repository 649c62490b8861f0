import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  TABLET,
  answerTo,
  card,
  dragByFinger,
  dragByMouse,
  makes,
  middleOf,
  play,
  press,
  row,
  says,
  tap,
  sees,
  type,
} from "./harness.js";

play("a mouse wins a whole deck, which fits on the screen", LAPTOP, async (page, player) => {
  await makes(page, /^deal winnable/, () => press(page, "Accordion"));
  await press(page, "New deal");
  await page.fill("#deal-size", "52");
  await page.selectOption("#deal-source", "number");
  await page.fill("#deal-number", "7");
  await makes(page, "deal 7", () => press(page, "Deal"));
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

  for (const [count, move] of player.run("-e", "deal 7; solve").trim().split(" ").slice(1).entries()) {
    const index = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".indexOf(move[0]);
    const [from, onto] = [index, index - Number(move[1])].map((place) =>
      page.locator("#row .pile").nth(place),
    );
    await makes(page, `move ${move}`, async () => {
      if (count % 5 === 0) return dragByMouse(page, await middleOf(from), await middleOf(onto));
      await from.click();
      assert.match(await onto.getAttribute("aria-label"), /target/);
      await onto.click();
    });
  }
  await says(page, "You won!");
  await press(page, "Statistics");
  await sees(page, "#standings", "Classic, 52 cardsPlayed1Won1Won with help0");
});

play("a click means the card that was pressed, though it slides away", LAPTOP, async (page) => {
  await type(page, "deal HK H7 SQ SK S2");
  const { x, y } = await middleOf(card(page, "SK"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await type(page, "move b1");
  assert.notEqual((await middleOf(card(page, "SK"))).x, x);
  await page.mouse.up();
  await makes(page, "move c1", () => card(page, "SQ").click());
  assert.deepEqual(await row(page), ["H7", "SK", "S2"]);
});

play("a finger loses, reviews, and then wins", PHONE, async (page) => {
  const drag = async (from, onto) =>
    dragByFinger(page, await middleOf(card(page, from)), await middleOf(card(page, onto)));
  await type(page, "deal C5 C2 H2 H9 H8");
  await makes(page, "move e on b", () => drag("H8", "C2"));
  await says(page, "The eight of hearts cannot go on the two of clubs. It needs the same suit or number.");
  await makes(page, "move c1", () => drag("H2", "C2"));
  await makes(page, "move c1", () => drag("H9", "H2"));
  await makes(page, "move c1", () => drag("H8", "H9"));
  await says(page, "Game over");
  await says(page, "lost when the two of hearts went on the two of clubs");
  await makes(page, "undo 3", () => press(page, "Go back to it"));
  await says(page, "Do not put the two of hearts on the two of clubs. Put the");
  assert.deepEqual(
    [await page.locator("#row .wrong").count(), await page.locator("#row .hinted").count()],
    [2, 2],
  );
  await makes(page, /^move/, () => press(page, "Do it"));
  await type(page, "deal HK H7 SK S2");
  await tap(page, await middleOf(card(page, "S2")));
  await makes(page, "move d on b", async () => tap(page, await middleOf(card(page, "H7"))));
  await says(
    page,
    "The two of spades cannot reach the seven of hearts. A card goes 1 or 3 places to the left.",
  );
  await type(page, "deal HK SK");
  await tap(page, await middleOf(card(page, "SK")));
  await makes(page, "move b1", async () => tap(page, await middleOf(card(page, "HK"))));
  await says(page, "You won!");
});

play("the keyboard alone wins, with a stock and a move to the right", LAPTOP, async (page) => {
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await type(page, "rules relaxed dealt 2; deal HK H7 SK");
  assert.deepEqual(await row(page), ["HK", "H7"]);
  await page.locator("#row [tabindex='0']").focus();
  await makes(page, "move a+1", () => keys("Home", "Enter", "ArrowRight", "Enter"));
  await makes(page, "flip", () => keys("End", "Space"));
  await makes(page, "move b1", () => keys("End", "Enter", "ArrowLeft", "Enter"));
  await says(page, "You won!");
});

play("PySolFC's deals and the named rules can be chosen", TABLET, async (page, player) => {
  await press(page, "Accordion");
  await press(page, "New deal");
  await page.selectOption("#deal-rules", "skidoo");
  await page.selectOption("#deal-source", "pysol");
  await page.fill("#deal-number", "#24");
  await makes(page, "rules skidoo; deal pysol 24", () => press(page, "Deal"));
  assert.equal((await row(page)).join(" "), player.run("-e", "deal pysol 24; table").trim());
  await sees(page, "#aim", "Get down to 2 piles. A card goes 2 or 3 places to the left");
  await makes(page, "hint", () => press(page, "Hint"));
  assert.equal(await page.locator("#row .hinted").count(), 2);
});

play("a deal that is refused keeps its dialog open, and changes nothing", LAPTOP, async (page) => {
  await press(page, "Accordion");
  await press(page, "New deal");
  await page.selectOption("#deal-rules", "bayan");
  await page.fill("#deal-size", "13");
  await press(page, "Deal");
  await sees(page, "#deal-refusal", "take an even number");
  await page.selectOption("#deal-rules", "classic");
  await page.selectOption("#deal-source", "pysol");
  await page.fill("#deal-number", "MS123");
  await makes(page, "deal pysol ms123", () => press(page, "Deal"));
  await press(page, "New deal");
  await page.fill("#deal-words", "Relaxed");
  await page.fill("#deal-number", "#12345678901234567890");
  await makes(page, "rules relaxed; deal pysol 12345678901234567890", () => press(page, "Deal"));
  await page.locator("#dealing").waitFor({ state: "hidden" });
});

play("each variant shows its goal and what to do now", PHONE, async (page) => {
  await type(page, "rules dealt 1; deal HK H7 H2");
  await says(page, "Turn the next card");
  await type(page, "rules revenge c; deal HK H7 H2");
  await sees(page, "#aim", "Make one pile, with the two of hearts on top");
  assert.equal(await page.locator("#row .goal").getAttribute("data-card"), "H2");
  await type(page, "solve");
  await makes(page, "next winnable", () => press(page, "Next deal"));
  assert.equal(await answerTo(page, "solvable"), "yes");
});

play("Solve stops at a new deal", LAPTOP, async (page) => {
  await type(page, "deal 7");
  await page.evaluate(() => {
    for (const id of ["solve", "new-deal"]) document.getElementById(id).click();
    document.getElementById("deal-form").requestSubmit();
  });
  await sees(page, "#log .typed", "deal winnable");
  await page.locator("#solve[aria-pressed=false]").waitFor();
  assert.equal((await row(page)).length, 52);
});
