// Reads a file that may be a picture. The app judges the bytes; only the browser can draw them afresh.
import { toBase64 } from './exported.js';

/** More than a model looks at, and enough for a printed page. */
const SHRUNK_SIDE = 2560;
const JPEG = 'image/jpeg';
const QUALITY = 0.9;
const LARGEST_TO_SHRINK = 64_000_000;
/** A JPEG's metadata comes first, and is no longer than this. */
const HEAD_BYTES = 1 << 16;
const WEBP_FLAGS_AT = 20;
const WEBP_HAS_EXIF = 8;

/** A camera's notes say where it stood. Gives the type in which to draw a file that has some. @param {Blob} file */
async function typeWithoutNotes(file) {
  const text = new TextDecoder('latin1').decode(await file.arrayBuffer());
  // Screenshots have such notes too, and must stay sharp.
  if (text.startsWith('PNG', 1)) return text.includes('eXIf') ? 'image/png' : '';
  const isNotedWebp = text.startsWith('WEBPVP8X', 8) && (text.charCodeAt(WEBP_FLAGS_AT) & WEBP_HAS_EXIF) !== 0;
  return isNotedWebp || (text.startsWith('\xff\xd8') && text.slice(0, HEAD_BYTES).includes('Exif\0\0')) ? JPEG : '';
}

/** Upright and without metadata. A JPEG is shrunk too. @param {Blob} file @param {string} type */
async function redraw(file, type) {
  const image = await createImageBitmap(file);
  const scale = type === JPEG ? Math.min(1, SHRUNK_SIDE / Math.max(image.width, image.height)) : 1;
  const sheet = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (sheet.getContext('2d', { willReadFrequently: true }));
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  if (type === JPEG) context.fillRect(0, 0, sheet.width, sheet.height);
  context.drawImage(image, 0, 0, sheet.width, sheet.height);
  image.close();
  return sheet.convertToBlob({ type, quality: QUALITY });
}

/** For `FrameEvents.pictures`. @param {File[]} files @param {number} limit */
export const readPictures = (files, limit) =>
  Promise.all(files.map(async (file) => ({ name: file.name, type: file.type, size: file.size, base64: await readPicture(file, limit) })));

/** @param {Blob} file @param {number} limit @returns {Promise<string>} base64, or nothing if it stays over the limit */
export async function readPicture(file, limit) {
  if (file.size > LARGEST_TO_SHRINK) return '';
  try {
    const type = file.size > limit ? JPEG : await typeWithoutNotes(file);
    let ready = type ? await redraw(file, type).catch(() => file) : file;
    if (ready.size > limit && type !== JPEG) ready = await redraw(file, JPEG);
    return ready.size > limit ? '' : await toBase64(ready);
  } catch {
    return '';
  }
}
