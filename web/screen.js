// The canvas, and the facts about the display that a frame depends on.
import { isField } from './field.js';
import { hideNotices, showNotice } from './notices.js';

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('canvas'));

const THEME_KEY = 'stemma.theme';
/** A lost context is usually back before anyone needs telling. */
const LOSS_NOTICE_MS = 1500;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
export const touch = matchMedia('(pointer: coarse)');

let canvasStyle = '';

export const theme = () => document.documentElement.dataset.theme ?? 'system';

/** @param {string} name */
export function setTheme(name) {
  document.documentElement.dataset.theme = name;
  try {
    localStorage.setItem(THEME_KEY, name);
  } catch {
    // Storage is blocked or full, so the choice lasts for this page only.
  }
}

function savedTheme() {
  try {
    return localStorage.getItem(THEME_KEY);
  } catch {
    return null;
  }
}

/** @returns {boolean} false when the browser has no WebGL 2 */
export function openScreen() {
  document.documentElement.dataset.theme = savedTheme() ?? 'system';
  resizeCanvas(); // Or the context would make its buffers twice.
  return canvas.getContext('webgl2', { antialias: false, depth: false }) !== null;
}

/** Gives the canvas exactly one pixel for each of the device's, and describes the display. */
export function resizeCanvas() {
  const ratio = devicePixelRatio;
  // The visual viewport ends at the on-screen keyboard; its scale undoes a pinch.
  const visible = visualViewport ? Math.round(visualViewport.height * visualViewport.scale) : innerHeight;
  const [columns, rows] = [innerWidth, visible].map((length) => Math.max(1, Math.ceil(length * ratio)));
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  const [width, height] = [columns / ratio, rows / ratio];
  const style = `width: ${width}px; height: ${height}px`;
  if (style !== canvasStyle) canvas.style.cssText = canvasStyle = style;
  return {
    width,
    height,
    ratio,
    dark: theme() === 'system' ? prefersDark.matches : theme() === 'dark',
    touch: touch.matches,
    reducedMotion: reducedMotion.matches,
    time: performance.now(),
  };
}

/** @param {() => void} restored */
export function watchContext(restored) {
  let timer = 0;
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault(); // Asks for it back.
    timer = window.setTimeout(showNotice, LOSS_NOTICE_MS, 'lost');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    clearTimeout(timer);
    hideNotices();
    restored();
  });
}

/** Call once the page has been drawn at the height that an on-screen keyboard leaves it. */
function revealField() {
  if (!touch.matches || visualViewport?.scale !== 1 || !isField(document.activeElement)) return;
  document.activeElement.scrollIntoView({ block: 'nearest' });
  // Safari has pushed the page up to where the field was.
  scrollTo(0, 0);
}

/** @param {() => void} changed */
export function watchScreen(changed) {
  for (const query of [prefersDark, reducedMotion, touch]) query.addEventListener('change', changed);
  addEventListener('resize', changed);
  visualViewport?.addEventListener('resize', () => {
    changed();
    requestAnimationFrame(revealField);
  });
  // A move to another monitor changes the ratio without a resize.
  const watchRatio = () => {
    const onChange = () => {
      watchRatio();
      changed();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', onChange, { once: true });
  };
  watchRatio();
}
