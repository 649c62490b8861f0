// Keyboard helpers, which work with any keyboard layout.

/**
 * Returns the key's name in lower case. A letter key that types a non-ASCII character, such as "ф", gives
 * the letter that is in its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function keyName({ key, code }) {
  const isNonAsciiLetter = /^[^ -~]+$/.test(key) && code.startsWith("Key");
  return (isNonAsciiLetter ? code.slice("Key".length) : key).toLowerCase();
}

/**
 * Returns whether a key press is meant for the game, and not for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isGameKey({ target }) {
  return !(target instanceof Element && target.closest("input:not([type=range]), textarea, select, dialog"));
}

/**
 * Makes a grid of buttons a single tab stop, inside which the arrow keys, Home and End move the focus.
 * @param {HTMLElement} grid
 * @param {() => number} columnCount
 */
export function enableArrowKeys(grid, columnCount) {
  grid.addEventListener("focusin", ({ target }) => {
    for (const button of grid.querySelectorAll("button")) button.tabIndex = button === target ? 0 : -1;
  });

  grid.addEventListener("keydown", (event) => {
    const buttons = [...grid.querySelectorAll("button")];
    const index = buttons.findIndex((button) => button === event.target);
    /** @type {Record<string, number | undefined>} */
    const nextIndexByKey = {
      ArrowLeft: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index - columnCount(),
      ArrowDown: index + columnCount(),
      Home: 0,
      End: buttons.length - 1,
    };
    const nextIndex = nextIndexByKey[event.key];
    if (nextIndex === undefined || event.altKey) return;

    event.preventDefault();
    buttons[nextIndex]?.focus();
  });
}
