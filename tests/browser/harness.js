// What the browser tests share: starts a real browser and a server, and drives the page as a player would.
//
// Environment variables:
//   BROWSER                  "chromium" (the default) or "firefox"
//   SITE                     a folder that .ci/site has written, to test that instead of `puz serve`
//   PUZ, CHROMIUM, FIREFOX   the paths of the programs, if they are not in the usual places

/** @import { BrowserContext, BrowserContextOptions, Locator, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @typedef {{ x: number, y: number }} Point A position in the viewport, in CSS pixels. */

export const PUZ = resolve(process.env.PUZ ?? "../../target/debug/puz");
export const SITE = process.env.SITE;
const IS_FIREFOX = process.env.BROWSER === "firefox";

const TIMEOUT_MS = 20_000;
const POLL_INTERVAL_MS = 100;

/** The options of a touch screen. Firefox cannot be sent touches, so there the mouse stands in. */
const TOUCH = IS_FIREFOX ? {} : { hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const TABLET = { viewport: { width: 820, height: 1100 }, ...TOUCH };
export const PHONE = { viewport: { width: 375, height: 667 }, ...TOUCH };
export const LANDSCAPE_PHONE = { viewport: { width: 844, height: 390 }, ...TOUCH };

/**
 * Returns the path of the first of these programs that is on the PATH.
 * @param {string[]} names
 */
function findProgram(...names) {
  const script = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trim();
}

const downloadsPath = mkdtempSync(join(tmpdir(), "puz-"));

/** Launches the browser that BROWSER names. */
function launchBrowser() {
  if (IS_FIREFOX) {
    const executablePath = process.env.FIREFOX ?? findProgram("firefox", "firefox-esr");
    return firefox.launch({ channel: "moz-firefox", downloadsPath, executablePath });
  }
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium");
  return chromium.launch({ executablePath, downloadsPath, args: ["--disable-gpu", "--disable-quic"] });
}

/** The browser that all the tests of one file share. */
export const browser = await launchBrowser();
after(async () => {
  await browser.close();
  rmSync(downloadsPath, { recursive: true });
});

/**
 * Polls until `condition` holds, and fails the test if it never does.
 * @param {() => unknown} condition
 * @param {string} description the condition in words, for the failure's message
 */
export async function waitUntil(condition, description) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < TIMEOUT_MS / POLL_INTERVAL_MS, `never: ${description}`);
    await new Promise((wake) => setTimeout(wake, POLL_INTERVAL_MS));
  }
}

/**
 * Waits for the first line that a child process prints, and returns it.
 * @param {import("node:child_process").ChildProcess} child
 * @returns {Promise<string>}
 */
async function firstLineOf(child) {
  const [line] = await once(createInterface(child.stdout), "line");
  return line;
}

/** One test's player, who has a temporary folder, a server and a browser profile of their own. */
export class Player {
  folder = mkdtempSync(join(tmpdir(), "puz-"));
  /** The copy of the static site. It is in a subfolder of its host, to show that its paths are relative. */
  site = join(this.folder, "host/class/3b");
  /** The folder in which `puz serve` keeps the player's progress. */
  progress = join(this.folder, "progress");
  /** @type {string[]} Uncaught errors, policy violations and outside requests. Any one fails the test. */
  errors = [];
  /** The static site's port, or 0 until it has one. A restart keeps it, as storage belongs to the origin. */
  port = 0;
  /** The URL of the page. */
  address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  server;
  /** @type {BrowserContext | undefined} The browser profile. */
  context;

  /** Starts a plain file server if SITE is set, and otherwise `puz serve`. */
  async startServer() {
    if (SITE) {
      if (!this.port) cpSync(SITE, this.site, { recursive: true });
      const root = join(this.folder, "host");
      const args = ["-u", "-m", "http.server", "-b", "127.0.0.1", "-d", root, this.port];
      this.server = spawn("python3", args, { stdio: ["ignore", "pipe", "ignore"] });
      this.port = (await firstLineOf(this.server)).match(/port (\d+)/)[1];
      this.address = `http://127.0.0.1:${this.port}/class/3b/?seed=1`;
    } else {
      const env = { ...process.env, PUZ_PROGRESS: this.progress };
      this.server = spawn(PUZ, ["serve", "--no-open", "--seed", "1"], { cwd: this.folder, env });
      this.address = await firstLineOf(this.server);
    }
  }

  /** Kills the server, if it is still running, and waits for it to exit. */
  async stopServer() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** Closes every tab, restarts the server, and returns a new tab. */
  async restart() {
    await Promise.all(this.context.pages().map((page) => page.close()));
    await this.stopServer();
    await this.startServer();
    return this.openTab();
  }

  /**
   * Opens a tab whose errors are collected, and returns it once it shows a game.
   * @param {string} address
   */
  async openTab(address = this.address) {
    const page = await this.context.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (/Content.Security/.test(message.text())) this.errors.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127.0.0.1:/.test(request.url())) this.errors.push(request.url());
    });

    await page.goto(address);
    await page.locator("#stage > section:visible").waitFor();
    return page;
  }

  /**
   * Runs the `puz` command in the player's folder, and returns what it prints.
   * @param {string[]} args
   */
  runPuz(...args) {
    return execFileSync(PUZ, args, { cwd: this.folder, encoding: "utf8" });
  }

  /**
   * Clicks a button that downloads a file, moves the file to the player's folder, and returns its path.
   * @param {Page} page
   * @param {string} selector
   * @param {string} name the name that the file must have
   */
  async download(page, selector, name) {
    const path = join(this.folder, name);
    if (IS_FIREFOX) {
      // Firefox does not tell Playwright of a download that the page has generated.
      const savedPath = join(downloadsPath, name);
      await page.click(selector);
      await waitUntil(() => statSync(savedPath, { throwIfNoEntry: false })?.size, `${name} is downloaded`);
      renameSync(savedPath, path);
    } else {
      const [file] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
      assert.equal(file.suggestedFilename(), name);
      await file.saveAs(path);
    }
    return path;
  }
}

/**
 * Defines a test that gets a new player with the page open, and that fails if the page has any error.
 * @param {string} name
 * @param {BrowserContextOptions & { prepare?: () => void, skip?: boolean }} options a device, such as
 *   `LAPTOP`. `prepare` runs in each tab before the page's own scripts.
 * @param {(page: Page, player: Player) => Promise<void>} body
 */
export function pageTest(name, { prepare, skip, ...device }, body) {
  test(name, { skip }, async () => {
    const player = new Player();
    await player.startServer();
    try {
      player.context = await browser.newContext(device);
      if (prepare) await player.context.addInitScript(prepare);
      await body(await player.openTab(), player);
      assert.deepEqual(player.errors, []);
    } finally {
      await player.context?.close();
      await player.stopServer();
      rmSync(player.folder, { recursive: true });
    }
  });
}

/**
 * Waits until an element that matches `selector` shows `text`.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export function waitForText(page, selector, text) {
  return page.locator(selector, { hasText: text }).last().waitFor();
}

/**
 * Waits until the message under the game contains `text`.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export const waitForMessage = (page, text) => waitForText(page, "#message", text);

/**
 * Clicks the last button that has exactly this accessible name.
 * @param {Page} page
 * @param {string} name
 */
export const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).last().click();

/**
 * Returns the locator of the pile with this top card.
 * @param {Page} page
 * @param {string} card such as "HK"
 */
export const locateCard = (page, card) => page.locator(`#row [data-card="${card}"]`);

/**
 * Returns the top cards of the row, from left to right.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
export function cardsInRow(page) {
  return page.locator("#row [data-card]").evaluateAll((cards) => cards.map((card) => card.dataset.card));
}

/**
 * Performs `gesture`, and asserts that the next statement in the transcript is `expected`.
 * @param {Page} page
 * @param {string | RegExp} expected
 * @param {() => Promise<unknown>} gesture
 */
export async function expectStatement(page, expected, gesture) {
  const entryCount = await page.locator("#log li").count();
  await gesture();

  const statement = page.locator("#log li .typed").nth(entryCount);
  await statement.waitFor({ state: "attached" });
  if (expected instanceof RegExp) assert.match(await statement.textContent(), expected);
  else assert.equal(await statement.textContent(), expected);
}

/**
 * Types statements into the transcript's field, and waits until they have run.
 * @param {Page} page
 * @param {string} statements
 */
export function runTyped(page, statements) {
  return expectStatement(page, statements, async () => {
    await page.fill("#typed", statements);
    await page.press("#typed", "Enter");
  });
}

/**
 * Types statements, and returns what they print.
 * @param {Page} page
 * @param {string} statements
 */
export async function outputOf(page, statements) {
  await runTyped(page, statements);
  const lines = await page.locator("#log li").last().locator(".output").allTextContents();
  return lines.join("\n");
}

/**
 * Opens a file with this name and text, as the Open button does.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export function openFile(page, name, text) {
  return page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/**
 * Scrolls the page to its top, waits until nothing has slid for four frames, and returns an element's box.
 * @param {Locator} locator
 * @returns {Promise<Point & { width: number, height: number }>}
 */
function settledBoxOf(locator) {
  return locator.evaluate(async (element) => {
    window.scrollTo(0, 0);
    let stillFrames = 0;
    while (stillFrames < 4) {
      const isSliding = document.getAnimations().some((animation) => animation instanceof CSSTransition);
      stillFrames = isSliding ? 0 : stillFrames + 1;
      await new Promise(requestAnimationFrame);
    }
    return element.getBoundingClientRect().toJSON();
  });
}

/**
 * Returns the centre of an element, once it has stopped moving.
 * @param {Locator} locator
 * @returns {Promise<Point>}
 */
export async function centreOf(locator) {
  const { x, y, width, height } = await settledBoxOf(locator);
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Converts a position on the Dinosaurs board, which is 4 cells by 3, to one in the viewport.
 * @param {Page} page
 * @param {number} cellsAcross
 * @param {number} cellsDown
 * @returns {Promise<Point>}
 */
export async function boardPoint(page, cellsAcross, cellsDown) {
  const { x, y, width, height } = await settledBoxOf(page.locator("#board"));
  return { x: x + (cellsAcross * width) / 4, y: y + (cellsDown * height) / 3 };
}

/**
 * Taps a point with a finger, or clicks it in Firefox.
 * @param {Page} page
 * @param {Point} point
 */
export const tap = (page, { x, y }) => (IS_FIREFOX ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));

/**
 * Drags with the mouse.
 * @param {Page} page
 * @param {Point} from
 * @param {Point} to
 * @param {() => unknown} beforeRelease a step to run while the button is still down
 */
export async function dragByMouse(page, from, to, beforeRelease = () => {}) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await beforeRelease();
  await page.mouse.up();
}

/**
 * Drags with a finger, or with the mouse in Firefox.
 * @param {Page} page
 * @param {Point} from
 * @param {Point} to
 */
export async function dragByFinger(page, from, to) {
  if (IS_FIREFOX) return dragByMouse(page, from, to);

  // Playwright can only tap, so the touches go through Chromium's DevTools protocol.
  const devTools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", from);
  for (const fraction of [0.3, 0.7, 1, 1]) {
    const x = from.x + fraction * (to.x - from.x);
    const y = from.y + fraction * (to.y - from.y);
    await touch("touchMove", { x, y });
  }
  await touch("touchEnd");
}
