// The Statistics dialog, which shows the player's unfinished games, solved objectives and Accordion
// results, and the level slider above the Dinosaurs board.

/** @import { DealResults, ObjectiveStatus, RecordView, SavedGameView } from "./types.js" */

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

const dialog = byId("record", HTMLDialogElement);
const levelSlider = byId("level", HTMLInputElement);
const bookSelect = byId("books", HTMLSelectElement);

/**
 * Fetches the player's record.
 * @returns {Promise<RecordView | undefined>} undefined if the request fails
 */
const fetchRecord = () => enqueue(() => request("record"));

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
 * @param {SavedGameView} game
 * @param {number} index
 */
function createSavedGameButton({ title, detail, art: boardArt, cards }, index) {
  const onclick = () => {
    dialog.close();
    runGesture(`resume ${index + 1}`);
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
  byId("left").replaceChildren(...record.left.map(createSavedGameButton));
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

levelSlider.max = `${art.levels.length - 1}`;
levelSlider.oninput = renderLevelName;
levelSlider.onchange = () => playUnsolved(art.levels[levelSlider.valueAsNumber]);
onChange(() => {
  const { game } = app;
  if (game?.name === "dinosaurs" && game.level) levelSlider.value = `${art.levels.indexOf(game.level)}`;
  renderLevelName();
});
