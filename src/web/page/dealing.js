// The dialog that chooses a deal and its rules.

import { byId, capitalised, make } from "./dom.js";
import { art } from "./server.js";
import { run } from "./session.js";

const dialog = byId("dealing", HTMLDialogElement);
const rules = byId("deal-rules", HTMLSelectElement);
const words = byId("deal-words", HTMLInputElement);
const size = byId("deal-size", HTMLInputElement);
const source = byId("deal-source", HTMLSelectElement);
const number = byId("deal-number", HTMLInputElement);

function statements() {
  const which = { winnable: "winnable", any: "", number: number.value, pysol: `pysol ${number.value}` }[
    source.value
  ];
  const cards = size.value === size.max ? "" : `cards ${size.value}`;
  return `rules ${rules.value} ${words.value}; deal ${which} ${cards}`.replace(/ +(?=[ ;]|$)/g, "");
}

function paint() {
  number.required = ["number", "pysol"].includes(source.value);
  number.disabled = byId("deal-number-field").hidden = !number.required;
  byId("deal-size-shown").textContent = size.value;
  byId("deal-statements").textContent = statements();
}

rules.prepend(...art.namedRules.map((name) => make("option", { value: name }, capitalised(name))));
rules.selectedIndex = 0;
dialog.oninput = paint;
// A number from elsewhere is that of a whole deck.
source.addEventListener("input", () => source.value === "pysol" && (size.value = size.max));
byId("deal-form").onsubmit = () => void run(statements());
byId("new-deal").onclick = () => {
  paint();
  dialog.showModal();
};
