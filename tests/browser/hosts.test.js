// The static site behind hosts that redirect, move, fail, or carry two copies of it.

/** @import { IncomingMessage, ServerResponse } from "node:http" */

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";

import { LAPTOP, Player, SITE, browser, outputOf, runTyped, waitForText, waitUntil } from "./harness.js";

const RELEASED_PROGRESS = new URL("../released/progress/", import.meta.url);

const CONTENT_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A web server that has a copy of the site in every top-level folder, and an empty page at `/`. */
class Host {
  /** @type {(url: URL, response: ServerResponse) => unknown} Returns a true value if it takes a request. */
  intercept = () => false;
  server = createServer((request, response) => this.answer(request, response));
  origin = "";

  /** Starts listening on a free port. */
  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
  }

  /** Stops answering, as if the player were offline. */
  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /**
   * Sends the file that a request names, unless `intercept` takes the request.
   * @param {IncomingMessage} request
   * @param {ServerResponse} response
   */
  answer(request, response) {
    const url = new URL(request.url, this.origin);
    response.setHeader("Cache-Control", "no-store");
    if (this.intercept(url, response)) return;
    if (url.pathname === "/") return response.writeHead(200, { "Content-Type": "text/html" }).end("<p>");

    const path = join(SITE, url.pathname.replace(/^\/[^/]*\/?/, "") || "index.html");
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": CONTENT_TYPES[extname(path)] }).end(readFileSync(path));
  }

  /**
   * Redirects every path that matches `from` for good, and keeps its query.
   * @param {RegExp} from
   * @param {string} to the replacement for the part that matches
   */
  redirect(from, to) {
    this.intercept = ({ pathname, search }, response) =>
      from.test(pathname) && response.writeHead(301, { Location: pathname.replace(from, to) + search }).end();
  }
}

/**
 * Defines a test that gets a new player and two hosts, and that fails if a page has any error.
 * @param {string} name
 * @param {(player: Player, host: Host, otherHost: Host) => Promise<void>} body
 */
function hostTest(name, body) {
  test(name, { skip: !SITE }, async () => {
    const player = new Player();
    const hosts = [new Host(), new Host()];
    try {
      await Promise.all(hosts.map((host) => host.start()));
      player.context = await browser.newContext(LAPTOP);
      await body(player, ...hosts);
      assert.deepEqual(player.errors, []);
    } finally {
      await player.context?.close();
      for (const host of hosts) host.stop();
      rmSync(player.folder, { recursive: true });
    }
  });
}

/**
 * Opens a site, makes one move in deal 7, and closes the tab once the site is kept for offline use.
 * @param {Player} player
 * @param {string} address
 */
async function playOneMove(player, address) {
  const page = await player.openTab(address);
  await runTyped(page, "deal 7; move random");
  await waitUntil(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), "it is cached");
  await page.close();
}

/**
 * Opens a new tab, and returns what some statements print there.
 * @param {Player} player
 * @param {string} address
 * @param {string} statements
 */
async function outputAt(player, address, statements) {
  const page = await player.openTab(address);
  const output = await outputOf(page, statements);
  await page.close();
  return output;
}

hostTest("it works online, slowly and offline when index.html redirects to ./", async (player, host) => {
  const site = `${host.origin}/a/`;
  host.redirect(/index\.html$/, "");
  await playOneMove(player, `${site}index.html`);
  assert.equal(await outputAt(player, `${site}index.html`, "score"), "51");

  host.intercept = () => true;
  assert.equal(await outputAt(player, site, "score"), "51");

  host.intercept = (_, response) => response.writeHead(200, { "Content-Type": "text/html" }).write("<html>");
  assert.equal(await outputAt(player, site, "score"), "51");

  host.stop();
  assert.equal(await outputAt(player, site, "score"), "51");
  assert.equal(await outputAt(player, `${site}index.html`, "score"), "51");
});

hostTest("it works online and offline when ./ redirects to index.html", async (player, host) => {
  const site = `${host.origin}/a/`;
  host.redirect(/\/$/, "/index.html");
  await playOneMove(player, site);
  assert.equal(await outputAt(player, site, "score"), "51");

  host.stop();
  assert.equal(await outputAt(player, site, "score"), "51");
});

hostTest("a shared link follows a move to another host", async (player, host, newHost) => {
  await playOneMove(player, `${host.origin}/a/`);
  const sharer = await player.openTab(`${host.origin}/a/`);
  await sharer.click("#share");
  await sharer.locator("#link").waitFor();
  const link = await sharer.inputValue("#link");
  await sharer.close();

  host.redirect(/^\/a\//, `${newHost.origin}/b/`);
  const page = await player.openTab(link);
  assert.equal(await page.evaluate(() => location.href), `${newHost.origin}/b/`);
  assert.equal(await outputOf(page, "score"), "52");

  // The progress that the old origin holds can still be reached, to export it.
  assert.equal(await outputAt(player, `${host.origin}/a/?offline`, "score"), "51");
});

hostTest("a player and their progress follow a move within one origin", async (player, host) => {
  await playOneMove(player, `${host.origin}/a/`);
  host.redirect(/^\/a\//, "/b/");

  const page = await player.openTab(`${host.origin}/a/?seed=1`);
  assert.equal(page.url(), `${host.origin}/b/?seed=1`);
  assert.equal(await outputOf(page, "score"), "51");
  await runTyped(page, "move random");
  await page.close();

  // An old bookmark does not bring the old position back.
  assert.equal(await outputAt(player, `${host.origin}/a/`, "score"), "50");
});

hostTest("two sites under one origin have their own games, history and cache", async (player, host) => {
  const [first, second] = [`${host.origin}/a/`, `${host.origin}/ab/`];
  await playOneMove(player, first);

  const page = await player.openTab(second);
  await waitForText(page, "#title", "Objective 1");
  await page.press("#typed", "ArrowUp");
  assert.equal(await page.inputValue("#typed"), "");
  await runTyped(page, "deal 7 cards 9");
  await waitUntil(() => page.evaluate(() => Boolean(navigator.serviceWorker.controller)), "it is cached");

  host.stop();
  assert.equal(await outputAt(player, first, "score"), "51");
  assert.equal(await outputAt(player, second, "score"), "9");
});

/**
 * Runs in a page, and stores progress as earlier releases did, in version 1 of the database `puz`.
 * @param {Record<string, string>} files
 */
function storeAsReleased(files) {
  const request = indexedDB.open("puz", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("files");
    for (const [name, text] of Object.entries(files)) store.put(text, name);
    request.result.createObjectStore("stamp").put(57, 0);
  };
  // The connection stays open, like that of a tab which still runs the earlier release.
  return new Promise((resolve) => (request.onsuccess = () => resolve()));
}

/**
 * Runs in a page, and returns the files in a database.
 * @param {string} name
 */
async function readDatabase(name) {
  const resultOf = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const store = (await resultOf(indexedDB.open(name))).transaction("files").objectStore("files");
  const [names, texts] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  return Object.fromEntries(names.map((fileName, index) => [fileName, texts[index]]));
}

/** Returns the text of each progress file that a release wrote, by name. */
function readReleasedProgress() {
  const read = (name) => readFileSync(new URL(name, RELEASED_PROGRESS), "utf8");
  return Object.fromEntries(readdirSync(RELEASED_PROGRESS).map((name) => [name, read(name)]));
}

hostTest("each site starts with all that an earlier release stored, once", async (player, host) => {
  const files = readReleasedProgress();
  const oldTab = await player.context.newPage();
  await oldTab.goto(host.origin);
  await oldTab.evaluate(storeAsReleased, files);

  // Before the engine has touched them, the copies are exact.
  const folder = readdirSync(SITE).find((name) => name.startsWith("puz-"));
  const migrate = async (script) => void (await (await import(script)).openDatabase());
  await oldTab.evaluate(migrate, `/c/${folder}/database.js`);
  assert.deepEqual(await oldTab.evaluate(readDatabase, "puz /c/"), files);

  const statisticsAt = async (path) => {
    const page = await player.openTab(host.origin + path);
    await runTyped(page, "stats");
    const text = await page.locator("#log pre").last().textContent();
    await page.close();
    return Number(text.match(/(\d+) played/)[1]);
  };
  const played = await statisticsAt("/a/");
  assert.ok(played > 0);
  await outputAt(player, `${host.origin}/a/`, "deal SQ S2; b1");
  assert.equal(await statisticsAt("/a/"), played + 1);
  assert.equal(await statisticsAt("/b/"), played);
  assert.deepEqual(await oldTab.evaluate(readDatabase, "puz"), files);
});

/** The ways in which a host may fail to send a file. */
const FAILURES = {
  "is missing": (response) => response.writeHead(404).end(),
  "is cut off": (response) => response.destroy(),
  "is cut short": (response) => response.writeHead(200, { "Content-Type": "text/javascript" }).end("f({"),
};

for (const [file, failure] of [
  [/main\.js/, "is missing"],
  [/board\.js/, "is cut off"],
  [/storage\.js/, "is cut short"],
  [/worker\.js/, "is missing"],
  [/engine\.js/, "is cut off"],
  [/engine_bg\.wasm/, "is cut short"],
  [/games\.css/, "is missing"],
  [/\.(js|css|wasm)$/, "is cut off"],
]) {
  hostTest(
    `the first visit shows an error if ${file} ${failure}, and can try again`,
    async (player, host) => {
      host.intercept = ({ pathname }, response) => file.test(pathname) && FAILURES[failure](response);
      const page = await player.context.newPage();
      await page.goto(`${host.origin}/a/`);
      await waitForText(page, "[role=alert]", "did not load");
      assert.notEqual(await page.textContent("#title"), "Loading");

      host.intercept = () => false;
      await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Try again" }).click()]);
      await waitForText(page, "#title", "Objective 1");
      assert.equal(await page.locator("#load-error").count(), 0);
    },
  );
}
