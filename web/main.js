// Starts the WebAssembly client and hands it the bridge: the functions that `platform::call` reaches by name.
import './browser_check.js';
import instantiate from 'client';
import { diagramBridge } from './diagrams.js';
import { exportedProgram, exportedSession } from './exported.js';
import { loadGlyphCache } from './glyph_cache.js';
import { fingerprintOf, glyphPixels, glyphs, SANS } from './glyphs.js';
import { createHighlighter } from './highlight.js';
import { language } from './language.js';
import { hideNotices, showNotice } from './notices.js';
import { pageBridge } from './page.js';
import { openScreen } from './screen.js';
import { serviceBridge } from './services.js';
import { storeBridge, pendingReads } from './store.js';
import { loadWaitingBuild, updateBridge } from './updates.js';
import { uploadBridge } from './uploads.js';

/** How long the first frame waits for the store, so that it can show the session rather than a spinner. */
const STORE_TIMEOUT_MS = 500;
/** How long it then waits for the relay, if the store does not have that session. */
const RELAY_TIMEOUT_MS = 300;
const FRAME_TIMEOUT_MS = 200;

/** JSON for C++, whose parser refuses half a surrogate pair. @param {unknown} value */
function encode(value) {
  const json = JSON.stringify(value ?? null);
  if (!json.includes('\\ud')) return json; // That is how JSON.stringify writes such a half.
  return JSON.stringify(value, (_, member) => (typeof member === 'string' ? member.toWellFormed() : member));
}

/** @param {Promise<unknown>} promise @param {number} milliseconds */
const awaitAtMost = (promise, milliseconds) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, milliseconds))]);

async function start() {
  if (await loadWaitingBuild()) return;
  /** @type {Notify} */
  const notify = (listener, value) => {
    const isText = typeof value === 'string';
    client._stemma_notify(listener, client.stringToNewUTF8(isText ? value.toWellFormed() : encode(value)), isText);
  };
  const mirrored = Promise.withResolvers();
  const page = pageBridge(notify, () => mirrored.resolve(undefined));
  const highlight = createHighlighter(page.requestFrame);
  const shown = Promise.withResolvers();
  /** @type {{session?: PromiseWithResolvers<void>}} */
  const awaited = {};
  const bridge = {
    ...glyphs,
    ...page,
    ...diagramBridge(page.requestFrame),
    ...serviceBridge(notify, shown.promise),
    ...uploadBridge(notify),
    ...storeBridge(notify, shown.promise),
    ...updateBridge(notify, shown.promise),
    exportedSession,
    language,
    setSessionAwaited: (/** @type {boolean} */ isAwaited) => {
      awaited.session?.resolve();
      awaited.session = isAwaited ? Promise.withResolvers() : undefined;
    },
    highlight: (/** @type {{language: string, code: string}} */ { language, code }) => highlight(language, code),
  };
  const loading = instantiate({ bridge, encode, glyphPixels, wasmBinary: exportedProgram() });
  fingerprintOf(SANS); // While the program is on its way, and not in the first frame.
  const [client] = await Promise.all([loading, loadGlyphCache()]);
  client._main();
  await awaitAtMost(pendingReads(), STORE_TIMEOUT_MS);
  if (awaited.session) {
    shown.resolve(undefined);
    await awaitAtMost(awaited.session.promise, RELAY_TIMEOUT_MS);
  }
  page.beginDrawing();
  hideNotices();
  // What the store has is shown, and can be used, before anything more is read. A hidden tab gets no frame.
  void mirrored.promise.then(() => setTimeout(shown.resolve));
  setTimeout(shown.resolve, FRAME_TIMEOUT_MS);
}

if (openScreen()) {
  start().catch((error) => {
    showNotice('failed');
    reportError(error);
  });
} else {
  showNotice('no-webgl');
}
