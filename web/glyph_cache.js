// Keeps the ASCII letters, common punctuation and the icons between visits: drawing them again would be a third of the time to open.

const CACHE_NAME = 'glyphs';
const MAX_BYTES = 2_000_000;
const SAVE_DELAY_MS = 1000;

/** What the drawing of a glyph depends on, but for its font. */
const setting = () => [BUILD_NAME, navigator.userAgent, devicePixelRatio, document.documentElement.lang].join(' ');

/** @typedef {{numbers: number[], pixels: Uint8ClampedArray}} Glyph */

/** Where each glyph's pixels start and end, and then its numbers. @type {Record<string, number[] | undefined>} */
let glyphs = {};
/** They lie in one array, since a file of a thousand parts is slow to put together. */
let pixels = new Uint8ClampedArray();
let bytes = 0;
let timer = 0;

/** A length, the index as JSON, and then the pixels. */
async function save() {
  const index = new TextEncoder().encode(JSON.stringify({ setting: setting(), bytes, glyphs }));
  const file = new Blob([Uint32Array.of(index.length), index, pixels.subarray(0, bytes)]);
  await (await caches.open(CACHE_NAME)).put(CACHE_NAME, new Response(file));
}

async function load() {
  const file = await (await caches.match(CACHE_NAME, { cacheName: CACHE_NAME }))?.arrayBuffer();
  if (!file) return;
  const [length] = new Uint32Array(file, 0, 1);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(file, 4, length)));
  if (index.setting !== setting()) return;
  pixels = new Uint8ClampedArray(file, 4 + length, index.bytes); // It throws if the file has been cut short.
  glyphs = index.glyphs;
  bytes = pixels.length;
}

/** A page on plain HTTP, or from a file, has no caches. It draws its glyphs each time. */
export const loadGlyphCache = () => load().catch(() => {});

/** @param {string} key @param {Glyph} glyph */
function keep(key, glyph) {
  const end = bytes + glyph.pixels.length;
  if (end > MAX_BYTES) return;
  if (end > pixels.length) {
    const larger = new Uint8ClampedArray(MAX_BYTES);
    larger.set(pixels);
    pixels = larger;
  }
  pixels.set(glyph.pixels, bytes);
  glyphs[key] = [bytes, end, ...glyph.numbers];
  bytes = end;
  clearTimeout(timer);
  timer = window.setTimeout(() => save().catch(() => {}), SAVE_DELAY_MS);
}

/** @param {string} key @param {() => Glyph} make @returns {Glyph} */
export function cachedGlyph(key, make) {
  const kept = glyphs[key];
  if (kept) return { numbers: kept.slice(2), pixels: pixels.subarray(kept[0], kept[1]) };
  const glyph = make();
  keep(key, glyph);
  return glyph;
}
