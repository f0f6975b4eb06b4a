// While a reply streams or a list scrolls, the DOM costs more than the picture and nobody is using it. So the mirror may
// then lag behind the canvas, until the motion ends or the person does anything.

/** A longer gap between two frames ends a motion. */
const QUIET_MS = 300;
const LONGEST_LAG_MS = 1000;
/** A single step, such as a key's scroll, is mirrored at once. */
const FRAMES_BEFORE_LAG = 2;

/** @param {() => void} draw */
export function createLag(draw) {
  let framesInMotion = 0;
  let lastFrame = -Infinity;
  let lastPatch = 0;
  let isBehind = false;
  let timer = 0;

  function catchUp() {
    lastFrame = -Infinity;
    if (isBehind) draw();
  }
  for (const type of ['keydown', 'pointerdown', 'mousemove', 'focusin']) addEventListener(type, catchUp, true);

  // One timer serves a whole motion, since setting one for each frame would cost a twentieth of the frame.
  function awaitQuiet() {
    const left = lastFrame + QUIET_MS - performance.now();
    timer = isBehind && left > 0 ? window.setTimeout(awaitQuiet, Math.ceil(left)) : 0;
    if (isBehind && !timer) catchUp();
  }

  return {
    /** Call before each frame. @param {boolean} isPassive whether it has no event to answer */
    isAllowed(isPassive) {
      const now = performance.now();
      framesInMotion = isPassive && now - lastFrame < QUIET_MS ? framesInMotion + 1 : 0;
      lastFrame = now;
      return framesInMotion >= FRAMES_BEFORE_LAG && now - lastPatch < LONGEST_LAG_MS;
    },
    /** Call after each frame. @param {boolean} lags */
    note(lags) {
      isBehind = lags;
      if (lags) timer ||= window.setTimeout(awaitQuiet, QUIET_MS);
      else lastPatch = lastFrame;
    },
  };
}
