// What several rows do.
import assert from 'node:assert/strict';
import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';

export const [KiB, MiB] = [2 ** 10, 2 ** 20];

/** Prose of exactly that many bytes. */
export const prose = (bytes) => `${Buffer.alloc(bytes - 1, `${'A boat leaves on the morning tide, and is back by dusk. '.repeat(3)}The end.\n\n`)}.`;

/** A file that begins with `start`. Past `filled` bytes it is a hole, which costs no time to make. */
export function fileOf(path, start, bytes, filled) {
  writeFileSync(path, start);
  const filler = Buffer.alloc(16 * MiB, ' ');
  for (let size = Buffer.byteLength(start); size < Math.min(bytes, filled); size += filler.length) appendFileSync(path, filler);
  truncateSync(path, bytes);
  return path;
}

export function refusalIn({ status, body }) {
  assert(status < 500, `${status} ${JSON.stringify(body)}`);
  return status < 300 ? undefined : body.error.message;
}

export const attempt = (session, type, fields) => session.attempt(type, fields).then(refusalIn);

/** Sends the input as a command's fields. */
export const command = (type) => ({ session }, fields) => attempt(session, type, fields);

/** For a limit that is reached one step at a time, so that there is no way to be far past it. */
export function oneByOne(step) {
  let done = 0;
  async function send(given, count) {
    for (; done < count; ++done) {
      const refusal = await step(given, done);
      if (refusal) return refusal;
    }
  }
  return { far: 0, send };
}
