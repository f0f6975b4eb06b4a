// Decides when a frame is drawn, and carries out what the frame asks for.
import { isField } from './element.js';
import { withApp } from './exported.js';
import { pickFiles, watchFiles } from './files.js';
import { focus, settleFocus } from './focus.js';
import { currentInput, watchInput } from './input.js';
import { createLag } from './lag.js';
import { elementOf, hasReachedEdge, leaveScrollers, nodeOf, patch, settleScrollers } from './mirror.js';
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
  let animationFrame = 0;
  let timer = 0;
  let drawing = false;
  let hasBegun = false;
  /** @type {Commit | undefined} */
  let lastCommit;
  const lag = createLag(() => drawNow({}));

  function requestFrame() {
    if (hasBegun) animationFrame ||= requestAnimationFrame(drawRequested);
  }

  function drawRequested() {
    animationFrame = 0;
    drawNow({});
  }

  /** @param {FrameEvents} events */
  function drawNow(events) {
    // Moving focus or removing a field can fire events from inside a frame.
    if (drawing) return void queueMicrotask(() => drawNow(events));
    if (animationFrame) cancelAnimationFrame(animationFrame);
    if (timer) clearTimeout(timer);
    animationFrame = timer = 0;
    drawing = true;
    try {
      const minutesEastOfUtc = -new Date().getTimezoneOffset();
      const mayLag = lag.isAllowed(Object.keys(events).length === 0 && !hasReachedEdge());
      notify(frameListener, { ...fitScreen(), ...currentInput(events), minutesEastOfUtc, mayLag });
    } finally {
      drawing = false;
    }
    if (lastCommit?.copy !== undefined && !events.copy) writeClipboard(lastCommit.copy);
    return lastCommit;
  }

  /** @param {number | null | undefined} delay */
  function requestFrameIn(delay) {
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

    beginDrawing() {
      hasBegun = true;
      requestFrame();
    },

    /** @param {{frame: number, contextRestored: number}} listeners */
    start({ frame, contextRestored }) {
      frameListener = frame;
      watchInput({ drawNow, requestFrame });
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
      lag.note(false);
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

    /** Ends a frame that leaves the mirror as it is. @param {number | null} frameIn */
    lag(frameIn) {
      lastCommit = undefined;
      lag.note(true);
      leaveScrollers();
      requestFrameIn(frameIn);
    },
  };
}
