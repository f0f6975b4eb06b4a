// Makes viewer.html, the start of every session that is exported as a web page: the whole site but its WebAssembly.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const DAMAGED =
  '<span lang="en">This file is incomplete or damaged. Ask for it to be exported again.</span>' +
  '<span lang="zh-Hans">这个文件不完整或已损坏。请对方重新导出一份。</span>';

/** @param {{build: (options: object) => Promise<{outputFiles: {text: string}[]}>}} esbuild @param {string} site */
export async function viewerPage(esbuild, site) {
  const read = (/** @type {string} */ file) => readFileSync(join(site, file), 'utf8');
  const options = { entryPoints: [join(site, 'main.js')], bundle: true, format: 'esm', minify: true, write: false };
  // esbuild keeps `</script` out of its output, but the start of a comment also changes where HTML ends a script.
  const script = (await esbuild.build(options)).outputFiles[0].text.replaceAll('<!--', '\\x3C!--');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:`;
  return read('index.html')
    .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n    <title>`)
    .replace('href="favicon.svg"', () => `href="data:image/svg+xml,${encodeURIComponent(read('favicon.svg'))}"`)
    .replace(/<link rel="stylesheet"[^>]*>/, () => `<style>${read('style.css')}</style>`)
    .replaceAll(/ *<link [^>]*href="(?!data:)[^>]*>\n/g, '')
    .replace(/(<p id="failed"[^>]*>).*?(?=<\/p>)/s, `$1${DAMAGED}`)
    .replace(/<script [^>]*><\/script>/, () => `<script type="module">${script}</script>`);
}
