import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  TABLET,
  card,
  dragByFinger,
  dragByMouse,
  makes,
  middleOf,
  play,
  press,
  says,
  sees,
  type,
} from "./harness.js";

const row = (page) =>
  page.locator("#row [data-card]").evaluateAll((cards) => cards.map((card) => card.dataset.card));

play(
  "a mouse wins a whole deck, which fits on the screen",
  { ...LAPTOP, reducedMotion: "reduce" },
  async (page, player) => {
    await makes(page, /^deal winnable/, () => press(page, "Accordion"));
    await press(page, "New deal");
    await page.fill("#deal-size", "52");
    await page.selectOption("#deal-source", "number");
    await page.fill("#deal-number", "7");
    await makes(page, "rules classic; deal 7", () => press(page, "Deal"));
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
    await sees(page, "#standings tr", "classic5211");
  },
);

play("a finger loses, reviews, and then wins", PHONE, async (page) => {
  const drag = async (from, onto) =>
    dragByFinger(page, await middleOf(card(page, from)), await middleOf(card(page, onto)));
  await type(page, "deal C5 C2 H2 H9 H8");
  await makes(page, "move e on b", () => drag("H8", "C2"));
  await says(page, "they share neither suit nor rank");
  await makes(page, "move c1", () => drag("H2", "C2"));
  await makes(page, "move c1", () => drag("H9", "H2"));
  await makes(page, "move c1", () => drag("H8", "H9"));
  await says(page, "Game over");
  await page.locator("#message").getByText("Review").tap();
  await says(page, "It was lost by move 1");
  await makes(page, "undo 3", () => page.getByText("Go back to it").tap());
  await type(page, "deal HK SK");
  await card(page, "SK").tap();
  await makes(page, "move b1", () => card(page, "HK").tap());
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
  await page.fill("#deal-number", "24");
  await makes(page, "rules skidoo; deal pysol 24", () => press(page, "Deal"));
  assert.equal((await row(page)).join(" "), player.run("-e", "deal pysol 24; table").trim());
  await sees(page, "#remarks", "2 piles or fewer");
  await makes(page, "hint", () => press(page, "Hint"));
  assert.equal(await page.locator("#row .hinted").count(), 2);
});
