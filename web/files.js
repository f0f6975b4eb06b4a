// Reads the files that a person drops, pastes or picks, for the node that asks for them.
import { topLayer } from './focus.js';
import { nodeOf } from './mirror.js';
import { readPicture } from './picture_files.js';

/** @typedef {(events: FrameEvents) => unknown} Draw */

/** More than a message takes, files and pictures together, so the app still says that there were too many. */
const MOST_FILES = 32;

const taker = () => [...(topLayer()?.querySelectorAll('*') ?? [])].map(nodeOf).find((node) => node?.fileBytes);

/** @param {File} file */
const decode = async (file) => new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());

/** @param {Iterable<File>} files @param {Draw} draw */
async function readFiles(files, draw) {
  const { fileBytes, pictureBytes } = taker() ?? {};
  if (!fileBytes) return;
  const read = [];
  // One at a time, since a photograph takes much memory to make smaller.
  for (const file of [...files].slice(0, MOST_FILES)) {
    const text = file.size > fileBytes ? undefined : await decode(file).catch(() => undefined);
    const mayBePicture = pictureBytes && (text === undefined || text.includes('\0'));
    read.push({ name: file.name, size: file.size, text, base64: mayBePicture ? await readPicture(file, pictureBytes) : '' });
  }
  draw({ files: read });
}

/** Opens the browser's file picker. @param {(files: File[]) => void} done gets none if the person cancels */
export function chooseFiles(done, accept = '') {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.onchange = input.oncancel = () => done([...(input.files ?? [])]);
  input.click();
}

/** @param {Draw} draw */
export const pickFiles = (draw) => chooseFiles((files) => files.length > 0 && readFiles(files, draw));

/** @param {Draw} draw */
export function watchFiles(draw) {
  /** @param {Event} event @param {DataTransfer | null} data */
  const take = (event, data) => {
    if (!data?.files.length) return;
    event.preventDefault();
    void readFiles(data.files, draw);
  };
  // Left to itself, the browser would leave the app to show the file.
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => take(event, event.dataTransfer));
  addEventListener('paste', (event) => {
    const data = event.clipboardData;
    // Word and Excel put a picture of the copied text on the clipboard too. A browser's "Copy image" has no plain text.
    if (!data?.types.includes('text/html') || !data.getData('text/plain')) take(event, data);
  });
}
