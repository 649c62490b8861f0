// Dragging by mouse, pen or finger. A press that does not move stays a click.

const SLACK_PIXELS = 7;

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} drop
 * @property {() => void} cancel
 */

/**
 * @param {HTMLElement} area
 * @param {(press: PointerEvent) => Drag | undefined} begin gives nothing if what was pressed cannot be dragged
 * @param {(target: EventTarget | null, event: MouseEvent) => unknown} click
 */
export function draggable(area, begin, click) {
  /** @type {PointerEvent | undefined} */
  let press;
  /** @type {Drag | undefined} */
  let drag;
  let hasDragged = false;
  /** @type {EventTarget | null} What a click means. By the release, a card may have slid from under it. */
  let pressed = null;

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    press = event;
    pressed = event.target;
    hasDragged = false;
  });
  area.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId) return;
    if (!drag && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK_PIXELS) {
      pressed = null;
      drag = begin(press);
      if (drag) area.setPointerCapture(event.pointerId);
      else press = undefined;
    }
    drag?.move(event);
  });
  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  area.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (press?.pointerId !== event.pointerId) return;
    const ended = drag;
    press = drag = undefined;
    hasDragged = ended !== undefined;
    if (event.type === "pointerup") ended?.drop(event);
    else ended?.cancel();
  };
  window.addEventListener("pointerup", release);
  window.addEventListener("pointercancel", release);
  area.addEventListener("click", (event) => {
    const isKey = event.detail === 0;
    if (isKey) click(event.target, event);
    else if (!hasDragged) click(pressed ?? event.target, event);
    pressed = null;
  });
}
