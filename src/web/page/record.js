// The Statistics dialog, which shows the player's unfinished games, solved objectives and Accordion
// results, and the level slider above the Dinosaurs board.

/** @import { DealResults, ObjectiveStatus, RecordView, Reply, SavedGameView } from "./types.js" */

import {
  bindFilePicker,
  byId,
  capitalise,
  createBoardSvg,
  createButton,
  createCardSvg,
  createElement,
  download,
  plural,
} from "./dom.js";
import { art, request } from "./requests.js";
import { app, enqueue, onChange, runGesture, sendChange, updateApp } from "./session.js";

/**
 * A change to the record. A saved game is named by its id.
 * @typedef {{ resume: string } | { remove: string } | "resetStatistics"} RecordAction
 */

/** @typedef {SavedGameView & { id: string }} SavedGame A saved game, with the id that the session knows. */

/** The number of saved games that are drawn at a time. A player may have thousands. */
const SAVED_GAMES_PER_BATCH = 50;

const dialog = byId("record", HTMLDialogElement);
const levelSlider = byId("level", HTMLInputElement);
const bookSelect = byId("books", HTMLSelectElement);

/**
 * Fetches the player's record.
 * @returns {Promise<RecordView | undefined>} undefined if the request fails
 */
const fetchRecord = () => enqueue(() => request("record"));

/**
 * Asks the session to change the record, and shows its reply.
 * @param {RecordAction} action
 * @param {typeof app.mode} mode the mode to be in afterwards
 */
function changeRecord(action, mode = app.mode) {
  return enqueue(async () => {
    const query = { revision: app.session.revision, designing: mode === "design" };
    /** @type {Reply} */
    const { state, advice } = await request("record", query, JSON.stringify(action));
    updateApp({ session: state, advice, mode });
  });
}

/**
 * Asks a question, and if the player agrees, changes the record and shows it again.
 * @param {string} question
 * @param {RecordAction} action
 */
async function confirmChange(question, action) {
  if (!confirm(question)) return;
  await changeRecord(action);
  await openDialog();
}

/**
 * Starts the first unsolved objective of a level, or its first objective if all are solved.
 * @param {string} [level] if omitted, the session chooses the objective that the player has reached
 */
export async function playUnsolved(level) {
  const record = await fetchRecord();
  if (!record) return;

  const objectives = record.ticks.filter((objective) => objective.level === level);
  const firstOfLevel = objectives.find(({ isSolved }) => !isSolved) ?? objectives[0];
  const number = level ? firstOfLevel?.number : record.next;
  if (number === undefined) updateApp({ advice: { text: `This book has no ${level} puzzle.` } });
  else await runGesture(`objective ${number ?? "none"}`);
}

/**
 * Returns the symbol and the words for the player's result on an objective.
 * @param {ObjectiveStatus} objective
 */
function describeResult({ isSolved, isUnaided }) {
  if (isUnaided) return { symbol: "★", words: "solved without help" };
  if (isSolved) return { symbol: "✓", words: "solved" };
  return { symbol: "", words: "not solved" };
}

/**
 * Creates the button that starts an objective. The current objective is shown, and not started again.
 * @param {ObjectiveStatus} objective
 */
function createObjectiveButton(objective) {
  const { number, isSolved, isCurrent } = objective;
  const { symbol, words } = describeResult(objective);
  const properties = {
    className: isSolved ? "solved" : "",
    ariaLabel: `Objective ${number}, ${words}`,
    ariaCurrent: `${isCurrent}`,
    onclick() {
      dialog.close();
      if (!isCurrent) runGesture(`objective ${number}`);
      else if (app.game?.name !== "dinosaurs" || app.mode !== "play") runGesture("game dinosaurs");
    },
  };
  return createButton(properties, `${number}`, createElement("b", {}, symbol));
}

/**
 * Creates the button that resumes an unfinished game.
 * @param {SavedGame} game
 */
function createResumeButton({ id, title, detail, art: boardArt, cards }) {
  const onclick = () => {
    dialog.close();
    changeRecord({ resume: id }, "play");
  };
  const pictures = boardArt
    ? [createBoardSvg(boardArt)]
    : cards.map((card) => createCardSvg(art.cards[card].art));
  return createButton(
    { onclick },
    createElement("span", { className: "picture" }, ...pictures),
    createElement("b", {}, capitalise(title)),
    createElement("span", {}, detail),
  );
}

/**
 * Creates the entry for an unfinished game: a button that resumes it, above one that removes it.
 * @param {SavedGame} game
 */
function createSavedGameEntry(game) {
  const { id, title, detail } = game;
  const question = `Remove ${title} (${detail})? Its moves will be lost.`;
  const onclick = () => confirmChange(question, { remove: id });
  const removeButton = createButton({ ariaLabel: `Remove ${title}`, onclick }, "Remove");
  removeButton.style.justifyContent = "center";

  const entry = createElement("div", {}, createResumeButton(game), removeButton);
  entry.style.cssText = "display: grid; flex: 0 0 8.5rem; grid-template-rows: 1fr auto; gap: 0.2rem";
  return entry;
}

/**
 * Adds the first batch of `games` to the list, and then a button for the next batch if there is one.
 * @param {SavedGame[]} games
 */
function appendSavedGames(games) {
  const entries = games.slice(0, SAVED_GAMES_PER_BATCH).map(createSavedGameEntry);
  byId("left").append(...entries);

  const others = games.slice(SAVED_GAMES_PER_BATCH);
  if (others.length > 0) {
    const onclick = () => {
      moreButton.remove();
      appendSavedGames(others)[0].querySelector("button")?.focus();
    };
    const moreButton = createButton({ onclick }, `Show more (${plural(others.length, "game")})`);
    byId("left").append(moreButton);
  }
  return entries;
}

/**
 * Creates the table of results for one set of rules and size of deal.
 * @param {DealResults} results
 */
function createResultsTable({ rules, cards, played, won, wonWithHelp, best, streak, longestStreak }) {
  const figures = {
    Played: played,
    Won: won,
    "Won with help": wonWithHelp,
    "Fewest piles": best,
    "Wins in a row": streak,
    "Most in a row": longestStreak,
  };
  const items = Object.entries(figures).map(([name, figure]) =>
    createElement("div", {}, createElement("dt", {}, name), createElement("dd", {}, `${figure}`)),
  );
  const heading = createElement("h3", {}, `${rules}, ${plural(cards, "card")}`);
  return createElement("div", {}, heading, createElement("dl", {}, ...items));
}

/**
 * Renders the book's objectives as a grid for each level.
 * @param {ObjectiveStatus[]} objectives
 */
function renderObjectives(objectives) {
  const solvedCount = objectives.filter(({ isSolved }) => isSolved).length;
  byId("solved-count").textContent = `${solvedCount} of ${objectives.length} solved.`;

  const sections = art.levels.flatMap((level) => {
    const buttons = objectives.filter((objective) => objective.level === level).map(createObjectiveButton);
    if (buttons.length === 0) return [];
    return [createElement("h3", {}, capitalise(level)), createElement("div", {}, ...buttons)];
  });
  byId("ticks").replaceChildren(...sections);
}

/**
 * Renders the choice of book, which is hidden if there is only one.
 * @param {RecordView} record
 */
function renderBookSelect({ books, book: currentTitle }) {
  const options = books.map(({ title, statement }) =>
    createElement("option", { value: statement, selected: title === currentTitle }, title),
  );
  // The book in use is listed even if it is not one that the player has kept.
  if (!options.some(({ selected }) => selected)) {
    options.push(createElement("option", { value: "", selected: true }, currentTitle));
  }
  bookSelect.replaceChildren(...options);
  byId("books-field").hidden = options.length === 1;
}

/** Fetches the record and shows it, in a dialog that may be open already. */
async function openDialog() {
  const record = await fetchRecord();
  if (!record) return;

  renderObjectives(record.ticks);
  renderBookSelect(record);
  byId("left-section").hidden = record.left.length === 0;
  byId("left").replaceChildren();
  appendSavedGames(/** @type {SavedGame[]} */ (record.left));
  byId("no-standings").hidden = record.standings.length > 0;
  byId("standings").replaceChildren(...record.standings.map(createResultsTable));

  // The CSS puts this game's section first.
  dialog.dataset.first = app.game?.name;
  if (!dialog.open) dialog.showModal();
}

/** Shows the name of the level that the slider is at. */
function renderLevelName() {
  const name = art.levels[levelSlider.valueAsNumber];
  byId("level-shown").textContent = name;
  levelSlider.ariaValueText = name;
}

byId("show-record").onclick = openDialog;
byId("choose").onclick = openDialog;
bookSelect.onchange = async () => {
  const statement = bookSelect.value;
  if (statement && (await runGesture(statement))) await openDialog();
};
byId("export").onclick = () =>
  enqueue(async () => download({ name: "puz-progress.json", text: await request("export") }));
bindFilePicker("import", "import-file", (file) => {
  dialog.close();
  return sendChange("import", file, { name: file.name });
});

const RESET_QUESTION =
  "Reset the statistics? All results and stars will be lost. Saved games and books stay.";
byId("import").after(
  createButton({ onclick: () => confirmChange(RESET_QUESTION, "resetStatistics") }, "Reset statistics"),
);

levelSlider.max = `${art.levels.length - 1}`;
levelSlider.oninput = renderLevelName;
levelSlider.onchange = () => playUnsolved(art.levels[levelSlider.valueAsNumber]);
onChange(() => {
  const { game } = app;
  if (game?.name === "dinosaurs" && game.level) levelSlider.value = `${art.levels.indexOf(game.level)}`;
  renderLevelName();
});
