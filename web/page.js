// The browser's side of client/platform/page.hpp: it carries out what a frame asks for.
import { download, takeDownloadBytes } from './downloads.js';
import { isField, takesText } from './field.js';
import { pickFiles, watchFiles } from './files.js';
import { focus, updateFocus } from './focus.js';
import { createFrames } from './frames.js';
import { watchInput } from './input.js';
import { elementOf, nodeOf, patch, syncScrollers } from './mirror.js';
import { touch, watchContext, watchScreen } from './screen.js';
import { focusSource, takeSourceText, updateSource } from './source.js';
import { watchZoom } from './zoom.js';

const announcer = /** @type {HTMLElement} */ (document.getElementById('announcer'));
/** Long enough for a screen reader to take an announcement up. */
const ANNOUNCEMENT_MS = 1000;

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

/** @param {Notify} notify @param {() => void} onPatch is called whenever the mirror has caught up */
export function pageBridge(notify, onPatch) {
  const frames = createFrames(notify, writeClipboard);
  const { drawNow, requestFrame } = frames;
  /** @type {string | undefined} What the next commit copies. */
  let copy;

  /** @param {ClipboardEvent} event */
  function copySelection(event) {
    const text = takesText(event.target) ? undefined : drawNow({ copy: true })?.copy;
    if (text === undefined) return;
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }

  /** @param {Commit} commit */
  function carryOut(commit) {
    const focused = document.activeElement;
    const added = patch(commit);
    for (const element of added.filter((each) => nodeOf(each)?.zooms)) {
      watchZoom(element, (factor, x, y) => drawNow({ zoom: { target: nodeOf(element)?.id, factor, x, y } }));
    }
    updateFocus(focused, added, touch.matches);
    syncScrollers();
    if (commit.focus && !focusSource(commit.focus)) focus(elementOf(commit.focus));
    if (commit.selectAll && isField(document.activeElement)) document.activeElement.select();
    updateSource(commit.source, frames);
    commit.announcements.forEach(announce);
    if (commit.pickFiles) pickFiles(drawNow);
    onPatch();
  }

  return {
    requestFrame,
    requestMotion: frames.requestMotion,
    beginDrawing: frames.begin,
    takeSourceText,
    takeDownloadBytes,
    takeCopy: (/** @type {Uint8Array} */ bytes) => void (copy = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)),

    /** @param {Download} file */
    download(file) {
      if (file.kind === 'unfinished') frames.goOnIfHidden();
      download(file);
    },

    /** @param {{frame: number, motion: number, contextRestored: number}} listeners */
    start({ frame, motion, contextRestored }) {
      Object.assign(frames.listeners, { frame, motion });
      watchInput(frames);
      watchFiles(drawNow);
      watchScreen(requestFrame);
      document.addEventListener('copy', copySelection);
      // Safari offers Copy without a DOM selection only when this is cancelled.
      document.addEventListener('beforecopy', (event) => takesText(event.target) || event.preventDefault());
      watchContext(() => {
        notify(contextRestored);
        requestFrame();
      });
    },

    /** @param {Commit} commit */
    commit(commit) {
      frames.finish({ ...commit, copy }, () => carryOut(commit));
      copy = undefined;
    },
  };
}
