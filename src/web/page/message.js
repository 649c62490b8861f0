// The message under the game, which says what to do, what went wrong or how it ended, and its buttons.

/** @import { GameView, Offer } from "./types.js" */

import { byId, createButton, createElement, formatMessage } from "./dom.js";
import { art } from "./requests.js";
import { app, onChange, runGesture, updateApp } from "./session.js";

const CONFETTI_COUNT = 40;

const messageBar = byId("message");
const messageText = byId("message-text");
const actionBar = byId("message-actions");

/** The state of the message that the session does not know. */
const state = {
  /** The title of the won game that was last rendered, or "", so that a win is celebrated only once. */
  wonTitle: "",
};

/**
 * Returns the text to show when there is no advice and no ending.
 * @param {GameView} game
 */
function defaultText(game) {
  if (app.mode === "replay") return "";
  if (app.designer) return app.designer.verdict;
  return app.session.isInTest ? "This is a test, so nothing that you do now is remembered." : game.task;
}

/**
 * Runs an offer's statement, and then shows its follow-up advice.
 * @param {Offer} offer
 */
async function acceptOffer({ statement, then: followUp }) {
  const hasRun = await runGesture(statement);
  if (hasRun && followUp) updateApp({ advice: followUp });
}

/**
 * Creates a button that runs a statement.
 * @param {string} label
 * @param {string} statement
 * @param {string} className
 */
function createAction(label, statement, className = "") {
  return createButton({ className, onclick: () => runGesture(statement) }, label);
}

/**
 * Creates the buttons beside the message: the advice's offer, and a way on from a test or a finished game.
 * @param {GameView} game
 */
function createActions(game) {
  if (app.mode !== "play") return [];

  const offer = app.advice?.offer;
  const offered = offer
    ? [createButton({ className: "primary", onclick: () => acceptOffer(offer) }, offer.label)]
    : [];
  if (app.session.isInTest) return [...offered, createAction("Back to my game", "resume")];
  if (!game.isOver) return offered;

  const isStuck = game.name === "dinosaurs" && game.tiles.length < Object.keys(art.tiles).length;
  if (isStuck) return offer ? offered : [createAction("Hint", "hint", "primary")];

  const label = game.name === "dinosaurs" ? "Next puzzle" : "Next deal";
  return [...offered, createAction(label, "next winnable", offer ? "" : "primary")];
}

/** Drops confetti over the game. The CSS animates each piece from its two custom properties. */
function showConfetti() {
  const pieces = Array.from({ length: CONFETTI_COUNT }, (_, index) => {
    const piece = createElement("i", { onanimationend: () => piece.remove() });
    piece.style.setProperty("--across", `${(index + Math.random()) / CONFETTI_COUNT}`);
    piece.style.setProperty("--chance", `${Math.random()}`);
    return piece;
  });
  byId("confetti").replaceChildren(...pieces);
}

/** Renders the message's text and its colour. */
function renderText() {
  const { game, advice, mode } = app;
  const ending = mode !== "design" && game?.isOver && !app.session.isInTest ? game.task : null;
  const news = [advice?.refusal ? null : ending, advice?.text].filter(Boolean).join(" ");
  const text = news || (game ? defaultText(game) : "");

  // A screen reader speaks the text whenever it is rewritten. Only advice is worth repeating.
  if (messageText.dataset.text !== text || advice) messageText.replaceChildren(...formatMessage(text));
  messageText.dataset.text = text;

  if (advice?.refusal) messageBar.dataset.tone = "refused";
  else if (ending && game?.isWon) messageBar.dataset.tone = "won";
  else messageBar.dataset.tone = news ? "advised" : "";
}

/** Starts or clears the confetti, and returns whether the game has just been won. */
function updateCelebration() {
  const { game } = app.session;
  const wonTitle = game?.isWon ? game.title : "";
  const isShowingWin = wonTitle !== "" && app.mode === "play";
  const isNewWin = isShowingWin && wonTitle !== state.wonTitle;
  state.wonTitle = wonTitle;

  if (isNewWin) showConfetti();
  if (!isShowingWin) byId("confetti").replaceChildren();
  return isNewWin;
}

/** Moves the focus to the message's first button, or to the game if there is none. */
function focusFirstAction() {
  const target =
    actionBar.querySelector("button") ?? document.querySelector("#stage > :not([hidden]) [tabindex='0']");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

onChange(() => {
  renderText();

  const hadFocus = actionBar.contains(document.activeElement);
  actionBar.replaceChildren(...(app.game ? createActions(app.game) : []));

  // A win takes the focus too, but not from someone who is typing statements.
  const isNewWin = updateCelebration();
  if (hadFocus || (isNewWin && !byId("side").contains(document.activeElement))) focusFirstAction();
});
