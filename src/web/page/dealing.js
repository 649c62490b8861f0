// The New deal dialog, which turns its form into `rules` and `deal` statements.

import { byId, capitalise, createElement, formatMessage } from "./dom.js";
import { art } from "./requests.js";
import { app, runGesture, updateApp } from "./session.js";

const DEFAULT_DEAL_SIZE = 12;
/** The statement that deals when Accordion is first opened. */
export const DEFAULT_DEAL = `deal winnable cards ${DEFAULT_DEAL_SIZE}`;

const dialog = byId("dealing", HTMLDialogElement);
const rulesSelect = byId("deal-rules", HTMLSelectElement);
const extraRulesField = byId("deal-words", HTMLInputElement);
const sizeSlider = byId("deal-size", HTMLInputElement);
const sourceSelect = byId("deal-source", HTMLSelectElement);
const numberField = byId("deal-number", HTMLInputElement);
const refusalText = byId("deal-refusal");

/**
 * Returns the selected and typed rules as the `rules` statement takes them, with a variant's name first. A
 * typed name overrides a selected one: "classic" with "piles 3, Relaxed" gives "relaxed piles 3".
 */
function chosenRules() {
  const words = `${rulesSelect.value} ${extraRulesField.value}`
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const variant = words.findLast((word) => art.namedRules.includes(word));
  const otherWords = words.filter((word) => !art.namedRules.includes(word));
  return (variant ? [variant, ...otherWords] : otherWords).join(" ");
}

/** Returns the statements for the form, such as "rules skidoo; deal 7 cards 20". */
function formStatements() {
  const number = numberField.value.toLowerCase().replace(/[#\s,]/g, "");
  const source = { winnable: "winnable", number, pysol: `pysol ${number}` }[sourceSelect.value];
  const size = sizeSlider.value === sizeSlider.max ? "" : `cards ${sizeSlider.value}`;
  const deal = ["deal", source, size].filter(Boolean).join(" ");

  const rules = chosenRules();
  return rules === app.session.rules ? deal : `rules ${rules}; ${deal}`;
}

/** Updates the parts of the form that depend on its values, and clears any refusal. */
function render() {
  const needsNumber = ["number", "pysol"].includes(sourceSelect.value);
  numberField.required = needsNumber;
  numberField.disabled = !needsNumber;
  byId("deal-number-field").hidden = !needsNumber;
  byId("deal-size-shown").textContent = sizeSlider.value;
  refusalText.replaceChildren();
}

/**
 * Deals and closes the dialog. A refusal is shown in the dialog, rather than under the game.
 * @param {SubmitEvent} event
 */
async function handleSubmit(event) {
  event.preventDefault();
  if (await runGesture(formStatements())) return dialog.close();

  refusalText.replaceChildren(...formatMessage(app.advice?.text ?? ""));
  updateApp({ advice: null });
}

/** Opens the dialog, filled in with the present rules and size of deal. */
function openDialog() {
  const { rules, cards } = app.session;
  const isListed = [...rulesSelect.options].some(({ value }) => value === rules);
  rulesSelect.value = isListed ? rules : art.namedRules[0];
  extraRulesField.value = isListed ? "" : rules;
  sizeSlider.value = `${cards ?? DEFAULT_DEAL_SIZE}`;
  render();
  dialog.showModal();
}

rulesSelect.prepend(
  ...art.namedRules.map((name) => createElement("option", { value: name }, capitalise(name))),
);
dialog.oninput = render;
sourceSelect.addEventListener("input", () => {
  // PySolFC's numbers stand for whole decks.
  if (sourceSelect.value === "pysol") sizeSlider.value = sizeSlider.max;
});
byId("deal-form").onsubmit = handleSubmit;
byId("new-deal").onclick = openDialog;
