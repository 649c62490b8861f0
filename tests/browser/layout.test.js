// SHOTS names a folder for a picture of each screen.

import assert from "node:assert/strict";
import axe from "axe-core";

import {
  LANDSCAPE_PHONE,
  LAPTOP,
  PHONE,
  TABLET,
  clickButton,
  openFile,
  pageTest,
  runTyped,
  waitForMessage,
} from "./harness.js";

/** Each leads on from the one before, and ends by showing its screen. */
const SCREENS = {
  dinosaurs: async (page) => {
    await runTyped(page, "keep mine; objective 61; solve 1");
    await clickButton(page, "Hint");
    await page.locator(".suggested").waitFor();
  },
  refused: async (page) => {
    await runTyped(page, "objective 1");
    await page.click("#tile-a");
    await page.getByLabel("Cell 3, 1").click();
    await page.locator(".missing").waitFor({ state: "attached" });
  },
  deck: (page) => runTyped(page, "rules revenge c; deal 7"),
  lost: async (page) => {
    await runTyped(page, "rules classic; deal C5 C2 H2 H9 H8; c1 c1 c1");
    await waitForMessage(page, "Game over");
  },
  dealing: (page) => clickButton(page, "New deal").then(() => page.locator("#dealing").waitFor()),
  rules: (page) => clickButton(page, "Rules").then(() => page.locator("#rules").waitFor()),
  share: (page) => clickButton(page, "Share").then(() => page.locator("#sharing").waitFor()),
  record: (page) => clickButton(page, "Statistics").then(() => page.locator("#left").waitFor()),
  laying: (page) => clickButton(page, "Design").then(() => waitForMessage(page, "Lay the six")),
  drawing: (page) => clickButton(page, "Change puzzle 1").then(() => page.locator("#reveal").waitFor()),
  solution: (page) => clickButton(page, "Show a solution").then(() => page.locator("#tilings").waitFor()),
  script: (page) => openFile(page, "a.puz", "deal 1 cards 9").then(() => page.locator("#replay").waitFor()),
};

/** What is wrong with how the page fits. With large text it may scroll down, but never sideways. */
function misfits(mustFit) {
  window.scrollTo(0, 0);
  const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? ["it scrolls sideways"] : [];
  const each = (selector, isBad, fault) => {
    for (const element of document.querySelectorAll(selector)) {
      const name = element.id || element.textContent.slice(0, 20);
      if (element.checkVisibility() && isBad(element, element.getBoundingClientRect()))
        faults.push(`${name} ${fault}`);
    }
  };
  const stage = document.getElementById("stage").getBoundingClientRect();
  const sticksOut = (_, box) =>
    ["top", "left"].some((side) => box[side] < stage[side] - 1) ||
    ["bottom", "right"].some((side) => box[side] > stage[side] + 1);
  each("#board, #goal, #tray, #hand", sticksOut, "sticks out of the stage");
  each(
    "button:not(.pile), dialog, dialog > div",
    (element) => element.scrollWidth > element.clientWidth + 1,
    "is cut off",
  );
  each(
    "button, p, label",
    (element) => parseFloat(getComputedStyle(element).fontSize) < 12,
    "is too small to read",
  );
  each("#dinosaurs", () => document.getElementById("board").clientWidth < 240, "has too small a board");
  if (mustFit) {
    if (matchMedia("(pointer: coarse) and (orientation: portrait)").matches) {
      const isSmall = (_, box) => Math.min(box.width, box.height) < 43.5;
      each("button:not(.pile), select", isSmall, "is too small for a finger");
      each("header .tool span", (_, box) => box.width < 20, "has no label");
    }
    each("#stage, #message, #toolbar", (_, box) => box.bottom > clientHeight + 1, "is below the fold");
    each("#message-text", (element) => element.scrollHeight > element.clientHeight + 1, "is cut off");
    each("#goal > svg", (_, box) => box.width < 110, "is too small to copy");
  }
  return faults;
}

for (const [name, device, textSize] of [
  ["laptop", LAPTOP],
  ["tablet", TABLET],
  ["phone", PHONE],
  ["tall-phone", { ...PHONE, viewport: { width: 390, height: 844 } }],
  ["sideways", LANDSCAPE_PHONE],
  ["large-laptop", LAPTOP, "200%"],
  ["large-phone", PHONE, "150%"],
]) {
  pageTest(`every screen fits, and axe finds no fault: ${name}`, device, async (page) => {
    await page.evaluate((size) => (document.documentElement.style.fontSize = size ?? ""), textSize);
    await page.evaluate(axe.source);
    const faults = [];
    for (const [screen, show] of Object.entries(SCREENS)) {
      await show(page);
      await page.locator("#typed").blur();
      faults.push(...(await page.evaluate(misfits, !textSize)).map((fault) => `${screen}: ${fault}`));
      if (process.env.SHOTS)
        await page.screenshot({ path: `${process.env.SHOTS}/${name}-${screen}.png`, animations: "disabled" });
      if (name === "laptop" || name === "phone") {
        // A card's face is a picture, so the K on it need not be in the name "king of hearts".
        const options = { preload: false, rules: { "label-content-name-mismatch": { enabled: false } } };
        const { violations } = await page.evaluate((options) => window.axe.run(options), options);
        faults.push(...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes[0].target}`));
      }
      await page.keyboard.press("Escape");
    }
    assert.deepEqual(faults, []);
  });
}
