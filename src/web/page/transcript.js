// The transcript panel: a log of the statements that have run, and a field for typing more.

/** @import { Completion, TranscriptEntry } from "./types.js" */

import { byId, createButton, createElement, formatMessage } from "./dom.js";
import { request } from "./requests.js";
import { app, onChange, runGesture, sendChange } from "./session.js";
import { STORAGE_NAME } from "./transport.js";

const MAX_ENTRIES = 300;
const MAX_FIELD_ROWS = 8;

/** The `localStorage` key of the typed history, which is a JSON array of texts. */
const HISTORY_KEY = `${STORAGE_NAME} history v1`;
const MAX_HISTORY_ENTRIES = 1000;
/** The most characters of history to store, which leaves most of the origin's quota for other pages. */
const MAX_HISTORY_LENGTH = 200_000;

const log = byId("log");
const field = byId("typed", HTMLTextAreaElement);

/** The state of this panel that the session does not know. */
const state = {
  /** @type {string[]} What has been submitted from the field in any tab, oldest first. */
  history: [],
  /** Whether `history` has entries that the browser would not store. */
  hasUnsavedHistory: false,
  /** The index in `history` that the arrow keys have reached. One past the end is a new line. */
  historyIndex: 0,
  /** The revision up to which the log has its entries. */
  loggedRevision: 0,
};

/**
 * Splits a picture's text into nodes, with whatever stands between backticks in bold. Unlike `<code>`, bold
 * type stands out among monospaced text and keeps its columns.
 * @param {string} text
 */
function formatPicture(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? createElement("b", {}, part) : part));
}

/**
 * Creates the element for one line of output. Backticks mark code, except in what a script prints.
 * @param {{ tone: string, text: string }} line
 */
function createLineElement({ tone, text }) {
  if (tone === "picture") return createElement("pre", { className: tone }, ...formatPicture(text));
  if (tone === "output") return createElement("p", { className: tone }, text);
  return createElement("p", { className: tone }, ...formatMessage(text));
}

/**
 * Creates the list item for a submission and its output.
 * @param {TranscriptEntry} entry
 */
export function createEntryElement({ typed, lines, omitted }) {
  const statements = createElement("code", { className: "typed" }, typed);
  const item = createElement("li", {}, statements, ...lines.map(createLineElement));
  if (omitted) item.append(createElement("p", { className: "note" }, `and ${omitted} more lines`));
  return item;
}

/** Reads the history again, as another tab may have added to it, and moves to the new line at its end. */
function loadHistory() {
  try {
    const stored = state.hasUnsavedHistory ? null : JSON.parse(localStorage.getItem(HISTORY_KEY) ?? "null");
    if (Array.isArray(stored)) state.history = stored.filter((entry) => typeof entry === "string");
  } catch {
    // If storage is blocked or damaged, this tab's own history is used.
  }
  state.historyIndex = state.history.length;
}

/**
 * Returns the latest entries of the history that fit within the limits. An entry that is too long by itself
 * is left out, so that it does not push out all the others.
 */
function historyToStore() {
  const entries = state.history.filter(({ length }) => length <= MAX_HISTORY_LENGTH / 2);
  let totalLength = 0;
  const lastDropped = entries.findLastIndex(({ length }) => (totalLength += length) > MAX_HISTORY_LENGTH);
  return entries.slice(lastDropped + 1).slice(-MAX_HISTORY_ENTRIES);
}

/**
 * Adds a submission to the history, unless it repeats the last one, and stores the history.
 * @param {string} typed
 */
function addToHistory(typed) {
  loadHistory();
  if (typed !== state.history.at(-1)) state.history.push(typed);
  state.historyIndex = state.history.length;

  try {
    localStorage.setItem(HISTORY_KEY, JSON.stringify(historyToStore()));
    state.hasUnsavedHistory = false;
  } catch {
    state.hasUnsavedHistory = true;
  }
}

/**
 * Asks the session how `text` could go on.
 * @param {string} text
 * @returns {Promise<Completion | undefined>} undefined if the session is busy or gone
 */
const fetchCompletion = (text) => request("complete", {}, text).catch(() => undefined);

/**
 * Replaces the field's text.
 * @param {string} text
 */
function setField(text) {
  field.value = text;
  handleInput();
}

/** Fits the field's height to its text, and updates the suggestions. */
function handleInput() {
  field.rows = Math.min(field.value.split("\n").length, MAX_FIELD_ROWS);
  showSuggestions();
}

/**
 * Replaces the partly typed word before the caret with `word`.
 * @param {Completion} completion
 * @param {string} word
 */
function insertCompletion({ before }, word) {
  const after = field.value.slice(field.selectionStart);
  field.value = before + word + after;

  const caret = field.value.length - after.length;
  field.setSelectionRange(caret, caret);
  field.focus();
  showSuggestions();
}

/** Shows the words that could come at the caret, and any reason why the statement would be refused. */
async function showSuggestions() {
  const typed = field.value;
  const completion = typed ? await fetchCompletion(typed.slice(0, field.selectionStart)) : undefined;
  // The answer is out of date if the player has typed on.
  if (typed !== field.value) return;

  const buttons = completion?.words.map((word) =>
    createButton({ tabIndex: -1, onclick: () => insertCompletion(completion, word) }, word.trim()),
  );
  byId("objection").replaceChildren(...formatMessage(completion?.objection ?? ""));
  byId("offers").replaceChildren(...(buttons ?? []));
}

/**
 * Returns the longest text that all of `words` start with.
 * @param {string[]} words at least one word
 */
function commonPrefix(words) {
  let prefix = words[0];
  for (const word of words) {
    while (!word.startsWith(prefix)) prefix = prefix.slice(0, -1);
  }
  return prefix;
}

/** Completes the word at the caret as far as all candidates agree, but never shortens it. */
async function completeWord() {
  const typed = field.value;
  const completion = await fetchCompletion(typed.slice(0, field.selectionStart));
  if (!completion?.words.length || typed !== field.value) return;

  const prefix = commonPrefix(completion.words);
  if (completion.before.length + prefix.length >= field.selectionStart) insertCompletion(completion, prefix);
}

/** Runs the field's statements, or starts an indented line if a block still needs its `end`. */
async function submitField() {
  const typed = field.value;
  if (!typed.trim()) return;

  // From here on, the field holds only what the player types while the session is answering.
  field.value = "";
  const depth = (await fetchCompletion(typed))?.openBlocks ?? 0;
  if (depth > 0) return setField(`${typed}\n${"  ".repeat(depth)}${field.value}`);

  addToHistory(typed);
  handleInput();

  // Statements that did not reach the session are put back in the field.
  const reply = await sendChange("run", typed);
  if (!reply) setField(field.value || typed);
}

/**
 * Puts an earlier or a later submission in the field.
 * @param {number} step -1 for earlier, or 1 for later
 */
function recallHistory(step) {
  if (state.historyIndex === state.history.length) loadHistory();
  state.historyIndex = Math.max(0, Math.min(state.history.length, state.historyIndex + step));
  setField(state.history[state.historyIndex] ?? "");
}

/**
 * Handles Enter, Escape, Tab, and the up and down arrows, in the field.
 * @param {KeyboardEvent} event
 */
function handleKeyDown(event) {
  if (event.isComposing || event.shiftKey) return;

  // In an empty field, Tab moves the focus as usual. In new text of several lines, the arrows move the caret.
  const canComplete = field.value !== "";
  const canRecall = field.rows === 1 || field.value === state.history[state.historyIndex];

  if (event.key === "Enter") submitField();
  else if (event.key === "Escape") setField("");
  else if (event.key === "Tab" && canComplete) completeWord();
  else if (event.key === "ArrowUp" && canRecall) recallHistory(-1);
  else if (event.key === "ArrowDown" && canRecall) recallHistory(1);
  else return;
  event.preventDefault();
}

/** Downloads the session as a test that ends by checking the present position. */
function downloadTest() {
  const checks = `${app.session.game?.name === "accordion" ? "table" : "tiles"}; status`;
  // Once too much has run to record, the games can still be saved as they stand.
  runGesture(app.session.canRecord ? `${checks}; record! transcript` : "save! transcript");
}

field.oninput = handleInput;
field.addEventListener("keydown", handleKeyDown);
byId("download-test").onclick = downloadTest;

onChange(() => {
  byId("side").hidden = app.mode === "design";
  byId("transcript").hidden = app.mode === "replay";

  const newEntries = app.session.entries.filter(({ number }) => number > state.loggedRevision);
  if (newEntries.length === 0) return;

  state.loggedRevision = app.session.revision;
  log.append(...newEntries.map(createEntryElement));
  while (log.children.length > MAX_ENTRIES) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
});
