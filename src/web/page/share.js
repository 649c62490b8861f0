// The Share dialog, and the opening of shared links. A link holds a whole game in its fragment, after the #.

import { byId, formatMessage } from "./dom.js";
import { request } from "./requests.js";
import { app, enqueue, onChange, sendChange, updateApp } from "./session.js";
import { SHARE_NOTE } from "./transport.js";

const dialog = byId("sharing", HTMLDialogElement);
const withMovesCheckbox = byId("link-moves", HTMLInputElement);
const linkField = byId("link", HTMLTextAreaElement);

/** The state of the dialog. */
const state = {
  /** The fragment for the game as it began. */
  startFragment: "",
  /** The fragment for the game with the moves so far. */
  currentFragment: "",
};

/** Loads the game in the address's fragment, if any. The fragment is removed, so that a reload plays on. */
export async function followLink() {
  const fragment = location.hash.slice(1);
  if (!fragment) return;

  history.replaceState(null, "", location.pathname + location.search);
  for (const anyDialog of document.querySelectorAll("dialog")) anyDialog.close();
  await sendChange("link", fragment);
}

/** Shows the link that the checkbox chooses. */
function render() {
  const fragment = withMovesCheckbox.checked ? state.currentFragment : state.startFragment;
  linkField.value = `${location.origin}${location.pathname}#${fragment}`;
  byId("link-copied").textContent = "";
}

/**
 * Returns the fragments of the design or the game on show: as it begins, and as it stands.
 * @returns {Promise<[string, string] | undefined>} undefined for a design that is not a puzzle yet
 */
async function fetchFragments() {
  if (!app.designer) return request("links");

  const { link } = app.designer;
  if (!link) updateApp({ advice: { text: "This is not a puzzle yet.", refusal: "design" } });
  return link ? [link, link] : undefined;
}

/** Opens the dialog with the link to what is on show. */
async function openDialog() {
  const fragments = await enqueue(fetchFragments);
  if (!fragments) return;

  [state.startFragment, state.currentFragment] = fragments;
  withMovesCheckbox.checked = false;
  byId("link-moves-field").hidden = state.startFragment === state.currentFragment;
  render();
  dialog.showModal();
}

/** Copies the link to the clipboard, or leaves it selected if the browser does not allow that. */
async function copyLink() {
  linkField.select();
  try {
    await navigator.clipboard.writeText(linkField.value);
    byId("link-copied").textContent = "Copied.";
  } catch {
    byId("link-copied").textContent = "It is selected. Copy it from there.";
  }
}

byId("link-remark").replaceChildren(...formatMessage(SHARE_NOTE));
byId("share").onclick = openDialog;
byId("link-copy").onclick = copyLink;
withMovesCheckbox.onchange = render;
window.addEventListener("hashchange", followLink);
onChange(() => {
  byId("share").hidden = app.mode === "replay";
});
