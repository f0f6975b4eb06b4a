// Turns DOM events into frames. A click, key or edit gets its frame at once, inside the gesture,
// where Safari allows the clipboard to be written and the on-screen keyboard to open.
import { isField } from './field.js';
import { focus, moveFocus, topLayer } from './focus.js';
import { nodePath, nodeOf, root, scrollDeltas, syncScrollers } from './mirror.js';
import { holdScrollbar } from './scrollbar.js';
import { sourceInput } from './source.js';
import { unscaled, unscaledPage, watchTextScale } from './text_scale.js';
import { watchTouch } from './touch.js';

/** A mouse that has not moved for this long is at rest. */
const REST_MS = 60;

const pointer = { x: 0, y: 0, down: false, shift: false, hovers: false };
/** @type {EventTarget | null} */
let pressed = null;
/** What is under the mouse, if the browser has aimed its press at a mirror that has since caught up. @type {HTMLElement | null} */
let trueTarget = null;

/** The selection, or the caret, in the field with focus. The DOM counts UTF-16 units, and the client UTF-8 bytes. */
function fieldSelection() {
  const field = document.activeElement;
  if (!isField(field)) return [0, 0];
  const ends = [field.selectionStart, field.selectionEnd];
  return ends.map((end) => new TextEncoder().encode(field.value.slice(0, end ?? 0)).length);
}

/** @param {FrameEvents} events */
export function currentInput(events) {
  const { source, typed } = sourceInput();
  return {
    ...unscaledPage(),
    pointer: unscaled(pointer),
    focused: nodePath(document.activeElement).map(({ id }) => id),
    selection: fieldSelection(),
    source,
    events: { ...events, typed, zoom: events.zoom && unscaled(events.zoom), scrolled: scrollDeltas() },
  };
}

/** Safari ends a composition before the keydown that confirmed it, and marks that only by its code. */
const belongsToIme = (/** @type {KeyboardEvent} */ event) => event.isComposing || event.keyCode === 229;

/** @param {KeyboardEvent} event */
function shortcutName({ ctrlKey, metaKey, altKey, shiftKey, key }) {
  // A letter's case follows Shift alone, whatever Caps Lock and a Mac's Command do. Many layouts need Shift for "/".
  const name = key.length > 1 ? key : shiftKey ? key.toUpperCase() : key.toLowerCase();
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && key !== '/' && 'Shift', name].filter(Boolean).join('+');
}

/** In a field these move the caret, whatever the list around it would do with them. */
const CARET_KEYS = ['Home', 'End', 'Mod+a'];

/** @typedef {ReturnType<typeof import('./frames.js').createFrames>} Frames */

/** @param {Frames} frames */
function watchPointer({ drawNow, requestFrame, requestHoverFrame, catchUp }) {
  /** @param {MouseEvent} event */
  const track = ({ clientX, clientY, shiftKey }) => Object.assign(pointer, { x: clientX, y: clientY, shift: shiftKey });
  // ImGui finds what is hovered. It gets a frame when the mouse crosses into another element, and one when the mouse
  // comes to rest, since it rounds the position and may not have seen a slow crossing.
  let restTimer = 0;
  addEventListener('pointerover', (event) => {
    pointer.hovers = event.pointerType !== 'touch';
    if (pointer.hovers) track(event);
    requestHoverFrame();
  });
  addEventListener('pointerout', () => {
    pointer.hovers = false;
    requestHoverFrame();
  });
  addEventListener('mousemove', (event) => {
    track(event);
    clearTimeout(restTimer);
    restTimer = window.setTimeout(requestHoverFrame, REST_MS);
    if (!pointer.down) return;
    pointer.down = (event.buttons & 1) === 1;
    requestFrame();
  });
  addEventListener('pointerdown', ({ pointerType, clientX, clientY, target }) => {
    const under = catchUp() && pointerType === 'mouse' ? document.elementFromPoint(clientX, clientY) : null;
    trueTarget = under instanceof HTMLElement && under !== target ? under : null;
  });
  addEventListener('mousedown', (event) => {
    if (event.button !== 0) return;
    track(event);
    pressed = trueTarget ?? event.target;
    if (trueTarget) {
      event.preventDefault();
      focus(trueTarget.closest('button, a, input, textarea, [tabindex]'));
    }
    const scroller = !trueTarget && nodeOf(pressed)?.scroll && /** @type {HTMLElement} */ (pressed);
    if (scroller && event.offsetX >= scroller.clientWidth) return holdScrollbar(scroller, syncScrollers);
    if (scroller && event.offsetY >= scroller.clientHeight) return;
    pointer.down = true;
    const focused = drawNow({ presses: Math.max(1, event.detail) })?.focus;
    // A press on a field's drawn frame has focused the field; the browser would now take focus away again.
    if (focused && isField(document.activeElement) && !isField(pressed)) event.preventDefault();
  });
  addEventListener('mouseup', ({ target, button }) => {
    pointer.down = false;
    drawNow({}); // A drag ends where the button was let go, whatever moves before the next frame.
    if (button !== 0 || target !== trueTarget) return;
    trueTarget?.click();
    pressed = trueTarget = null; // The browser's own click follows, on an ancestor.
  });
  root.addEventListener('click', (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest('a') && (event.ctrlKey || event.metaKey || event.shiftKey)) return; // Opens elsewhere.
    // A drag that ends beside a dialog is no click on the layer.
    const clicked = nodeOf(target.closest('button, a') ?? (target === pressed ? target : null));
    if (clicked) drawNow({ clicked: clicked.id });
  });
}

/** @param {Frames} frames */
export function watchInput(frames) {
  const { drawNow, drawPending, requestFrame, drawScroll } = frames;
  watchPointer(frames);
  watchTouch(pointer, frames);
  watchTextScale(requestFrame);
  addEventListener('keydown', (event) => {
    if (belongsToIme(event) || event.defaultPrevented) return; // The source editor has its own keys.
    const key = shortcutName(event);
    // A node's keys can depend on its focus, which may have arrived since the last frame.
    if (!isField(event.target)) drawPending();
    const from = event.target === document.body ? topLayer() : event.target;
    if (isField(from) && CARET_KEYS.includes(key)) return;
    const handler = nodePath(from).find((node) => node.keys?.includes(key));
    if (!handler) return moveFocus(event);
    event.preventDefault();
    drawNow({ keyTarget: handler.id, key });
  });
  /** @param {Event & {isComposing?: boolean}} event */
  const edit = ({ target, isComposing }) => {
    if (isField(target)) drawNow({ edited: nodeOf(target)?.id, value: target.value, composing: isComposing });
  };
  root.addEventListener('input', edit);
  root.addEventListener('compositionend', edit);
  document.addEventListener('selectionchange', requestFrame);
  root.addEventListener('scroll', drawScroll, true);
  root.addEventListener('focusin', requestFrame);
  root.addEventListener('focusout', requestFrame);
}
