// Diagrams, formulas and a document's pictures. Workers turn Mermaid and TeX into SVG. Like any picture, that is only
// ever loaded as an image: there the browser runs no script and fetches nothing, whatever the SVG says.
import { exportedDiagrams, exportedSession } from './exported.js';
import { pictureAt } from './pictures.js';
import { canvas } from './screen.js';

/** `Diagram::Outcome` in client/ui/markdown/diagrams.hpp. */
const [DRAWN, BROKEN, TOO_SLOW, NOT_LOADED, LEFT_OUT] = [0, 1, 2, 3, 4];
/** For one diagram, once the library has arrived. */
const TIMEOUT_MS = 20_000;
/** Before an inset that could not be fetched is tried again. */
const RETRY_MS = 10_000;
/** A little more than `InsetViews` lets pass before it asks again. */
const LOOK_INTERVAL_MS = 2100;
const PRINT_RATIO = 3;
/** Along one side. Not every device has a larger canvas. */
const MAX_PIXELS = 4096;
/** The same for a photograph in Word, which is large as a PNG. */
const MAX_PHOTO_PIXELS = 1800;
/** A small file can unpack to gigabytes. */
const MAX_AREA = 64_000_000;
/** For an SVG that states no size. */
const [USUAL_WIDTH, USUAL_HEIGHT] = [300, 150];

/** @typedef {{outcome: number, text: string, picture: number, width: number, height: number, depth: number}} Diagram */

/** By theme and source; null while it is being drawn. @type {Map<string, Diagram | null>} */
const diagrams = new Map();
/** By session and key. @type {Map<string, {drawn: Diagram | null, isLoading: boolean, freshUntil: number}>} */
const insets = new Map();
/** @type {{image: HTMLImageElement, width: number, height: number, isFormula: boolean}[]} */
const pictures = [];
/** @type {ReturnType<typeof exportedDiagrams> | undefined} */
let exported;

/** @param {number} outcome @returns {Diagram} */
const noPicture = (outcome, text = '') => ({ outcome, text, picture: 0, width: 0, height: 0, depth: 0 });

/** @param {string} src @param {Partial<Diagram>} known @returns {Promise<Diagram>} */
async function load(src, { text = '', depth = 0, ...size }, isFormula = false) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
  const { width = image.naturalWidth || USUAL_WIDTH, height = image.naturalHeight || USUAL_HEIGHT } = size;
  if (image.naturalWidth * image.naturalHeight > MAX_AREA && !src.startsWith('data:image/svg')) return noPicture(BROKEN);
  await image.decode();
  return { outcome: DRAWN, text, picture: pictures.push({ image, width, height, isFormula }) - 1, width, height, depth };
}

/** Gives a function that has the worker in `file` draw one thing at a time. @param {string} file */
function drawer(file, isFormula = false) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {object} request @returns {Promise<DiagramAnswer | number>} the answer, or why there is none */
  const ask = (request) =>
    new Promise((resolve) => {
      const asked = (worker ??= new Worker(file));
      let timer = 0;
      /** @param {number} outcome */
      const giveUp = (outcome) => {
        clearTimeout(timer);
        asked.terminate();
        worker = undefined;
        resolve(outcome);
      };
      asked.onerror = (event) => {
        event.preventDefault();
        giveUp(NOT_LOADED);
      };
      asked.onmessage = ({ data }) => {
        clearTimeout(timer);
        if (data === 'started') timer = window.setTimeout(giveUp, TIMEOUT_MS, TOO_SLOW);
        else resolve(data);
      };
      asked.postMessage(request);
    });

  return async (/** @type {DiagramRequest | MathsRequest} */ request) => {
    const answer = await (queue = queue.catch(() => {}).then(() => ask(request)));
    return drawnFrom(/** @type {DiagramAnswer | number} */ (answer), isFormula);
  };
}

/** @param {DiagramAnswer | number} answer @param {boolean} isFormula */
function drawnFrom(answer, isFormula) {
  if (typeof answer === 'number') return noPicture(answer);
  if ('failure' in answer) return noPicture(BROKEN, answer.failure);
  return load(`data:image/svg+xml,${encodeURIComponent(answer.svg)}`, { ...answer, text: answer.labels }, isFormula);
}

const drawMermaid = drawer('diagram_worker.js');
const typeset = drawer('maths_worker.js', true);

/** @param {string} wanted @param {boolean} wantsDark */
async function fromExport(wanted, wantsDark, isFormula = false) {
  const found = (exported ??= exportedDiagrams()).find(([source, dark]) => source === wanted && dark === wantsDark);
  if (!found) return noPicture(LEFT_OUT);
  const [, , address, text, width, height, depth] = found;
  return load(address, { text, width, height, depth }, isFormula);
}

/** @param {string} key `markdown::inset_key` @param {string} session @param {Diagram | null} before */
async function drawInset(key, session, before) {
  const [, kind, source] = key.match(/^(\w+):(.*)/s) ?? [];
  if (exportedSession()) return before ?? fromExport(key, false, kind !== 'picture');
  if (kind !== 'picture') return typeset({ source, display: kind === 'display' });
  const address = await pictureAt(session, source);
  if (!address) return noPicture(NOT_LOADED);
  return before?.outcome === DRAWN && pictures[before.picture].image.src === address ? before : load(address, {});
}

/** A PNG, fine enough to print, with one character for each byte. @param {number} picture */
function pictureBytes(picture) {
  const { image, isFormula, ...size } = pictures[picture];
  const [finest, most] = image.src.startsWith('data:image/svg') ? [PRINT_RATIO, MAX_PIXELS] : [1, MAX_PHOTO_PIXELS];
  const ratio = Math.min(finest, most / Math.max(size.width, size.height));
  const [width, height] = [size.width, size.height].map((length) => Math.ceil(length * ratio));
  const sheet = Object.assign(document.createElement('canvas'), { width, height });
  const context = sheet.getContext('2d', { willReadFrequently: true });
  if (!context) return '';
  context.fillStyle = 'white';
  if (!isFormula) context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return atob(sheet.toDataURL().split(',')[1]);
}

/** Fills the texture that is bound. @param {{picture: number, width: number, height: number}} request */
function fillTexture({ picture, width, height }) {
  const sheet = new OffscreenCanvas(width, height);
  const context = sheet.getContext('2d', { willReadFrequently: true });
  if (!context) return;
  context.imageSmoothingQuality = 'high';
  context.drawImage(pictures[picture].image, 0, 0, width, height);
  Object.assign(context, { globalCompositeOperation: 'source-in', fillStyle: 'white' });
  if (pictures[picture].isFormula) context.fillRect(0, 0, width, height);
  const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2'));
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, sheet);
}

/** @param {() => void} onDrawn */
export function diagramBridge(onDrawn) {
  /** @param {Error} error */
  const broken = (error) => noPicture(BROKEN, error.message);

  // Someone who comes back to the window may have changed a picture's file.
  for (const type of ['focus', 'online']) {
    addEventListener(type, () => {
      for (const [name, inset] of insets) if (name.includes(' picture:')) inset.freshUntil = 0;
    });
  }

  return {
    /** @param {DiagramRequest & {again: boolean}} request */
    drawDiagram({ source, dark, again }) {
      const key = `${dark} ${source}`;
      if (again || !diagrams.has(key)) {
        diagrams.set(key, null);
        const drawing = exportedSession() ? fromExport(source, dark) : drawMermaid({ source, dark });
        drawing.catch(broken).then((drawn) => (diagrams.set(key, drawn), onDrawn()));
      }
      return diagrams.get(key);
    },

    /** @param {{key: string, session: string}} request */
    drawInset({ key, session }) {
      const name = `${session} ${key}`;
      const inset = insets.get(name) ?? { drawn: null, isLoading: false, freshUntil: 0 };
      insets.set(name, inset);
      if (!inset.isLoading && performance.now() >= inset.freshUntil) {
        inset.isLoading = true;
        drawInset(key, session, inset.drawn).catch(broken).then((drawn) => {
          const freshUntil = drawn.outcome === NOT_LOADED ? performance.now() + RETRY_MS : Infinity;
          if (inset.drawn && drawn.outcome !== inset.drawn.outcome) setTimeout(onDrawn, LOOK_INTERVAL_MS);
          Object.assign(inset, { drawn, isLoading: false, freshUntil });
          onDrawn();
        });
      }
      // An export waits for all of its insets at once, which it never would if the retries of failures counted.
      return inset.isLoading && inset.drawn?.outcome !== NOT_LOADED ? null : inset.drawn;
    },

    pictureAddress: (/** @type {number} */ picture) => pictures[picture].image.src,
    pictureBytes,
    fillTexture,
  };
}
