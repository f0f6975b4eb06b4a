// The border between CodeMirror's offsets, which count UTF-16 units, and the app's UTF-8 bytes.
import { Text } from '@codemirror/state';

const encoder = new TextEncoder();
/** A place further than this from any known one is remembered, so that no conversion counts far twice. */
const STRIDE = 2048;

/** @typedef {{unit: number, byte: number}} Place */

/** The app's texts have only LF, since the relay converts a file's line endings. @param {string} text */
export const toText = (text) => Text.of(text.split('\n'));

/** The text as the app has it. */
export class KnownText {
  /** @type {Place[]} */
  #places = [];

  /** @param {{text: string, size: number}} given */
  constructor({ text, size }) {
    this.doc = toText(text);
    this.size = size;
  }

  /** @param {number} unit */
  #splitsPair(unit) {
    return unit > 0 && (this.doc.sliceString(unit - 1, unit + 1).codePointAt(0) ?? 0) > 0xffff;
  }

  /** @param {(place: Place) => number} distance */
  #nearest(distance) {
    const ends = [{ unit: 0, byte: 0 }, { unit: this.doc.length, byte: this.size }];
    return [...ends, ...this.#places].reduce((best, place) => (distance(place) < distance(best) ? place : best));
  }

  /** @param {Place} place @param {Place} from */
  #remember(place, from) {
    if (Math.abs(place.unit - from.unit) > STRIDE) this.#places.push(place);
    return place;
  }

  /** @param {number} offset */
  toByte(offset) {
    const unit = this.#splitsPair(offset) ? offset - 1 : offset;
    const from = this.#nearest((place) => Math.abs(place.unit - unit));
    const between = this.doc.sliceString(Math.min(unit, from.unit), Math.max(unit, from.unit));
    return this.#remember({ unit, byte: from.byte + Math.sign(unit - from.unit) * encoder.encode(between).length }, from).byte;
  }

  /** @param {number} wanted */
  toUnit(wanted) {
    const from = this.#nearest((place) => (place.byte <= wanted ? wanted - place.byte : Infinity));
    const room = new Uint8Array(Math.min(wanted, this.size) - from.byte);
    // No unit takes less than a byte, so this reaches far enough.
    const ahead = this.doc.sliceString(from.unit, from.unit + room.length);
    const { read, written } = encoder.encodeInto(ahead, room);
    return this.#remember({ unit: from.unit + read, byte: from.byte + written }, from).unit;
  }

  /** @param {Passage} passage */
  toRange({ begin, end }) {
    return { from: this.toUnit(begin), to: this.toUnit(end) };
  }

  /** @param {{from: number, to: number}} range @returns {Passage} */
  toPassage({ from, to }) {
    return { begin: this.toByte(from), end: this.toByte(to) };
  }

  /**
   * Moves on to `doc`, and gives the one splice that takes the app there.
   * @param {import('@codemirror/state').ChangeSet} changes @param {Text} doc @returns {Splice}
   */
  advance(changes, doc) {
    let [from, to] = [this.doc.length, 0];
    changes.iterChangedRanges((begin, end) => ([from, to] = [Math.min(from, begin), Math.max(to, end)]));
    if (this.#splitsPair(from)) from -= 1;
    if (this.#splitsPair(to)) to += 1;
    const { begin, end } = this.toPassage({ from, to });
    const units = doc.length - this.doc.length;
    const middle = doc.sliceString(from, to + units);
    const bytes = encoder.encode(middle).length - (end - begin);
    const splice = { keepStart: begin, keepEnd: this.size - end, middle };

    const kept = this.#places.filter(({ unit }) => unit <= from || unit >= to);
    this.#places = kept.map((place) => (place.unit <= from ? place : { unit: place.unit + units, byte: place.byte + bytes }));
    this.doc = doc;
    this.size += bytes;
    return splice;
  }
}
