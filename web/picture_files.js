// Reads a file that may be a picture. The app judges the bytes; only the browser can draw them afresh.
import { toBase64 } from './exported.js';

/** More than a model looks at, and enough for a printed page. */
const SHRUNK_SIDE = 2560;
const QUALITY = 0.9;
const LARGEST_TO_SHRINK = 64_000_000;
/** A JPEG's metadata comes first, and is no longer than this. */
const HEAD_BYTES = 1 << 16;
const WEBP_FLAGS_AT = 20;
const WEBP_HAS_NOTES = 0b1100;
const EXIF_CHUNKS = ['eXIf', 'EXIF'];
/** These repeat what the Exif chunk says. */
const TEXT_CHUNKS = ['iTXt', 'tEXt', 'zTXt', 'XMP '];
/** Exif's entry for the orientation, in either byte order. The next byte is 1 if the picture is upright. */
const ORIENTATIONS = ['\x01\x12\0\x03\0\0\0\x01\0', '\x12\x01\x03\0\x01\0\0\0'];

/** One character for each byte. @param {Uint8Array} bytes */
const textOf = (bytes) => new TextDecoder('latin1').decode(bytes);

/** @param {string} exif */
const isTurned = (exif) => ORIENTATIONS.some((entry) => exif.includes(entry) && !exif.includes(`${entry}\x01`));

/** Those of a PNG or a WebP, after the file's own header. @param {Uint8Array<ArrayBuffer>} bytes @param {boolean} isPng */
function chunksOf(bytes, isPng) {
  const view = new DataView(bytes.buffer);
  const chunks = [{ name: '', bytes: bytes.subarray(0, isPng ? 8 : 12) }];
  for (let at = chunks[0].bytes.length; at + 8 <= bytes.length; ) {
    const size = isPng ? view.getUint32(at) + 12 : 2 * Math.ceil(view.getUint32(at + 4, true) / 2) + 8;
    const name = String.fromCharCode(...bytes.subarray(isPng ? at + 4 : at).subarray(0, 4));
    chunks.push({ name, bytes: bytes.subarray(at, (at += size)) });
  }
  return chunks;
}

/** A camera's notes say where it stood. Screenshots have some too, and keep their pixels as they are. @param {Blob} file */
async function withoutNotes(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const head = textOf(bytes.subarray(0, HEAD_BYTES));
  const isPng = head.startsWith('PNG', 1);
  if (!isPng && !head.startsWith('WEBPVP8X', 8)) return head.startsWith('\xff\xd8') && head.includes('Exif\0\0') ? redraw(file) : file;
  const chunks = chunksOf(bytes, isPng);
  const exif = chunks.find(({ name }) => EXIF_CHUNKS.includes(name));
  if (!exif) return file;
  if (isTurned(textOf(exif.bytes))) return redraw(file);
  const kept = chunks.filter(({ name }) => ![...EXIF_CHUNKS, ...TEXT_CHUNKS].includes(name)).map((chunk) => chunk.bytes);
  if (!isPng) {
    new DataView(bytes.buffer).setUint32(4, kept.reduce((size, { length }) => size + length, -8), true);
    bytes[WEBP_FLAGS_AT] &= ~WEBP_HAS_NOTES;
  }
  return new Blob(kept);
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

/** For `FrameEvents.pictures`. One at a time, which bounds the memory. @param {File[]} files @param {number} limit */
export async function readPictures(files, limit) {
  const read = [];
  for (const file of files) read.push({ name: file.name, type: file.type, size: file.size, base64: await readPicture(file, limit) });
  return read;
}

/** @param {Blob} file @param {number} limit @returns {Promise<string>} base64, or nothing if it stays over the limit */
export async function readPicture(file, limit) {
  if (file.size > LARGEST_TO_SHRINK) return '';
  try {
    const ready = await (file.size > limit ? redraw(file) : withoutNotes(file)).catch(() => file);
    return ready.size > limit ? '' : await toBase64(ready);
  } catch {
    return '';
  }
}
