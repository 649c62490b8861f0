// Makes a double click on a button act once. The first click is usually answered before the second comes,
// so the second would land on whatever has taken the button's place. Buttons that are meant to be pressed
// quickly, such as Undo, are exempt: they have a `data-repeats` attribute, or are inside an element that has.

/** The longest gap between the taps of a double tap. Safari does not count taps as it counts clicks. */
const DOUBLE_TAP_MS = 300;
/** The furthest that the second tap of a double tap may be from the first. */
const DOUBLE_TAP_PX = 24;

const state = {
  /** @type {MouseEvent | undefined} The last click let through, if it was on a button that acts once. */
  firstClick: undefined,
  /** Whether the latest press was made with a finger. */
  isTouch: false,
};

/**
 * Returns whether `target` is, or is inside, a button that acts once.
 * @param {EventTarget | null} target
 */
const actsOnce = (target) =>
  target instanceof Element && target.closest("button") !== null && !target.closest("[data-repeats]");

/**
 * Returns whether `event` belongs to the second half of a double click on a button that acts once.
 * @param {MouseEvent} event
 */
function isSecondClick({ detail, target, timeStamp, clientX, clientY }) {
  const first = state.firstClick;
  if (!first || detail === 0) return false;

  const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_PX;
  // Firefox may start its count again when the first click has opened a dialog.
  const isUncounted = state.isTouch || target instanceof HTMLDialogElement;
  return isNear && (detail > 1 || (isUncounted && timeStamp - first.timeStamp < DOUBLE_TAP_MS));
}

/**
 * Keeps an event from every other handler, and from the browser.
 * @param {Event} event
 */
function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Cancels a second click, and remembers any other click of the pointer.
 * @param {MouseEvent} event
 */
function handleClick(event) {
  if (isSecondClick(event)) cancel(event);
  else if (event.detail > 0) state.firstClick = actsOnce(event.target) ? event : undefined;
}

/**
 * Cancels the repeats of an Enter key that is held down on a button that acts once.
 * @param {KeyboardEvent} event
 */
function handleKeyDown(event) {
  if (event.repeat && event.key === "Enter" && actsOnce(event.target)) cancel(event);
}

const capture = { capture: true };
window.addEventListener("pointerdown", (event) => (state.isTouch = event.pointerType === "touch"), capture);
window.addEventListener("mousedown", (event) => isSecondClick(event) && cancel(event), capture);
window.addEventListener("click", handleClick, capture);
window.addEventListener("keydown", handleKeyDown, capture);
