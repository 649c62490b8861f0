// Dragging by mouse, pen or finger. A press that hardly moves stays a click.

/** How far a press must move to become a drag. */
const DRAG_THRESHOLD_PX = 7;

/**
 * The handlers of one drag, which ends with either `drop` or `cancel`.
 * @typedef {object} DragHandlers
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} drop
 * @property {() => void} cancel
 */

/**
 * Returns whether a click came from Enter or Space, and so has no pointer position.
 * @param {MouseEvent} event
 */
export const isKeyboardClick = (event) => event.detail === 0;

/**
 * Reports each press inside `area` as either a drag or a click.
 * @param {HTMLElement} area
 * @param {(press: PointerEvent) => DragHandlers | undefined} startDrag returns undefined if what was pressed
 *   cannot be dragged
 * @param {(target: EventTarget | null, event: MouseEvent) => unknown} onClick
 */
export function enableDragging(area, startDrag, onClick) {
  /** @type {PointerEvent | undefined} The press that has not been released yet. */
  let press;
  /** @type {DragHandlers | undefined} */
  let drag;
  /** Whether the last press was a drag, so that the click that follows it must be ignored. */
  let wasDrag = false;
  /** @type {EventTarget | null} The element pressed. A card may slide from under the pointer mid-click. */
  let pressTarget = null;

  area.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    press = event;
    pressTarget = event.target;
    wasDrag = false;
  });

  area.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!drag && distance > DRAG_THRESHOLD_PX) {
      pressTarget = null;
      drag = startDrag(press);
      if (drag) area.setPointerCapture(event.pointerId);
      else press = undefined;
    }
    drag?.move(event);
  });

  // Without this, Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  area.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

  /**
   * Ends the press, and its drag if it became one.
   * @param {PointerEvent} event
   */
  function release(event) {
    if (press?.pointerId !== event.pointerId) return;
    const endedDrag = drag;
    press = undefined;
    drag = undefined;
    wasDrag = endedDrag !== undefined;
    if (event.type === "pointerup") endedDrag?.drop(event);
    else endedDrag?.cancel();
  }
  window.addEventListener("pointerup", release);
  window.addEventListener("pointercancel", release);

  area.addEventListener("click", (event) => {
    if (isKeyboardClick(event)) onClick(event.target, event);
    else if (!wasDrag) onClick(pressTarget ?? event.target, event);
    pressTarget = null;
  });
}
