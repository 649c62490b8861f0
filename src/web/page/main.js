// The entry point: starts the page, and switches between the two games and the designer.
//
// Each screen is a module that attaches its handlers when it is imported. A handler sends a request through
// session.js, which puts the reply in `app` and calls every `onChange` listener to render it. What only one
// screen needs, such as the tile in the hand, is in that module's own `state`.

import "./accordion.js";
import "./design.js";
import "./dinosaurs.js";
import "./double_click.js";
import "./message.js";
import "./replay.js";
import "./rules.js";
import "./toolbar.js";
import "./transcript.js";

import { DEFAULT_DEAL } from "./dealing.js";
import { byId, capitalise, createButton, tabStorage } from "./dom.js";
import { playUnsolved } from "./record.js";
import { app, enterMode, onChange, runGesture, updateApp } from "./session.js";
import { followLink } from "./share.js";

const SCREENS = /** @type {const} */ (["dinosaurs", "accordion", "design"]);

const tabs = SCREENS.map((screen) =>
  createButton({ id: `tab-${screen}`, onclick: () => switchTo(screen) }, capitalise(screen)),
);

/**
 * Shows the designer or a game. A game is started if none of its kind has been.
 * @param {typeof SCREENS[number]} screen
 */
async function switchTo(screen) {
  if (screen === "design") await enterMode("design");
  else if (app.session.game?.name === screen) await enterMode("play");
  else if (app.session.begun.includes(screen)) await runGesture(`game ${screen}`);
  else if (screen === "dinosaurs") await playUnsolved();
  else await runGesture(DEFAULT_DEAL);
}

/** Renders the tabs and the heading, and remembers the mode for a reload. */
function render() {
  const { game, mode } = app;
  const screen = mode === "play" ? game?.name : mode;
  for (const tab of tabs) tab.ariaCurrent = tab.id === `tab-${screen}` ? "page" : null;
  document.body.dataset.mode = mode;
  document.title = game ? `${capitalise(game.title)} – puz` : "puz";
  byId("title").textContent = capitalise(game?.title ?? "no game yet");
  byId("accordion-controls").hidden = screen !== "accordion";
  byId("dinosaurs-controls").hidden = screen !== "dinosaurs";
  tabStorage.set("mode", mode);
}

byId("tabs").append(...tabs);
byId("show-saved").onclick = () => byId("show-record").click();
for (const dialog of document.querySelectorAll("dialog")) {
  const close = () => dialog.close();
  dialog.prepend(createButton({ className: "close", ariaLabel: "Close", onclick: close }, "×"));
  // A press on the backdrop has the dialog itself as its target.
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) close();
  });
}
onChange(render);

await enterMode(tabStorage.get("mode") === "design" ? "design" : "play");
await followLink();
if (!app.game) {
  // Starting a puzzle clears the advice, but a message about a damaged link must stay on show.
  const { advice } = app;
  await playUnsolved();
  if (advice) updateApp({ advice });
}
