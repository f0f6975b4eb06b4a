// Decides when a frame is drawn, and whether it is a whole one.
import { takesText } from './field.js';
import { currentInput } from './input.js';
import { createLag } from './lag.js';
import { markScrollReported, needsScrollSync, scrollDeltas } from './mirror.js';
import { resizeCanvas } from './screen.js';

/** A frame that has taken this long, and answers no event, leaves the mirror to a frame of its own. */
const SLOW_FRAME_MS = 30;

/** @param {Notify} notify @param {(text: string) => void} copy is called after the frame, since it fires an event */
export function createFrames(notify, copy) {
  const listeners = { frame: 0, motion: 0 };
  let animationFrame = 0;
  let timer = 0;
  let drawing = false;
  let hasBegun = false;
  /** Whether anything has happened since the last frame besides scrolling and the growth of a reply. */
  let needsWhole = false;
  /** Whether anything at all waits to be drawn. */
  let isRequested = false;
  /** @type {Commit | undefined} */
  let lastCommit;
  /** When the frame that is being drawn began, if nothing waits for its mirror. */
  let unhurriedSince = Infinity;
  /** @type {(() => void) | undefined} */
  let latePatch;
  const lag = createLag(() => drawNow({}));
  /** Whether the last frame has left work that goes on in a hidden tab. */
  let isWorking = false;
  // A hidden tab gets no animation frames, and one timer a second. Messages are not held back.
  const unseen = new MessageChannel();
  unseen.port1.onmessage = () => isWorking && needsWhole && drawNow({});
  document.addEventListener('visibilitychange', () => isWorking && requestFrame());

  function awaitAnimationFrame() {
    if (hasBegun) animationFrame ||= requestAnimationFrame(drawRequested);
  }

  function requestMotion() {
    isRequested = true;
    awaitAnimationFrame();
  }

  function requestFrame() {
    needsWhole = true;
    requestMotion();
    if (document.hidden) unseen.port2.postMessage(null);
  }

  function drawRequested() {
    animationFrame = 0;
    if (latePatch) {
      applyLatePatch();
      if (isRequested) awaitAnimationFrame();
      return;
    }
    // A late patch could overwrite what is typed meanwhile.
    unhurriedSince = needsWhole && !takesText(document.activeElement) ? performance.now() : Infinity;
    try {
      drawMotion(scrollDeltas());
    } finally {
      unhurriedSince = Infinity;
    }
  }

  function applyLatePatch() {
    const patch = latePatch;
    latePatch = undefined;
    if (patch) whileDrawing(patch);
  }

  /** @param {() => void} work */
  function whileDrawing(work) {
    drawing = true;
    try {
      work();
    } finally {
      drawing = false;
    }
  }

  /** A scroll event is part of the browser's frame already. */
  function drawScroll() {
    if (latePatch) return void drawNow({});
    const scrolled = scrollDeltas();
    if (scrolled.length > 0) drawMotion(scrolled);
  }

  /** Leaves it to the app whether the mirror follows. @param {Scrolled[]} scrolled */
  function drawMotion(scrolled) {
    const time = performance.now();
    if (!lag.isAllowed(time, scrolled.length > 0) || needsWhole || scrolled.some(needsScrollSync)) return void drawNow({});
    scrolled.forEach(markScrollReported);
    if (!callApp(listeners.motion, { time, scrolled })) lag.fallBehind();
  }

  /** @param {number} listener @param {object} input */
  function callApp(listener, input) {
    if (animationFrame) cancelAnimationFrame(animationFrame);
    animationFrame = 0;
    needsWhole = isRequested = isWorking = false;
    lastCommit = undefined;
    whileDrawing(() => notify(listener, input));
    return /** @type {Commit | undefined} */ (lastCommit);
  }

  /** @param {FrameEvents} events */
  function drawNow(events) {
    // Moving focus or removing a field can fire events from inside a frame.
    if (drawing) return void queueMicrotask(() => drawNow(events));
    applyLatePatch();
    if (Object.keys(events).length > 0) lag.endMotion();
    const minutesEastOfUtc = -new Date().getTimezoneOffset();
    const commit = callApp(listeners.frame, { ...resizeCanvas(), ...currentInput(events), minutesEastOfUtc });
    if (commit?.copy !== undefined && !events.copy) copy(commit.copy);
    return commit;
  }

  return {
    listeners,
    requestFrame,
    requestMotion,
    drawNow,
    drawScroll,
    drawPending: () => void (needsWhole && drawNow({})),
    /** In a motion, elements slide under a mouse that is at rest. That can wait for its end. */
    requestHoverFrame: () => (lag.isInMotion() ? lag.fallBehind() : requestFrame()),
    catchUp: lag.catchUp,
    goOnIfHidden: () => void (isWorking = true),

    begin() {
      hasBegun = true;
      requestFrame();
    },

    /** Has `patch` bring the mirror up to date. @param {Commit} commit @param {() => void} patch */
    finish(commit, patch) {
      if (performance.now() - unhurriedSince > SLOW_FRAME_MS) {
        latePatch = patch;
        awaitAnimationFrame();
      } else {
        patch();
      }
      lastCommit = commit;
      lag.markPatched();
      clearTimeout(timer);
      if (commit.frameIn === 0) requestFrame();
      else if (commit.frameIn) timer = window.setTimeout(requestFrame, commit.frameIn);
    },
  };
}
