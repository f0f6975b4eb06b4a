// Real pictures, made on the spot.
import { crc32, deflateSync } from 'node:zlib';

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG of stripes, with `note` in its bytes as plain text. */
export function png(note, width = 300, height = 200, noteChunk = 'tEXt') {
  const head = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  head.writeUInt32BE(width);
  head.writeUInt32BE(height, 4);
  const row = (y) => Buffer.concat([Buffer.alloc(1), Buffer.alloc(width * 3, Buffer.from([crc32(note) % 256, (y * 4) % 200, 200]))]);
  const pixels = deflateSync(Buffer.concat(Array.from({ length: height }, (_, y) => row(y))));
  const chunks = [chunk('IHDR', head), chunk(noteChunk, Buffer.from(`Comment\0${note}`)), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
}

/** As a command takes it. */
export const pasted = (name, bytes = png(name)) => ({ name: `${name}.png`, data: bytes.toString('base64') });
export const PICTURE = pasted('buoy');

/** Gives the address by which a document shows it. */
export async function addPicture(session, picture = PICTURE) {
  await session.command('add_picture', picture);
  return `pictures/${(await session.events()).findLast(({ event_type }) => event_type === 'brainstorm_picture_added').data.file}`;
}

/** The addresses of the pictures of the session's messages. */
export const addressesIn = async (session) =>
  (await session.events()).flatMap(({ data }) => data.pictures ?? []).map(({ file }) => `pictures/${file}`);

/** As base64, or the status of the refusal. */
export async function fetchPicture(session, address, person = session.relay) {
  const headers = { authorization: `Bearer ${person.token}`, connection: 'close' };
  const response = await fetch(`${person.origin}${session.path}/picture?address=${address}`, { headers });
  return response.ok ? Buffer.from(await response.arrayBuffer()).toString('base64') : response.status;
}
