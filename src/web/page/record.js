// The player's record: statistics, and the book as a grid of ticks to choose from.

/** @import { PlayerRecord, Tick } from "./types.js" */

import { byId, capitalised, make } from "./dom.js";
import { art, ask } from "./server.js";
import { inTurn, now, onChange, run } from "./session.js";

const dialog = byId("record", HTMLDialogElement);
const level = byId("level", HTMLInputElement);
const books = byId("books", HTMLSelectElement);

/** @returns {Promise<PlayerRecord | undefined>} */
const fetchRecord = () => inTurn(() => ask("record"));

/**
 * Starts the first objective that is not solved, or else any.
 * @param {string} [wanted] a level
 */
export async function playUnsolved(wanted) {
  const record = await fetchRecord();
  const open = record?.ticks.find((tick) => !tick.isSolved && tick.level === (wanted ?? tick.level));
  return run(`objective ${open?.number ?? wanted ?? ""}`.trim());
}

/** @param {Tick} tick */
function tickButton({ number, isSolved, isUnaided }) {
  const [glyph, state] = isUnaided
    ? ["★", "solved without help"]
    : isSolved
      ? ["✓", "solved"]
      : ["", "not solved"];
  const onclick = () => {
    dialog.close();
    run(`objective ${number}`);
  };
  const properties = {
    className: isSolved ? "solved" : "",
    ariaLabel: `Objective ${number}, ${state}`,
    onclick,
  };
  return make("button", { type: "button", ...properties }, `${number}`, make("b", {}, glyph));
}

async function open() {
  const record = await fetchRecord();
  if (!record) return;
  const { ticks, standings } = record;
  byId("solved-count").textContent =
    `${ticks.filter(({ isSolved }) => isSolved).length} of ${ticks.length} solved.`;
  byId("ticks").replaceChildren(
    ...art.levels.flatMap((name) => {
      const buttons = ticks.filter((tick) => tick.level === name).map(tickButton);
      return buttons.length ? [make("h3", {}, capitalised(name)), make("div", {}, ...buttons)] : [];
    }),
  );
  const names = ["built-in.book", ...record.books];
  books.replaceChildren(
    make("option", { value: "" }, "choose"),
    ...names.map((name) => make("option", {}, name)),
  );
  byId("books-field").hidden = record.books.length === 0;
  byId("no-standings").hidden = standings.length > 0;
  byId("standings-table").hidden = standings.length === 0;
  byId("standings").replaceChildren(
    ...standings.map(({ rules, cards, played, won, best, streak, longestStreak }) =>
      make(
        "tr",
        {},
        ...[rules, cards, played, won, best, streak, longestStreak].map((cell) => make("td", {}, `${cell}`)),
      ),
    ),
  );
  dialog.dataset.first = now.game?.name;
  if (!dialog.open) dialog.showModal();
}

function nameLevel() {
  level.ariaValueText = byId("level-shown").textContent = art.levels[level.valueAsNumber];
}

byId("show-record").onclick = byId("choose").onclick = open;
byId("resume").onclick = () => {
  dialog.close();
  run("resume");
};
books.onchange = async () =>
  books.value && (await run(`book "${books.value.replaceAll('"', '""')}"`)) && open();
level.max = `${art.levels.length - 1}`;
level.oninput = nameLevel;
level.onchange = () => playUnsolved(art.levels[level.valueAsNumber]);
onChange(() => {
  if (now.game?.name === "dinosaurs" && now.game.level) level.value = `${art.levels.indexOf(now.game.level)}`;
  nameLevel();
});
