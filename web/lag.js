// While a reply streams or a list scrolls, the DOM costs more than the picture and nobody is using it. So the mirror may
// then lag behind the canvas, until the motion ends or the person does anything.
import { root } from './mirror.js';

/** A longer gap between two frames ends a motion. */
const QUIET_MS = 300;
/** The pieces of a slow model's reply lie further apart. Its motion ends after twice the last gap, or at most this. */
const LONGEST_QUIET_MS = 1000;
/** While a reply streams, for those who have it read out. Scrolling would only stutter for it. */
const LONGEST_LAG_MS = 2000;
/** A single step, such as a key's scroll, is mirrored at once. */
const FRAMES_BEFORE_LAG = 2;

/** @param {() => void} draw */
export function createLag(draw) {
  let framesInMotion = 0;
  let lastFrame = -Infinity;
  let lastPatch = 0;
  let quietMs = QUIET_MS;
  /** Runs from a motion's first lag to its end. */
  let timer = 0;

  function endMotion() {
    lastFrame = -Infinity;
    clearTimeout(timer);
    timer = 0;
    root.classList.remove('moving');
  }

  /** @returns {boolean} whether the mirror was behind */
  function catchUp() {
    const hasLagged = timer !== 0;
    endMotion();
    if (hasLagged) draw();
    return hasLagged;
  }
  for (const type of ['keydown', 'mousemove', 'focusin']) addEventListener(type, catchUp, true);

  // One timer serves a whole quick motion, since setting one for each frame would cost a twentieth of the frame.
  function awaitQuiet() {
    const left = lastFrame + quietMs - performance.now();
    if (left > 0) timer = window.setTimeout(awaitQuiet, Math.ceil(left));
    else catchUp();
  }

  function restartTimer() {
    clearTimeout(timer);
    timer = window.setTimeout(awaitQuiet, quietMs);
  }

  return {
    endMotion,
    catchUp,
    isInMotion: () => framesInMotion > 0 && performance.now() - lastFrame < quietMs,
    /** Call before each frame that has no event to answer. @param {number} now @param {boolean} scrolls */
    isAllowed(now, scrolls) {
      const gap = now - lastFrame;
      const longest = scrolls ? QUIET_MS : LONGEST_QUIET_MS;
      framesInMotion = gap < longest ? framesInMotion + 1 : 0;
      quietMs = framesInMotion > 0 ? Math.min(Math.max(2 * gap, QUIET_MS), longest) : QUIET_MS;
      lastFrame = now;
      if (timer && quietMs > QUIET_MS) restartTimer(); // In a slow motion, that costs less than being woken early.
      return framesInMotion >= FRAMES_BEFORE_LAG && (scrolls || now - lastPatch < LONGEST_LAG_MS);
    },
    fallBehind() {
      if (timer) return;
      restartTimer();
      root.classList.add('moving');
    },
    markPatched() {
      lastPatch = performance.now();
    },
  };
}
