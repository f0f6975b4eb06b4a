// Writes to text fields without disturbing whoever is in one.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @param {unknown} element @returns {element is Field} */
export const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/** A field, or the node of the source editor. @param {unknown} element */
export const takesText = (element) => isField(element) || (element instanceof Element && element.shadowRoot !== null);

/** Fields in which an IME is composing. Writing to one would break the composition off. @type {WeakSet<EventTarget>} */
const composing = new WeakSet();
addEventListener('compositionstart', ({ target }) => target && composing.add(target));
addEventListener('compositionend', ({ target }) => target && composing.delete(target));

const LONG_VALUE = 10_000;

/** With `dir="auto"`, Chromium takes time in the square of the lines that a field is given. @param {Field} field */
function suspendDirection(field) {
  if (field.dir !== 'auto') return;
  field.dir = '';
  requestAnimationFrame(() => (field.dir = 'auto'));
}
addEventListener('beforeinput', ({ target, inputType }) => isField(target) && /Paste|Drop|history/.test(inputType) && suspendDirection(target));

/** Enough to tell one place in a text from the others. */
const CONTEXT_LENGTH = 24;

/** Where the place at `offset` in `before` is in `after`. @param {string} before @param {string} after @param {number} offset */
function mapOffset(before, after, offset) {
  if (after.endsWith(before.slice(offset))) return after.length - (before.length - offset);
  if (after.startsWith(before.slice(0, offset))) return offset;
  // The text has changed on both sides of it.
  const lead = before.slice(Math.max(0, offset - CONTEXT_LENGTH), offset);
  const start = offset - lead.length;
  const found = [after.indexOf(lead, start), after.lastIndexOf(lead, start)].filter((at) => at >= 0);
  const [nearest = start] = found.sort((a, b) => Math.abs(a - start) - Math.abs(b - start));
  return nearest + lead.length;
}

/** The caret stays with its text, where the browser would send it to the end. @param {Field} field @param {string} value */
export function setValue(field, value) {
  const { value: before, selectionStart, selectionEnd } = field;
  if (before === value || composing.has(field)) return;
  if (value.length > LONG_VALUE) suspendDirection(field);
  field.value = value;
  if (field !== document.activeElement || selectionStart === null || selectionEnd === null) return;
  field.setSelectionRange(mapOffset(before, value, selectionStart), mapOffset(before, value, selectionEnd));
}
