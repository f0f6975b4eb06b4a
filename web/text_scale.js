// The browser's text size. The whole app is laid out as if on a page that much smaller, and drawn that much larger.
import { canvas } from './screen.js';

let scale = 1;

function read() {
  scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  document.documentElement.style.setProperty('--text-scale', String(scale));
}

/** @param {() => void} changed */
export function watchTextScale(changed) {
  read();
  // No event tells of a new text size, but the person has been away in the browser's settings.
  addEventListener('focus', () => {
    read();
    changed();
  });
}

/** A point of the window, in the app's units. @template {{x: number, y: number}} T @param {T} point */
export const unscaled = (point) => ({ ...point, x: point.x / scale, y: point.y / scale });

/** The canvas's size in the app's units, and how many pixels make one of them. */
export function unscaledPage() {
  const ratio = devicePixelRatio * scale;
  return { width: canvas.width / ratio, height: canvas.height / ratio, ratio };
}
