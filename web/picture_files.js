// Reads a file that may be a picture. The app judges the bytes; only the browser can draw them afresh.
import { toBase64 } from './exported.js';

/** More than a model looks at, and enough for a printed page. */
const SHRUNK_SIDE = 2560;
const QUALITY = 0.9;
const LARGEST_TO_SHRINK = 64_000_000;
/** A JPEG's metadata comes first, and is no longer than this. */
const HEAD_BYTES = 1 << 16;

/** A camera's notes say where it stood. @param {Blob} file */
async function hasCameraNotes(file) {
  const head = new TextDecoder('latin1').decode(await file.slice(0, HEAD_BYTES).arrayBuffer());
  return head.startsWith('\xff\xd8') && head.includes('Exif\0\0');
}

/** As a JPEG, upright and without metadata. @param {Blob} file */
async function redraw(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, SHRUNK_SIDE / Math.max(image.width, image.height));
  const sheet = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (sheet.getContext('2d', { willReadFrequently: true }));
  Object.assign(context, { fillStyle: 'white', imageSmoothingQuality: 'high' });
  context.fillRect(0, 0, sheet.width, sheet.height);
  context.drawImage(image, 0, 0, sheet.width, sheet.height);
  image.close();
  return sheet.convertToBlob({ type: 'image/jpeg', quality: QUALITY });
}

/** For `FrameEvents.pictures`. @param {File[]} files @param {number} limit */
export const readPictures = (files, limit) =>
  Promise.all(files.map(async (file) => ({ name: file.name, type: file.type, size: file.size, base64: await readPicture(file, limit) })));

/** @param {Blob} file @param {number} limit @returns {Promise<string>} base64, or nothing if it stays over the limit */
export async function readPicture(file, limit) {
  if (file.size > LARGEST_TO_SHRINK) return '';
  try {
    const ready = file.size > limit || (await hasCameraNotes(file)) ? await redraw(file).catch(() => file) : file;
    return ready.size > limit ? '' : await toBase64(ready);
  } catch {
    return '';
  }
}
