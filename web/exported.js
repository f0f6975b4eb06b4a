// A session that is exported as a web page: viewer.html, then an element with the session and one with the program.

/** The session's Stemma JSON, if this is such a page. */
export const exportedSession = () => document.getElementById('session')?.textContent ?? '';

/** @returns {[source: string, dark: boolean, address: string, labels: string, width: number, height: number, depth: number][]} */
export const exportedDiagrams = () => JSON.parse(document.getElementById('diagrams')?.textContent ?? '[]');

/** Its WebAssembly. */
export function exportedProgram() {
  const base64 = document.getElementById('program')?.textContent;
  if (!base64) return undefined;
  const binary = atob(base64);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** @param {string} path */
async function siteFile(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.blob();
}

/** @param {Blob} file @returns {Promise<string>} */
export const toBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(String(reader.result).replace(/^.*?,/, ''));
    reader.readAsDataURL(file);
  });

/** A piece at a time, since all of a large file would be a long task. @param {Blob} file */
async function base64Pieces(file) {
  const pieceBytes = 3 << 17; // A multiple of three needs no padding.
  const pieces = [];
  for (let done = 0; done < file.size; done += pieceBytes) pieces.push(new Blob([await toBase64(file.slice(done, done + pieceBytes))]));
  return pieces;
}

/** The parts of the page that server/export/export.cpp also makes. @param {Blob[]} session */
export async function withApp(session) {
  const [viewer, program] = await Promise.all([siteFile('viewer.html'), siteFile('stemma.wasm').then(base64Pieces)]);
  return [viewer, ...session, '<script type="text/plain" id="program">', ...program, '</script>\n'];
}
