// Hands the person a file or a printout. A long one comes from the app in pieces.
import { withApp } from './exported.js';
import { print } from './print.js';

/** Safari reads a download only after it has asked the person. */
const DOWNLOAD_MS = 60_000;

/** @type {Blob[]} Of the file that is unfinished. */
let held = [];
let latest = new Blob();

/** @param {string} name @param {BlobPart[]} parts */
export function saveFile(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** Those of the next `download`. @param {Uint8Array<ArrayBuffer>} bytes */
export const takeDownloadBytes = (bytes) => void (latest = new Blob([bytes]));

/** @param {Download} file */
export function download({ name, kind, continues, failure }) {
  const pieces = continues ? [...held, latest] : [latest];
  if (continues) held = [];
  if (kind === 'unfinished') held = pieces;
  if (kind === 'file') saveFile(name, pieces);
  if (kind === 'printout') void print(name, pieces);
  if (kind === 'page') withApp(pieces).then((parts) => saveFile(name, parts), () => alert(failure));
}
