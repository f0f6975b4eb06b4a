// The gestures of `ui::gesture`. Each goes, like a key, to the nearest node that takes it.
import { lineOf } from './mirror.js';

const LONG_PRESS_MS = 450;
/** In CSS pixels. A finger that moves further is scrolling. */
const SLOP = 10;

/**
 * @param {{x: number, y: number, down: boolean}} pointer what the next frame is told
 * @param {import('./input.js').Frames} frames
 */
export function watchTouch(pointer, { drawNow, requestFrame }) {
  /** The finger that may become a long press. @type {{x: number, y: number, timer: number, fire: () => void} | undefined} */
  let resting;
  let hasFired = false;
  let isGrabbing = false;

  function stopResting() {
    clearTimeout(resting?.timer);
    resting = undefined;
  }

  /** @param {PointerEvent} event @param {string} key */
  function sender({ target, clientX: x, clientY: y }, key) {
    const taker = lineOf(target).find((node) => node.keys?.includes(key));
    if (!taker) return undefined;
    return () => {
      Object.assign(pointer, { x, y, down: isGrabbing });
      drawNow({ keyTarget: taker.id, key });
    };
  }

  addEventListener('pointerdown', (event) => {
    stopResting();
    hasFired = false;
    if (event.pointerType === 'mouse' || !event.isPrimary) return;
    const grab = sender(event, 'Grab');
    isGrabbing = Boolean(grab);
    if (grab) return grab();
    // Links and fields have the browser's own menu.
    const isControl = /** @type {Element} */ (event.target).closest('a, button, input, textarea');
    const press = isControl ? undefined : sender(event, 'LongPress');
    if (!press) return;
    const fire = () => {
      stopResting();
      hasFired = true;
      press();
    };
    resting = { x: event.clientX, y: event.clientY, timer: window.setTimeout(fire, LONG_PRESS_MS), fire };
  });
  addEventListener('pointermove', ({ clientX: x, clientY: y }) => {
    if (resting && Math.hypot(x - resting.x, y - resting.y) > SLOP) stopResting();
    if (!isGrabbing) return;
    Object.assign(pointer, { x, y });
    requestFrame();
  });
  for (const type of ['pointerup', 'pointercancel']) {
    addEventListener(type, () => {
      stopResting();
      if (!isGrabbing) return;
      isGrabbing = pointer.down = false;
      drawNow({});
    });
  }
  // Android may call it a long press first.
  addEventListener('contextmenu', (event) => {
    resting?.fire();
    if (hasFired || isGrabbing) event.preventDefault();
  });
  // Otherwise lifting the finger would be a tap, which ends the selection.
  addEventListener('touchend', (event) => hasFired && event.cancelable && event.preventDefault());
}
