// Starts the real binary and a real browser. PUZ and CHROMIUM say where they are, if not as usual.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const PUZ = resolve(process.env.PUZ ?? "../../target/debug/puz");
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const TABLET = { viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** One player, with a folder and a browser profile of their own. */
export class Player {
  folder = mkdtempSync(join(tmpdir(), "puz-"));
  complaints = [];

  async startServer() {
    const env = { ...process.env, PUZ_PROGRESS: join(this.folder, "progress") };
    this.server = spawn(PUZ, ["serve", "--no-open", "--seed", "1"], { cwd: this.folder, env });
    [this.address] = await once(createInterface(this.server.stdout), "line");
  }

  async stopServer() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async openTab() {
    const page = await this.context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("console", (line) => /Content Security/.test(line.text()) && this.complaints.push(line.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith("http://127.0.0.1:")) this.complaints.push(request.url());
    });
    await page.goto(this.address);
    await page.locator("#stage > section:visible").waitFor();
    return page;
  }

  run(...words) {
    return execFileSync(PUZ, words, { cwd: this.folder, encoding: "utf8" });
  }
}

export function play(name, device, steps) {
  test(name, async () => {
    const player = new Player();
    await player.startServer();
    try {
      player.context = await browser.newContext(device);
      await steps(await player.openTab(), player);
      assert.deepEqual(player.complaints, []);
    } finally {
      await player.context?.close();
      await player.stopServer();
      rmSync(player.folder, { recursive: true });
    }
  });
}

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).last().waitFor();
export const says = (page, text) => sees(page, "#message", text);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
export const card = (page, name) => page.locator(`#row [data-card="${name}"]`);

/** Does something, and waits for the statement that it makes. */
export async function makes(page, statement, gesture) {
  const before = await page.locator("#log li").count();
  await gesture();
  const made = page.locator("#log li .typed").nth(before);
  await made.waitFor({ state: "attached" });
  if (statement instanceof RegExp) assert.match(await made.textContent(), statement);
  else assert.equal(await made.textContent(), statement);
}

export function type(page, statement) {
  return makes(page, statement, async () => {
    await page.fill("#typed", statement);
    await page.press("#typed", "Enter");
  });
}

export async function middleOf(locator) {
  await locator.evaluate(() => {
    window.scrollTo(0, 0);
    const slides = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
    return Promise.allSettled(slides.map((slide) => slide.finished));
  });
  await locator.click({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A spot of the Dinosaurs board, in cells. */
export async function spot(page, across, down) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  return { x: x + (across * width) / 4, y: y + (down * height) / 3 };
}

export async function dragByMouse(page, from, to, meanwhile = () => {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await meanwhile();
  await page.mouse.up();
}

export async function dragByFinger(page, from, to) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const part of [0.3, 0.7, 1, 1]) {
    await touch("touchMove", { x: from.x + part * (to.x - from.x), y: from.y + part * (to.y - from.y) });
  }
  await touch("touchEnd");
}
