// Measures and rasterises clusters and icons with the browser's own fonts.
import { embeddingLevels } from './direction.js';
import { cachedGlyph } from './glyph_cache.js';

export const SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif';
export const MONO = 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
/** In device pixels. Ink beyond it, such as an endless stack of accents, is cut off. */
const MAX_WIDTH = 2048;
const MAX_HEIGHT = 256;
const LUCIDE_GRID = 24;

const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(MAX_WIDTH, MAX_HEIGHT).getContext('2d', { willReadFrequently: true })
);
context.fillStyle = context.strokeStyle = '#fff';
context.lineCap = context.lineJoin = 'round';
context.lineWidth = 2;
// Unhinted advances scale with the size, so one layout serves every pixel ratio.
context.textRendering = 'geometricPrecision';

/** @type {Uint8ClampedArray} */
let lastPixels = new Uint8ClampedArray();
let currentFont = '';

/** @param {TextStyle} style */
function cssFont({ size, lineHeight, weight, italic, mono }, scale = 1) {
  return `${italic ? 'italic ' : ''}${weight} ${size * scale}px/${lineHeight * scale}px ${mono ? MONO : SANS}`;
}

/** A joiner at either end shapes its letter only if it runs leftwards too. @param {string} text */
const withJoiners = (text) => (text.startsWith('\u200D') || text.endsWith('\u200D') ? `\u200F${text}\u200F` : text);

/** @param {string} text @param {string} font */
function measure(text, font) {
  if (font !== currentFont) context.font = currentFont = font;
  return context.measureText(withJoiners(text));
}

/** @param {number} left @param {number} top @param {number} width @param {number} height @param {() => void} draw */
function capture(left, top, width, height, draw) {
  context.clearRect(0, 0, width, height);
  draw();
  context.resetTransform();
  const pixels = context.getImageData(0, 0, width, height).data;
  let colored = false;
  for (let at = 0; at < pixels.length && !colored; at += 4) {
    colored = pixels[at + 3] > 64 && Math.min(pixels[at], pixels[at + 1], pixels[at + 2]) < 224;
  }
  return { numbers: [left, top, width, height, Number(colored)], pixels };
}

/** The pixels of the glyph that was rasterised last. */
export const glyphPixels = () => lastPixels;

/** @typedef {{style: TextStyle, text: string, shift: number, ratio: number}} GlyphRequest */

/** @param {GlyphRequest} request */
function drawText({ style, text, shift, ratio }) {
  const ink = measure(text, cssFont(style, ratio));
  // Where CSS puts the baseline in a line box, so that fields and drawn text agree.
  const baseline = Math.floor((style.lineHeight * ratio + ink.fontBoundingBoxAscent - ink.fontBoundingBoxDescent) / 2);
  const before = Math.ceil(ink.actualBoundingBoxLeft) + 1;
  const above = Math.min(Math.ceil(ink.actualBoundingBoxAscent) + 1, MAX_HEIGHT * 0.75);
  const width = Math.min(before + Math.ceil(ink.actualBoundingBoxRight) + 2, MAX_WIDTH);
  const height = Math.min(above + Math.ceil(ink.actualBoundingBoxDescent) + 1, MAX_HEIGHT);
  return capture(-before, baseline - above, width, height, () => context.fillText(withJoiners(text), before + shift, above));
}

/** @param {GlyphRequest} request */
function drawIcon({ style, text, ratio }) {
  const size = Math.round(style.size * ratio);
  return capture(0, 0, size, size, () => {
    context.scale(size / LUCIDE_GRID, size / LUCIDE_GRID);
    for (const path of ICON_PATHS[text]) context.stroke(new Path2D(path));
  });
}

/** The width of a sample in each family, which changes when the system's font does. @type {Map<string, number>} */
const fontFingerprints = new Map();

/** The first call also has the browser find and load the font, which is slow. @param {string} family */
export function fingerprintOf(family) {
  if (!fontFingerprints.has(family)) fontFingerprints.set(family, measure('Wig 0', `16px ${family}`).width);
  return fontFingerprints.get(family);
}

/** @param {TextStyle} style */
const keyOf = ({ size, lineHeight, weight, italic, mono }) =>
  `${fingerprintOf(mono ? MONO : SANS)} ${size} ${lineHeight} ${weight} ${italic} ${mono}`;

/** No other text is kept, since which characters were shown says something of what was written. @param {string} text */
const isLetter = (text) => text.length === 1 && (text <= '~' || '•–—…·‘’“”'.includes(text));

/** @param {import('./glyph_cache.js').Glyph} glyph */
function exposePixels({ numbers, pixels }) {
  lastPixels = pixels;
  return numbers;
}

export const glyphs = {
  embeddingLevels,

  /** @param {TextStyle} style @param {string} text */
  advance(style, text) {
    const make = () => ({ numbers: [measure(text, cssFont(style)).width], pixels: new Uint8ClampedArray() });
    return (isLetter(text) ? cachedGlyph(`${text} ${keyOf(style)}`, make) : make()).numbers[0];
  },

  /** Gives the bitmap's left, top, width and height, and whether it has colours. @param {GlyphRequest} request */
  rasterizeText(request) {
    const { style, text, shift, ratio } = request;
    const make = () => drawText(request);
    return exposePixels(isLetter(text) ? cachedGlyph(`${text} ${shift.toFixed(1)} ${ratio} ${keyOf(style)}`, make) : make());
  },

  /** @param {GlyphRequest} request */
  rasterizeIcon: (request) =>
    exposePixels(cachedGlyph(`icon ${request.text} ${request.style.size} ${request.ratio}`, () => drawIcon(request))),
};
