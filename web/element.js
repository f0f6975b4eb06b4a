// Makes one DOM element say what one mirror node says.
import { cssFont } from './glyphs.js';

const BUTTON_ROLES = ['button', 'tab', 'radio', 'checkbox', 'menuitem', 'treeitem'];
const CHOICE_ROLES = ['tab', 'radio', 'checkbox', 'treeitem'];

/** @param {MirrorNode} node */
export function tagFor({ role = '', editor }) {
  if (editor) return editor.type === 'multiline' ? 'textarea' : 'input';
  if (role === 'link') return 'a';
  return BUTTON_ROLES.includes(role) ? 'button' : 'div';
}

/** @param {unknown} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/** Fields in which an IME is composing. Writing to one would break the composition off. @type {WeakSet<EventTarget>} */
const composing = new WeakSet();
addEventListener('compositionstart', ({ target }) => target && composing.add(target));
addEventListener('compositionend', ({ target }) => target && composing.delete(target));

/** @param {MirrorNode} node */
function tabIndex({ role, selected, focusable, decorative }) {
  if (decorative || role === 'dialog' || role === 'menuitem') return -1;
  if (role === 'tab' || role === 'radio') return selected ? 0 : -1;
  if (role === 'tree' || role === 'treeitem') return focusable ? 0 : -1;
  return focusable ? 0 : undefined;
}

/** @param {MirrorNode} node */
function attributes(node) {
  const { role, selected, href = '', editor } = node;
  const external = /^(https?|mailto):/i.test(href);
  return {
    role,
    title: node.tooltip,
    tabindex: tabIndex(node),
    href: external || href.startsWith('#/') ? href : undefined,
    target: external ? '_blank' : undefined,
    rel: external ? 'noopener noreferrer' : undefined,
    draggable: href ? false : undefined,
    type: editor?.type === 'multiline' ? undefined : editor?.type,
    dir: editor && 'auto',
    placeholder: editor?.placeholder,
    autocomplete: editor && 'off',
    spellcheck: editor && editor.type === 'multiline',
    'aria-label': node.name,
    'aria-level': node.level,
    'aria-expanded': node.expanded,
    'aria-disabled': node.disabled,
    'aria-hidden': node.decorative,
    'aria-selected': role === 'tab' || role === 'treeitem' ? selected : undefined,
    'aria-multiselectable': role === 'tree' ? true : undefined,
    'aria-checked': role === 'radio' || role === 'checkbox' ? selected : undefined,
    'aria-current': !CHOICE_ROLES.includes(role ?? '') && selected ? true : undefined,
    'aria-modal': role === 'dialog' ? true : undefined,
    // Rows come and go as a log scrolls; what is new goes through the announcer instead.
    'aria-live': role === 'log' ? 'off' : undefined,
  };
}

/** @param {HTMLElement} element @param {MirrorNode} node */
function place({ style, classList }, { box: [x, y, width, height], scroll, clips = false }) {
  Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  classList.toggle('clips', clips);
  classList.toggle('scrolls', Boolean(scroll));
  const sideways = scroll && scroll.width > width;
  style.overflow = scroll ? `${sideways ? 'auto' : 'hidden'} ${scroll.height > height ? 'auto' : 'hidden'}` : '';
  if (!scroll) return;
  style.setProperty('--content-width', `${sideways ? scroll.width : 1}px`);
  style.setProperty('--content-height', `${scroll.height}px`);
}

/** @param {HTMLElement} element @param {string} text */
function setLeadingText(element, text) {
  if (element.firstChild instanceof Text) element.firstChild.data = text;
  else if (text) element.prepend(text);
}

/** @param {HTMLElement} element @param {MirrorNode} node @param {MirrorNode | undefined} previous */
export function describe(element, node, previous) {
  /** @type {Record<string, unknown>} */
  const before = previous ? attributes(previous) : {};
  for (const [name, value] of Object.entries(attributes(node))) {
    if (value === before[name]) continue;
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  place(element, node);
  element.style.font = node.style ? cssFont(node.style) : '';
  element.classList.toggle('drawn', Boolean(node.editor?.drawn));
  element.style.cursor = node.cursor ?? '';
  if (node.keys?.includes('Grab')) element.style.touchAction = 'none';
  if (node.text !== previous?.text) setLeadingText(element, node.text ?? '');
  if (node.editor && isField(element) && !composing.has(element) && element.value !== node.editor.value) {
    element.value = node.editor.value;
  }
}
