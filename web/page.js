// Decides when a frame is drawn, and carries out what the frame asks for.
import { isField } from './element.js';
import { withApp } from './exported.js';
import { pickFiles, watchFiles } from './files.js';
import { focus, settleFocus } from './focus.js';
import { currentInput, watchInput } from './input.js';
import { createLag } from './lag.js';
import { elementOf, leaveScroller, nodeOf, patch, reachesEdge, scrollDeltas, settleScrollers } from './mirror.js';
import { print } from './print.js';
import { fitScreen, touch, watchContext, watchScreen } from './screen.js';
import { watchZoom } from './zoom.js';

const announcer = /** @type {HTMLElement} */ (document.getElementById('announcer'));
/** Long enough for a screen reader to take an announcement up. */
const ANNOUNCEMENT_MS = 1000;
/** Safari reads a download only after it has asked the person. */
const DOWNLOAD_MS = 60_000;

/** @param {string} text */
function announce(text) {
  const line = announcer.appendChild(Object.assign(document.createElement('p'), { textContent: text }));
  setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
}

/** Writes through a copy event, which unlike `navigator.clipboard` also works on a page served over plain HTTP. */
function writeClipboard(/** @type {string} */ text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('copy', supply, true);
  document.execCommand('copy');
  removeEventListener('copy', supply, true);
}

/** @param {Download} file */
export async function download({ name, text = '', bytes, isPage }) {
  const parts = isPage ? await withApp(text) : [bytes ? new Uint8Array(bytes) : text];
  const href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Notify} notify */
export function pageBridge(notify) {
  let frameListener = 0;
  let motionListener = 0;
  let animationFrame = 0;
  let timer = 0;
  let drawing = false;
  let hasBegun = false;
  /** Whether anything has happened since the last frame besides scrolling and the growth of a reply. */
  let needsWhole = false;
  /** @type {Commit | undefined} */
  let lastCommit;
  const lag = createLag(() => drawNow({}));

  function requestMotion() {
    if (hasBegun) animationFrame ||= requestAnimationFrame(drawRequested);
  }

  function requestFrame() {
    needsWhole = true;
    requestMotion();
  }

  function drawRequested() {
    animationFrame = 0;
    drawMotion(scrollDeltas());
  }

  /** A scroll event is part of the browser's frame already. */
  function drawScroll() {
    const scrolled = scrollDeltas();
    if (scrolled.length > 0) drawMotion(scrolled);
  }

  /** Leaves it to the app whether the mirror follows. @param {Scrolled[]} scrolled */
  function drawMotion(scrolled) {
    const time = performance.now();
    if (!lag.isAllowed(time, scrolled.length > 0) || needsWhole || scrolled.some(reachesEdge)) return void drawNow({});
    scrolled.forEach(leaveScroller);
    if (!callApp(motionListener, { time, scrolled })) lag.fallBehind();
  }

  /** @param {number} listener @param {object} input */
  function callApp(listener, input) {
    if (animationFrame) cancelAnimationFrame(animationFrame);
    animationFrame = 0;
    needsWhole = false;
    lastCommit = undefined;
    drawing = true;
    try {
      notify(listener, input);
    } finally {
      drawing = false;
    }
    return /** @type {Commit | undefined} */ (lastCommit);
  }

  /** @param {FrameEvents} events */
  function drawNow(events) {
    // Moving focus or removing a field can fire events from inside a frame.
    if (drawing) return void queueMicrotask(() => drawNow(events));
    if (Object.keys(events).length > 0) lag.endMotion();
    const minutesEastOfUtc = -new Date().getTimezoneOffset();
    const commit = callApp(frameListener, { ...fitScreen(), ...currentInput(events), minutesEastOfUtc });
    if (commit?.copy !== undefined && !events.copy) writeClipboard(commit.copy);
    return commit;
  }

  /** @param {number | undefined} delay */
  function requestFrameIn(delay) {
    clearTimeout(timer);
    if (delay === 0) requestFrame();
    else if (delay) timer = window.setTimeout(requestFrame, delay);
  }

  /** @param {ClipboardEvent} event */
  function copySelection(event) {
    const text = isField(event.target) ? undefined : drawNow({ copy: true })?.copy;
    if (text === undefined) return;
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }

  return {
    requestFrame,
    requestMotion,

    beginDrawing() {
      hasBegun = true;
      requestFrame();
    },

    /** @param {{frame: number, motion: number, contextRestored: number}} listeners */
    start({ frame, motion, contextRestored }) {
      frameListener = frame;
      motionListener = motion;
      watchInput({ drawNow, requestFrame, drawScroll, isLagging: lag.isBehind });
      watchFiles(drawNow);
      watchScreen(requestFrame);
      document.addEventListener('copy', copySelection);
      // Safari offers Copy without a DOM selection only when this is cancelled.
      document.addEventListener('beforecopy', (event) => isField(event.target) || event.preventDefault());
      watchContext(() => {
        notify(contextRestored);
        requestFrame();
      });
    },

    /** @param {Commit} commit */
    commit(commit) {
      lastCommit = commit;
      lag.notePatch();
      const focused = document.activeElement;
      const added = patch(commit);
      for (const element of added.filter((each) => nodeOf(each)?.zooms)) {
        watchZoom(element, (factor, x, y) => drawNow({ zoom: { target: nodeOf(element)?.id, factor, x, y } }));
      }
      settleFocus(focused, added, touch.matches);
      settleScrollers();
      if (commit.focus) focus(elementOf(commit.focus));
      if (commit.selectAll && isField(document.activeElement)) document.activeElement.select();
      commit.announcements.forEach(announce);
      if (commit.download) download(commit.download).catch(() => alert(commit.download?.failure));
      if (commit.pickFiles) pickFiles(drawNow);
      if (commit.print) print(commit.print);
      requestFrameIn(commit.frameIn);
    },
  };
}
