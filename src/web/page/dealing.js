// The New deal dialog, which turns its form into `rules` and `deal` statements.

import { byId, capitalise, createElement, formatMessage } from "./dom.js";
import { art } from "./requests.js";
import { app, runGesture, updateApp } from "./session.js";

const DEFAULT_DEAL_SIZE = 12;
/** The statement that deals when Accordion is first opened. */
export const DEFAULT_DEAL = `deal winnable cards ${DEFAULT_DEAL_SIZE}`;

/** For each kind of numbered deal: its least number, its greatest after each prefix, and both in words. */
const NUMBERINGS = new Map([
  [
    "number",
    { min: 0n, max: new Map([["", 2n ** 32n - 1n]]), help: "A deal's number is from 0 to 4,294,967,295." },
  ],
  [
    "pysol",
    {
      min: 1n,
      max: new Map([
        ["", 10n ** 20n],
        ["ms", 2n ** 33n - 1n],
      ]),
      help: "PySolFC's numbers start at 1 and have up to 20 digits, or go from ms1 to ms8589934591.",
    },
  ],
]);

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

/** Returns the typed number without any "#", spaces or commas. */
const typedNumber = () =>
  numberField.value
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[#\s,]/g, "");

/** Returns what is wrong with the typed number, or undefined if it is valid or is not needed. */
function numberError() {
  const numbering = NUMBERINGS.get(sourceSelect.value);
  if (!numbering) return undefined;

  const [, prefix, digits] = typedNumber().match(/^(ms|)(\d+)$/) ?? [];
  const max = numbering.max.get(prefix);
  if (max && BigInt(digits) >= numbering.min && BigInt(digits) <= max) return undefined;
  return prefix && !max ? `That is one of PySolFC's numbers. Choose "by PySolFC's number".` : numbering.help;
}

/** Returns the statements for the form, such as "rules skidoo; deal 7 cards 20". */
function formStatements() {
  const number = typedNumber();
  const source = { winnable: "winnable", number, pysol: `pysol ${number}` }[sourceSelect.value];
  const size = sizeSlider.value === sizeSlider.max ? "" : `cards ${sizeSlider.value}`;
  const deal = ["deal", source, size].filter(Boolean).join(" ");

  const rules = chosenRules();
  return rules === app.session.rules ? deal : `rules ${rules}; ${deal}`;
}

/** Updates the parts of the form that depend on its values, and clears any refusal. */
function render() {
  const needsNumber = NUMBERINGS.has(sourceSelect.value);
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
  const error = numberError();
  if (error) return refusalText.replaceChildren(error);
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
