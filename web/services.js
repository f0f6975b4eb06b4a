// The browser's side of client/platform/services.hpp.
import { saveFile } from './downloads.js';
import { setTheme, theme } from './screen.js';

/** A request that a lost signal has swallowed would otherwise hold up the queue for good. */
const TIMEOUT_MS = 120_000;
/** The relay sends a heartbeat every 25 s. A socket that a lost signal has cut says nothing by itself. */
const IDLE_TIMEOUT_MS = 60_000;

/** @param {{method: string, path: string, body: string}} request */
async function send({ method, path, body }) {
  try {
    const headers = new Headers(body ? { 'Content-Type': 'application/json' } : {});
    const response = await fetch(path, { method, headers, body: body || undefined, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, body: await response.text() };
  } catch {
    return { status: 0, body: '' };
  }
}

/** @param {Notify} notify @param {Promise<unknown>} shown No request goes out before it. */
export function serviceBridge(notify, shown) {
  /** @type {Map<number, WebSocket>} */
  const sockets = new Map();
  /** @type {ClipboardEvent} */
  let paste;
  return {
    /** @param {Parameters<typeof send>[0] & {listener: number}} request */
    fetch: (request) => void shown.then(() => send(request)).then((response) => notify(request.listener, response)),

    /** @param {{listener: number, path: string}} request */
    openSocket({ listener, path }) {
      const socket = new WebSocket(location.origin.replace(/^http/, 'ws') + path);
      let watchdog = 0;
      const giveUp = () => {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
        notify(listener, { type: 'close' });
      };
      let watchedSince = -Infinity;
      const watch = () => {
        if (performance.now() - watchedSince < 1000) return; // Cheaper than a new timer for each piece of a reply.
        watchedSince = performance.now();
        clearTimeout(watchdog);
        watchdog = window.setTimeout(() => socket.readyState === WebSocket.CLOSED || giveUp(), IDLE_TIMEOUT_MS);
      };
      watch();
      socket.onopen = socket.onclose = (/** @type {Event} */ { type }) => notify(listener, { type });
      socket.onmessage = ({ data }) => {
        watch();
        notify(listener, data);
      };
      sockets.set(listener, socket);
    },
    /** @param {{listener: number, text: string}} request */
    sendOnSocket({ listener, text }) {
      const socket = sockets.get(listener);
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
    },
    /** @param {number} listener */
    closeSocket(listener) {
      sockets.get(listener)?.close();
      sockets.delete(listener);
    },

    /** @param {{listener: number, delay: number}} request */
    setTimeout: ({ listener, delay }) => void setTimeout(() => notify(listener), delay),

    origin: () => location.origin,
    hash: () => location.hash,
    /** @param {{hash: string, replace: boolean}} request */
    setHash({ hash, replace }) {
      if (hash !== location.hash) history[replace ? 'replaceState' : 'pushState'](null, '', hash || location.pathname);
    },
    /** @param {number} listener */
    watchHash(listener) {
      addEventListener('hashchange', () => notify(listener, location.hash));
      // The app follows its own links, and sets the address itself. Their `href` is for opening in another tab.
      addEventListener('click', (event) => {
        const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
        if (!opensElsewhere && /** @type {Element} */ (event.target).closest('a[href^="#/"]')) event.preventDefault();
      });
    },

    /** @param {string} title */
    setTitle: (title) => void (document.title = title),
    isApple: () => /Mac|iPhone|iPad/.test(navigator.userAgent),
    theme,
    setTheme,
    /** @param {{name: string, text: string}} file */
    saveFile: ({ name, text }) => saveFile(name, [text]),
    reload: () => location.reload(),
    /** @param {number} listener */
    watchNetwork(listener) {
      for (const event of ['online', 'focus']) addEventListener(event, () => notify(listener));
    },
    /** @param {number} listener */
    watchPastes(listener) {
      addEventListener('paste', (event) => notify(listener, new Blob([(paste = event).clipboardData?.getData('text/plain') ?? '']).size), true);
    },
    refusePaste() {
      paste.preventDefault();
      paste.stopPropagation();
    },
    randomWords: () => [...crypto.getRandomValues(new Uint32Array(4))],
  };
}
