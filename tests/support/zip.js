import assert from 'node:assert/strict';
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';

export const bytesOf = (content) =>
  Buffer.isBuffer(content) ? content : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));

/** A zip file of `files`, by name. */
export function zip(files) {
  const numbers = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const shorts = (...values) => Buffer.from(new Uint16Array(values).buffer);
  let body = Buffer.alloc(0);
  const directory = [];
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), bytesOf(content)];
    const packed = deflateRawSync(bytes);
    const head = [shorts(20, 0x800, 8, 0, 33), numbers(crc32(bytes), packed.length, bytes.length), shorts(name.length, 0)];
    directory.push(numbers(0x02014b50), shorts(20), ...head, shorts(0, 0, 0), numbers(0, body.length), name);
    body = Buffer.concat([body, numbers(0x04034b50), ...head, name, packed]);
  }
  const [index, count] = [Buffer.concat(directory), Object.keys(files).length];
  return Buffer.concat([body, index, numbers(0x06054b50), shorts(0, 0, count, count), numbers(index.length, body.length), shorts(0)]);
}

/** The text of the deflated entry `name`, read by its local header. */
export function zipEntry(zip, name) {
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const end = start + zip.readUInt32LE(at + 18);
    if (zip.toString('utf8', at + 30, nameEnd) === name) {
      const bytes = inflateRawSync(zip.subarray(start, end));
      assert.equal(crc32(bytes), zip.readUInt32LE(at + 14));
      return String(bytes);
    }
    at = end;
  }
  assert.fail(`The zip has no ${name}.`);
}
