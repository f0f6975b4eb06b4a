// Starts the WebAssembly client and hands it the bridge: the functions that `platform::call` reaches by name.
import { diagramBridge } from './diagrams.js';
import { exportedProgram, exportedSession } from './exported.js';
import { glyphPixels, glyphs } from './glyphs.js';
import { createHighlighter } from './highlight.js';
import { language } from './language.js';
import { hideNotices, showNotice } from './notices.js';
import { pageBridge } from './page.js';
import { openScreen } from './screen.js';
import { serviceBridge } from './services.js';
import instantiate from './stemma.js';
import { storeBridge } from './store.js';
import { loadWaitingBuild, updateBridge } from './updates.js';
import { uploadBridge } from './uploads.js';

/** JSON for C++, whose parser refuses half a surrogate pair. @param {unknown} value */
const encode = (value) =>
  JSON.stringify(value ?? null, (_, member) => (typeof member === 'string' ? member.toWellFormed() : member));

async function start() {
  if (await loadWaitingBuild()) return;
  /** @type {Notify} */
  const notify = (listener, value) => client._stemma_notify(listener, client.stringToNewUTF8(encode(value)));
  const page = pageBridge(notify);
  const highlight = createHighlighter(page.requestFrame);
  const bridge = {
    ...glyphs,
    ...page,
    ...diagramBridge(page.requestFrame),
    ...serviceBridge(notify),
    ...uploadBridge(notify),
    ...storeBridge(notify),
    ...updateBridge(notify),
    exportedSession,
    language,
    highlight: (/** @type {{language: string, code: string}} */ { language, code }) => highlight(language, code),
  };
  const client = await instantiate({ bridge, encode, glyphPixels, wasmBinary: exportedProgram() });
  client._main();
  hideNotices();
}

document.documentElement.lang = language();
if (openScreen()) {
  start().catch((error) => {
    showNotice('failed');
    reportError(error);
  });
} else {
  showNotice('no-webgl');
}
