import assert from "node:assert/strict";
import { join } from "node:path";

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
  type,
} from "./harness.js";

const tile = (page, letter) => middleOf(page.locator(`#tile-${letter}`));
const tap = (page, { x, y }) => page.touchscreen.tap(x, y);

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

  await makes(page, "remove c; place c21E", async () =>
    dragByMouse(page, await spot(page, 2.5, 2.5), await spot(page, 3, 1.5)),
  );
  await says(page, "Its land would lie on the water here");
  await page.locator(".refused circle.mark").waitFor();
  await makes(page, "place c22E", () => page.getByLabel("Cell 3, 2").click());
  await makes(page, "remove a", async () =>
    dragByMouse(page, await spot(page, 2.5, 0.5), await spot(page, 4.3, 0.5)),
  );
  await makes(page, "undo", () => press(page, "Undo"));

  await makes(page, "place f21E", async () =>
    dragByMouse(page, await tile(page, "f"), await spot(page, 3, 1.5)),
  );
  await says(page, "You solved it!");
  await makes(page, "next", () => press(page, "Next puzzle"));
  await press(page, "All puzzles");
  await page.getByLabel("Objective 1, solved without help").waitFor();
  await makes(page, "objective 41", () => page.getByLabel("Objective 41,").click());
  await makes(page, "objective 61", () => page.press("#level", "ArrowRight"));
});

play("a finger solves it on a phone", PHONE, async (page) => {
  await page.tap("#tile-a");
  await page.tap("#tile-a");
  await page.tap("#turn");
  await makes(page, "place a20W", async () => tap(page, await spot(page, 3.5, 0.5)));
  await makes(page, "place c22E", async () =>
    dragByFinger(page, await tile(page, "c"), await spot(page, 3, 2.5)),
  );
  await makes(page, "place f21E", async () =>
    dragByFinger(page, await tile(page, "f"), await spot(page, 3, 1.5)),
  );
  await says(page, "You solved it!");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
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
  await makes(page, "next", () => keys("Enter"));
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

play(
  "a drawn shape becomes an objective in a book that outlasts the server",
  LAPTOP,
  async (page, player) => {
    await press(page, "Design");
    await press(page, "Draw bridges");
    for (const cell of ["0, 0", "1, 0", "0, 1", "1, 1", "3, 1", "3, 2"])
      await page.getByLabel(`Cell ${cell}`).click();
    await sees(page, "#verdict", /solution.*difficulty/);
    await makes(page, /^objective \d{24} b\d\d.$/, () => press(page, "Start with tile b"));
    await page.fill("#book-name", "zoo");
    await makes(page, 'keep "zoo.book"', () => press(page, "Keep"));

    await makes(page, "objective none", () => press(page, "Lay tiles"));
    await type(page, "place a20Sb00Sc02Ed22Ee10Sf30N");
    await sees(page, "#verdict", "solution");
    await makes(page, 'objective shape; keep "zoo.book"', () => press(page, "Keep"));

    await player.stopServer();
    await player.startServer();
    page = await player.openTab();
    await press(page, "Design");
    await page.fill("#book-name", "zoo");
    await sees(page, "#book-count", "2 objectives");
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("#book-download")]);
    await file.saveAs(join(player.folder, file.suggestedFilename()));
    assert.match(player.run("book", "list", "zoo.book"), /001120111102112231424233 b/);
    const [printed] = await Promise.all([page.waitForEvent("popup"), page.click("#book-print")]);
    await sees(printed, "h1", "Dinosaurs: zoo");
    assert.equal(await printed.locator(".objective").count(), 2);
  },
);
