// Puts NAME.br and NAME.gz beside the site's files, for the relay to serve. Usage: node web/build_compressed.js SITE
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants, gunzipSync, gzipSync } from 'node:zlib';

/** @type {{suffix: string, pack: (bytes: Buffer) => Buffer, unpack: (bytes: Buffer) => Buffer}[]} */
const ENCODINGS = [
  {
    suffix: '.br',
    pack: (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length } }),
    unpack: brotliDecompressSync,
  },
  // Browsers accept Brotli only over HTTPS or from their own machine.
  { suffix: '.gz', pack: (bytes) => gzipSync(bytes, { level: 9 }), unpack: gunzipSync },
];

/** @param {string} pattern */
const siteFiles = (pattern) => globSync(pattern, { cwd: process.argv[2] }).map((file) => join(process.argv[2], file));

for (const { suffix, pack, unpack } of ENCODINGS) {
  for (const packed of siteFiles(`**/*${suffix}`)) {
    const original = packed.slice(0, -suffix.length);
    if (!existsSync(original) || !unpack(readFileSync(packed)).equals(readFileSync(original))) rmSync(packed);
  }
  for (const file of siteFiles('**/*.{html,css,js,wasm}')) {
    if (!existsSync(file + suffix)) writeFileSync(file + suffix, pack(readFileSync(file)));
  }
}
