// The browser's side of client/ui/source_bridge.hpp. The editor itself, web/editor, is fetched when it is first wanted.
import { chooseFiles } from './files.js';
import { MONO } from './glyphs.js';
import { elementOf } from './mirror.js';
import { readPictures } from './picture_files.js';
import { unscaled } from './text_scale.js';

const FILE = '/editor.js';
/** `SourceView::Library`. */
const [ABSENT, LOADING, READY, FAILED] = [0, 1, 2, 3];
const IDLE_TIMEOUT_MS = 1000;

let library = ABSENT;
let attempts = 0;
/** @type {typeof import('./editor/editor.js') | undefined} */
let module;
/** @type {{id: number, host: HTMLElement, editor: import('./editor/editor.js').SourceEditor} | undefined} */
let open;
let sent = { text: '', size: 0 };
let pictureBytes = 0;

/** @param {() => void} changed */
async function load(changed) {
  if (module) return;
  library = LOADING;
  // Chromium remembers that an address has failed.
  const address = attempts > 0 ? `${FILE}?${attempts}` : FILE;
  try {
    module = await import(address);
  } catch {
    attempts += 1;
  }
  library = module ? READY : FAILED;
  changed();
  // On a first visit the service worker, which keeps the file, may not have been there to see it.
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  if (module) void workers?.ready.then(() => fetch(FILE)).catch(() => {});
}

/** @param {() => void} changed */
function loadWhenIdle(changed) {
  library = LOADING;
  if ('requestIdleCallback' in globalThis) requestIdleCallback(() => load(changed), { timeout: IDLE_TIMEOUT_MS });
  else setTimeout(load, IDLE_TIMEOUT_MS, changed); // Safari.
}

/** The text that the next commit opens. @param {Uint8Array} bytes */
export function takeSourceText(bytes) {
  sent = { text: new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes), size: bytes.length };
}

/** What a frame is told of the editor. What was typed is told once. */
export function sourceInput() {
  const typed = open?.editor.takeTyped();
  return { typed, source: { library, id: open?.id, ...open?.editor.report() } };
}

/** Returns whether the node holds the editor, which then has focus. @param {number} id */
export function focusSource(id) {
  if (open?.id !== id) return false;
  open.editor.focus();
  return true;
}

/** Call after each patch. @param {SourceRequests | undefined} requests @param {import('./input.js').Frames} frames */
export function updateSource(requests, { drawNow, requestFrame }) {
  if (open && (!open.host.isConnected || requests?.open)) {
    open.editor.destroy();
    open = undefined;
  }
  if (!requests) return;
  if (requests.load === 'now') void load(requestFrame);
  if (requests.load === 'idle') loadWhenIdle(requestFrame);
  const host = requests.open && elementOf(requests.open.id);
  if (module && host && requests.open) {
    const editor = new module.SourceEditor(host, { ...requests.open, ...sent }, { drawNow, requestFrame, unscaled, mono: MONO });
    open = { id: requests.open.id, host, editor };
  }
  sent = { text: '', size: 0 };
  open?.editor.carryOut(requests);
  pictureBytes = requests.settings?.pictureBytes ?? pictureBytes;
  if (requests.pickPictures) chooseFiles(async (files) => drawNow({ pictures: await readPictures(files, pictureBytes) }), 'image/*');
}
