import assert from "node:assert/strict";

import {
  LAPTOP,
  PHONE,
  TABLET,
  dragByFinger,
  dragByMouse,
  makes,
  middleOf,
  play,
  press,
  says,
  sees,
  spot,
  tap,
  answerTo,
  type,
} from "./harness.js";

const tile = (page, letter) => middleOf(page.locator(`#tile-${letter}`));

play("a mouse solves the first objective, and goes on to the next", LAPTOP, async (page) => {
  await sees(page, "#title", "Objective 1 (starter)");
  await makes(page, "place c22E", async () => {
    await dragByMouse(page, await tile(page, "c"), await spot(page, 3.1, 2.4), () =>
      page.locator(".ghost").waitFor(),
    );
  });

  await page.click("#tile-a", { button: "right" });
  await page.mouse.wheel(0, 100);
  await page.getByLabel("tile a, red meat-eater, facing west").waitFor();
  await makes(page, "place a20W", () => page.getByLabel("Cell 2, 0").click());

  await makes(page, "place! c21E", async () =>
    dragByMouse(page, await spot(page, 2.5, 2.5), await spot(page, 3, 1.5)),
  );
  await says(page, "Its land would lie on the water here");
  await page.locator(".refused circle.mark").waitFor();
  await page.keyboard.press("Escape");
  assert.match(await answerTo(page, "tiles"), /c22E/);
  await makes(page, "remove a", async () =>
    dragByMouse(page, await spot(page, 2.5, 0.5), await spot(page, 4.3, 0.5)),
  );
  await makes(page, "undo", () => press(page, "Undo"));

  await makes(page, "place f21E", async () =>
    dragByMouse(page, await tile(page, "f"), await spot(page, 3, 1.5)),
  );
  await says(page, "You solved it!");
  await makes(page, "next winnable", () => press(page, "Next puzzle"));
  await press(page, "All puzzles");
  await page.getByLabel("Objective 1, solved without help").waitFor();
  await makes(page, "objective 41", () => page.getByLabel("Objective 41,").click());
  await makes(page, "objective 61", () => page.press("#level", "ArrowRight"));
  await page.keyboard.press("f");
  await page.locator("#tile-f[aria-pressed=true]").waitFor();
});

play("a click that slips into the next cell still places the tile", LAPTOP, async (page) => {
  await page.click("#tile-c");
  const { x, y } = await spot(page, 3, 2.5);
  await makes(page, "place c22E", () => dragByMouse(page, { x: x - 2, y }, { x: x + 2, y }));
});

play("a finger solves it on a phone", PHONE, async (page) => {
  for (const selector of ["#tile-a", "#tile-a", "#turn"])
    await tap(page, await middleOf(page.locator(selector)));
  await makes(page, "place a20W", async () => tap(page, await spot(page, 3.5, 0.5)));
  await makes(page, "place c22E", async () =>
    dragByFinger(page, await tile(page, "c"), await spot(page, 3, 2.5)),
  );
  await makes(page, "place f21E", async () =>
    dragByFinger(page, await tile(page, "f"), await spot(page, 3, 1.5)),
  );
  await says(page, "You solved it!");
});

play("the keyboard alone solves it", LAPTOP, async (page) => {
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await makes(page, "place a20W", () => keys("a", "r", "r", "Enter"));
  await makes(page, "remove a", () => keys("Delete"));
  await makes(page, "undo", () => keys("Control+z"));
  await makes(page, "place f21E", () => keys("f", "ArrowDown", "Enter"));
  await makes(page, "place c22E", () => keys("Tab", "Enter", "Enter"));
  await makes(page, "next winnable", () => keys("Enter"));
});

play("help is marked on the board, and the solution is shown step by step", TABLET, async (page) => {
  await press(page, "Nudge");
  await page.locator("#marks rect.mark").waitFor();
  await press(page, "Hint");
  await page.locator("#marks .suggested").waitFor();
  await makes(page, "place c22E", () => press(page, "Do it"));
  await type(page, "place a22E");
  await says(page, "Another tile is already here");
  await type(page, "restart; place a20S");
  await makes(page, "solve 1", () => press(page, "Step"));
  await makes(page, "remove a", () => press(page, "Do it"));
  await press(page, "Solve");
  await says(page, "You solved it!");
  assert.equal(await page.locator("#log .typed", { hasText: "solve 1" }).count(), 4);
});

play("a placed tile turns when it is tapped again, and moves in one step", PHONE, async (page) => {
  await type(page, "objective none; place b00W");
  await tap(page, await spot(page, 0.5, 0.5));
  await makes(page, "place! b00N", async () => tap(page, await spot(page, 0.5, 0.5)));
  await says(page, "Its land would lie on the water");
  await makes(page, "place! b00E", async () => tap(page, await spot(page, 0.5, 0.5)));
  await makes(page, "place! b00S", async () => tap(page, await spot(page, 0.5, 0.5)));
  await makes(page, "undo", () => press(page, "Undo"));
  assert.equal(await answerTo(page, "tiles"), "b00W");
});

play("the keys work on a Cyrillic keyboard", LAPTOP, async (page) => {
  const key = (key, code, ctrlKey = false) => page.dispatchEvent("body", "keydown", { key, code, ctrlKey });
  await key("ф", "KeyA");
  await key("к", "KeyR");
  await key("к", "KeyR");
  await makes(page, "place a20W", () => page.keyboard.press("Enter"));
  await makes(page, "undo", () => key("я", "KeyZ", true));
});

play(
  "a puzzle that was left comes back, and the current one is not begun again",
  LAPTOP,
  async (page, player) => {
    await type(page, "place a20W");
    await press(page, "All puzzles");
    await page.getByLabel("Objective 1,").click();
    await makes(page, "objective 21", () => page.press("#level", "ArrowRight"));
    page = await player.restart();
    await sees(page, "#title", "Objective 21 (junior)");
    await press(page, "All puzzles");
    await makes(page, "resume 1", () => page.locator("#left button", { hasText: "2 tiles to go" }).click());
    assert.equal(await answerTo(page, "played"), "a20W");
  },
);
