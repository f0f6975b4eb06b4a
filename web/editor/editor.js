// CodeMirror in a node of the mirror. It lives in a shadow root, which keeps the mirror's styles out, and where its own
// are a constructed style sheet that the content security policy allows.
import { history, historyKeymap, isolateHistory, standardKeymap } from '@codemirror/commands';
import { closeSearchPanel, findNext, findPrevious, openSearchPanel, search } from '@codemirror/search';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap } from '@codemirror/view';
import { markdown } from './markdown.js';
import { markAt, marks, marksIn, setActiveMark, setMarks } from './marks.js';
import { KnownText, toText } from './offsets.js';
import { theme } from './theme.js';
import { transfers } from './transfers.js';

/** On Android no event of the page tells that a composition has ended. */
const COMPOSITION_POLL_MS = 100;
/** In a longer line, the place at the top of the window is estimated. */
const LONG_LINE = 4000;

/** @param {EditorView} view */
function openFind(view) {
  openSearchPanel(view);
  const panel = view.dom.querySelector('.cm-search');
  if (panel && !panel.querySelector('.options')) {
    const options = Object.assign(document.createElement('div'), { className: 'options' });
    options.append(...panel.querySelectorAll('label'));
    panel.lastElementChild?.before(options);
    // The panel reads its fields when a key goes up, and so would miss what an IME or a paste puts there.
    panel.addEventListener('input', ({ target }) => target?.dispatchEvent(new Event('change')));
  }
  return true;
}

const scope = 'editor search-panel';
/** @param {import('@codemirror/view').Command} step @returns {import('@codemirror/view').Command} */
const inFind = (step) => (view) => (view.dom.querySelector('.cm-search') ? step(view) : openFind(view));
/** Tab is not among them, so it moves on as anywhere else. */
const keys = keymap.of([
  { key: 'Mod-f', run: openFind, scope },
  { key: 'Mod-g', run: inFind(findNext), shift: inFind(findPrevious), scope, preventDefault: true },
  { key: 'Escape', run: closeSearchPanel, scope },
  ...historyKeymap,
  ...standardKeymap,
]);

/**
 * @typedef {object} App
 * @property {(events: FrameEvents) => unknown} drawNow
 * @property {() => void} requestFrame
 * @property {(point: {x: number, y: number}) => {x: number, y: number}} unscaled
 * @property {string} mono
 */

export class SourceEditor {
  #app;
  #view;
  #known;
  /** What has changed since the text that the app knows. @type {import('@codemirror/state').ChangeSet | undefined} */
  #typed;
  #timer = 0;
  #pictureBytes = 0;
  /** @type {object} */
  #lastReport = {};
  #ended = new AbortController();

  /** @param {HTMLElement} host @param {SourceOpening & {text: string, size: number}} opening @param {App} app */
  constructor(host, opening, app) {
    this.#app = app;
    this.#known = new KnownText(opening);
    const caret = this.#known.toUnit(opening.caret);
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    const view = (this.#view = new EditorView({
      root,
      parent: root,
      doc: this.#known.doc,
      selection: { anchor: caret },
      scrollTo: caret > 0 ? EditorView.scrollIntoView(caret, { y: 'start' }) : undefined,
      extensions: this.#extensions(opening),
    }));
    view.dom.style.setProperty('--mono', app.mono);
    // Only the lines in sight are in the page, so a script reads the text as it would a field's.
    Object.defineProperty(view.contentDOM, 'value', { get: () => view.state.doc.toString() });
    host.focus = () => view.focus();
    // Back, or a button that takes no focus, as in Safari, could take the editor away in the middle of a composition.
    const finish = (/** @type {Event} */ { target }) => target !== host && this.#isComposing() && view.contentDOM.blur();
    for (const type of ['popstate', 'pointerdown']) addEventListener(type, finish, { capture: true, signal: this.#ended.signal });
    view.focus();
    app.requestFrame();
  }

  /** @param {SourceOpening} opening */
  #extensions({ name, phrases }) {
    const { drawNow, requestFrame } = this.#app;
    return [
      theme,
      keys,
      marks,
      history(),
      search({ top: true, literal: true }),
      highlightSpecialChars(),
      markdown(this.#known.doc),
      transfers(() => this.#pictureBytes, drawNow),
      EditorView.lineWrapping,
      EditorState.phrases.of(phrases),
      EditorView.contentAttributes.of({ 'aria-label': name, spellcheck: 'true', tabindex: '0' }),
      EditorView.updateListener.of((update) => this.#updated(update)),
      EditorView.domEventObservers({
        scroll: requestFrame,
        compositionend: () => void setTimeout(() => this.#tell()),
        blur: () => this.#typed && this.#tell(),
        click({ target }) {
          const clickedMark = /** @type {Element} */ (target).closest('mark')?.dataset.key;
          if (clickedMark) drawNow({ clickedMark });
        },
      }),
    ];
  }

  focus() {
    this.#view.focus();
  }

  destroy() {
    clearTimeout(this.#timer);
    this.#ended.abort();
    this.#view.destroy();
  }

  #isComposing() {
    return this.#view.compositionStarted && this.#view.root.activeElement === this.#view.contentDOM;
  }

  /** @param {import('@codemirror/view').ViewUpdate} update */
  #updated({ docChanged, changes, transactions, selectionSet, geometryChanged }) {
    if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) {
      this.#typed = this.#typed?.compose(changes) ?? changes;
      this.#tell();
    } else if (docChanged || selectionSet || geometryChanged) {
      this.#app.requestFrame();
    }
  }

  /** A keystroke gets its frame at once, so that it is stored before anything else can happen. */
  #tell() {
    clearTimeout(this.#timer);
    if (this.#isComposing()) this.#timer = window.setTimeout(() => this.#tell(), COMPOSITION_POLL_MS);
    else this.#app.drawNow({});
  }

  /** Pinyin that has not become characters yet is no part of it. */
  takeTyped() {
    const changes = this.#typed;
    if (!changes || this.#isComposing()) return undefined;
    this.#typed = undefined;
    return changes.empty ? undefined : this.#known.advance(changes, this.#view.state.doc);
  }

  /** On the page, if any of it is in sight. @param {{from: number, to: number}} range @param {DOMRect} frame */
  #boxOf({ from, to }, frame) {
    const view = this.#view;
    const drawn = view.visibleRanges.filter((each) => each.from <= to && from <= each.to);
    if (drawn.length === 0) return undefined;
    const first = view.coordsAtPos(Math.max(from, drawn[0].from), 1);
    const last = from === to ? first : view.coordsAtPos(Math.min(to, drawn[drawn.length - 1].to), -1);
    if (!first || !last || last.bottom < frame.top || first.top > frame.bottom) return undefined;
    const { x, y } = this.#app.unscaled({ x: Math.min(first.left, last.left), y: first.top });
    const end = this.#app.unscaled({ x: Math.max(first.right, last.right), y: last.bottom });
    return [x, y, end.x - x, end.y - y];
  }

  /** @param {DOMRect} frame */
  #top(frame) {
    const view = this.#view;
    const height = Math.max(0, frame.top - view.documentTop);
    const line = view.lineBlockAtHeight(height);
    const isLong = line.length > LONG_LINE;
    const passed = isLong ? Math.floor(line.length * Math.min(1, (height - line.top) / line.height)) : 0;
    const { y } = this.#app.unscaled({ x: 0, y: view.documentTop + (isLong ? height : line.top) });
    return { topOffset: this.#known.toByte(line.from + passed), topY: y };
  }

  /** See `SourceView`. Call `takeTyped` first. */
  report() {
    if (this.#isComposing()) return { ...this.#lastReport, composing: true };
    const { state, viewport, scrollDOM } = this.#view;
    const frame = scrollDOM.getBoundingClientRect();
    const inSight = marksIn(state, viewport).flatMap((mark) => {
      const box = this.#boxOf(mark, frame);
      return box ? [{ key: mark.key, box, ...this.#known.toPassage(mark) }] : [];
    });
    return (this.#lastReport = {
      composing: false,
      selection: this.#known.toPassage(state.selection.main),
      selectionBox: this.#boxOf(state.selection.main, frame),
      caretMark: markAt(state, state.selection.main.head),
      marks: inSight,
      ...this.#top(frame),
    });
  }

  /** Takes in someone else's changes, which Undo leaves alone. @param {(Passage & {text: string})[]} list */
  #follow(list) {
    const [view, known] = [this.#view, this.#known];
    const changes = view.state.changes(list.map((change) => ({ ...known.toRange(change), insert: toText(change.text) })));
    if (changes.empty) return;
    const annotations = [Transaction.addToHistory.of(false), Transaction.remote.of(true)];
    const transaction = view.state.update({ changes, effects: view.scrollSnapshot().map(changes), annotations });
    known.advance(changes, transaction.newDoc);
    view.dispatch(transaction);
  }

  /** @param {SourceRequests} requests */
  carryOut({ open, changes, settings, marks: given, replace, reveal, find }) {
    const [view, known] = [this.#view, this.#known];
    if (changes) this.#follow(changes);
    if (settings) {
      this.#pictureBytes = settings.pictureBytes;
      view.dom.style.setProperty('--inset', `${settings.inset}px`);
      view.dispatch({ effects: setActiveMark.of(settings.activeMark) });
    }
    // A text that is all in sight is continued at its end. The inset decides whether it is.
    if (open && view.scrollDOM.scrollHeight <= view.scrollDOM.clientHeight) view.dispatch({ selection: { anchor: view.state.doc.length } });
    if (given) {
      view.dispatch({ effects: setMarks.of(given.map((mark) => ({ ...mark, ...known.toRange(mark) }))) });
      this.#app.requestFrame();
    }
    if (reveal) {
      const { from } = known.toRange(reveal);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    }
    if (replace && !this.#typed) {
      const [{ from, to }, insert] = [known.toRange(replace), view.state.toText(replace.text)];
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true, annotations: isolateHistory.of('full') });
    }
    if (find) openFind(view);
  }
}
