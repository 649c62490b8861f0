import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  TABLET,
  boardPoint,
  centreOf,
  clickButton,
  dragByFinger,
  dragByMouse,
  expectStatement,
  outputOf,
  pageTest,
  runTyped,
  tap,
  waitForMessage,
  waitForText,
} from "./harness.js";

const tile = (page, letter) => centreOf(page.locator(`#tile-${letter}`));

pageTest("a mouse solves the first objective, and goes on to the next", LAPTOP, async (page) => {
  await waitForText(page, "#title", "Objective 1 (starter)");
  await expectStatement(page, "place c22E", async () => {
    await dragByMouse(page, await tile(page, "c"), await boardPoint(page, 3.1, 2.4), () =>
      page.locator(".ghost").waitFor(),
    );
  });

  await page.click("#tile-a", { button: "right" });
  await page.mouse.wheel(0, 100);
  await page.getByLabel("tile a, red meat-eater, facing west").waitFor();
  await expectStatement(page, "place a20W", () => page.getByLabel("Cell 2, 0").click());

  await expectStatement(page, "place! c21E", async () =>
    dragByMouse(page, await boardPoint(page, 2.5, 2.5), await boardPoint(page, 3, 1.5)),
  );
  await waitForMessage(page, "Its land would lie on the water here");
  await page.locator(".refused circle.mark").waitFor();
  await page.keyboard.press("Escape");
  assert.match(await outputOf(page, "tiles"), /c22E/);
  await expectStatement(page, "remove a", async () =>
    dragByMouse(page, await boardPoint(page, 2.5, 0.5), await boardPoint(page, 4.3, 0.5)),
  );
  await expectStatement(page, "undo", () => clickButton(page, "Undo"));

  await expectStatement(page, "place f21E", async () =>
    dragByMouse(page, await tile(page, "f"), await boardPoint(page, 3, 1.5)),
  );
  await waitForMessage(page, "You solved it!");
  await expectStatement(page, "next winnable", () => clickButton(page, "Next puzzle"));
  await clickButton(page, "All puzzles");
  await page.getByLabel("Objective 1, solved without help").waitFor();
  await expectStatement(page, "objective 41", () => page.getByLabel("Objective 41,").click());
  await expectStatement(page, "objective 61", () => page.press("#level", "ArrowRight"));
  await page.keyboard.press("f");
  await page.locator("#tile-f[aria-pressed=true]").waitFor();
});

pageTest("a click that slips into the next cell still places the tile", LAPTOP, async (page) => {
  await page.click("#tile-c");
  const { x, y } = await boardPoint(page, 3, 2.5);
  await expectStatement(page, "place c22E", () => dragByMouse(page, { x: x - 2, y }, { x: x + 2, y }));
});

pageTest("a finger solves it on a phone", PHONE, async (page) => {
  for (const selector of ["#tile-a", "#tile-a", "#turn"])
    await tap(page, await centreOf(page.locator(selector)));
  await expectStatement(page, "place a20W", async () => tap(page, await boardPoint(page, 3.5, 0.5)));
  await expectStatement(page, "place c22E", async () =>
    dragByFinger(page, await tile(page, "c"), await boardPoint(page, 3, 2.5)),
  );
  await expectStatement(page, "place f21E", async () =>
    dragByFinger(page, await tile(page, "f"), await boardPoint(page, 3, 1.5)),
  );
  await waitForMessage(page, "You solved it!");
});

pageTest("the keyboard alone solves it", LAPTOP, async (page) => {
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await expectStatement(page, "place a20W", () => keys("a", "r", "r", "Enter"));
  await expectStatement(page, "remove a", () => keys("Delete"));
  await expectStatement(page, "undo", () => keys("Control+z"));
  await expectStatement(page, "place f21E", () => keys("f", "ArrowDown", "Enter"));
  await expectStatement(page, "place c22E", () => keys("Tab", "Enter", "Enter"));
  await expectStatement(page, "next winnable", () => keys("Enter"));
});

pageTest("help is marked on the board, and the solution is shown step by step", TABLET, async (page) => {
  await clickButton(page, "Nudge");
  await page.locator("#marks rect.mark").waitFor();
  await clickButton(page, "Hint");
  await page.locator("#marks .suggested").waitFor();
  await expectStatement(page, "place c22E", () => clickButton(page, "Do it"));
  await runTyped(page, "place a22E");
  await waitForMessage(page, "Another tile is already here");
  await runTyped(page, "restart; place a20S");
  await expectStatement(page, "solve 1", () => clickButton(page, "Step"));
  await expectStatement(page, "remove a", () => clickButton(page, "Do it"));
  await clickButton(page, "Solve");
  await waitForMessage(page, "You solved it!");
  assert.equal(await page.locator("#log .typed", { hasText: "solve 1" }).count(), 4);
});

pageTest("a placed tile turns when it is tapped again, and moves in one step", PHONE, async (page) => {
  await runTyped(page, "objective none; place b00W");
  await tap(page, await boardPoint(page, 0.5, 0.5));
  await expectStatement(page, "place! b00N", async () => tap(page, await boardPoint(page, 0.5, 0.5)));
  await waitForMessage(page, "Its land would lie on the water");
  await expectStatement(page, "place! b00E", async () => tap(page, await boardPoint(page, 0.5, 0.5)));
  await expectStatement(page, "place! b00S", async () => tap(page, await boardPoint(page, 0.5, 0.5)));
  await expectStatement(page, "undo", () => clickButton(page, "Undo"));
  assert.equal(await outputOf(page, "tiles"), "b00W");
});

pageTest("the keys work on a Cyrillic keyboard", LAPTOP, async (page) => {
  const key = (key, code, ctrlKey = false) => page.dispatchEvent("body", "keydown", { key, code, ctrlKey });
  await key("ф", "KeyA");
  await key("к", "KeyR");
  await key("к", "KeyR");
  await expectStatement(page, "place a20W", () => page.keyboard.press("Enter"));
  await expectStatement(page, "undo", () => key("я", "KeyZ", true));
});

pageTest(
  "a puzzle that was left comes back, and the current one is not begun again",
  LAPTOP,
  async (page, player) => {
    await runTyped(page, "place a20W");
    await clickButton(page, "All puzzles");
    await page.getByLabel("Objective 1,").click();
    await expectStatement(page, "objective 21", () => page.press("#level", "ArrowRight"));
    page = await player.restart();
    await waitForText(page, "#title", "Objective 21 (junior)");
    await clickButton(page, "All puzzles");
    await expectStatement(page, "resume 1", () =>
      page.locator("#left button", { hasText: "2 tiles to go" }).click(),
    );
    assert.equal(await outputOf(page, "played"), "a20W");
  },
);

pageTest("a bridge that a tile lacks is shown on the board and on the picture", LAPTOP, async (page) => {
  await runTyped(page, "place a21E");
  await waitForMessage(page, "The picture has a bridge here");
  assert.equal(await page.locator("#marks .missing, #goal .mark").count(), 2);
  await runTyped(page, "place c00E");
  await waitForMessage(page, "Another tile is already here");
  assert.equal(await page.locator("#marks .missing, #goal .mark").count(), 0);
});
