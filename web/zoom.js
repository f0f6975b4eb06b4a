// Pinches, on a trackpad or a touch screen, over a node that zooms.

/** A mouse wheel's notch is about 100; this makes it one gentle step. */
const MAX_WHEEL_DELTA = 25;

/** @param {TouchList} touches */
function spanOf({ 0: one, 1: other }) {
  const length = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return { length, x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
}

/**
 * The listeners can cancel, which slows scrolling, so they go on this element alone.
 * @param {HTMLElement} element
 * @param {(factor: number, x: number, y: number) => void} zoom
 */
export function watchZoom(element, zoom) {
  // Browsers report a trackpad's pinch as a wheel with Ctrl.
  element.addEventListener('wheel', (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const delta = Math.max(-MAX_WHEEL_DELTA, Math.min(MAX_WHEEL_DELTA, event.deltaY));
    zoom(Math.exp(-delta / 100), event.clientX, event.clientY);
  });

  let previousLength = 0;
  element.addEventListener('touchstart', () => (previousLength = 0), { passive: true });
  element.addEventListener('touchmove', (event) => {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const { length, x, y } = spanOf(event.touches);
    if (previousLength > 0) zoom(length / previousLength, x, y);
    previousLength = length;
  });
}
