// Syntax colours for code blocks. highlight.js is fetched when code is first shown, and yields spans, never HTML.

/** The scopes of each TokenKind in client/ui/markdown/highlighter.hpp, in its order. */
const KINDS = [
  ['subst', 'params'],
  ['keyword', 'doctag', 'selector-tag', 'name', 'template-tag', 'bullet'],
  ['string', 'regexp', 'code', 'link'],
  ['number', 'literal', 'symbol', 'meta'],
  ['comment', 'quote'],
  ['title', 'section', 'selector-id', 'selector-class'],
  ['attr', 'attribute', 'type', 'built_in', 'variable', 'template-variable'],
  ['addition'],
  ['deletion'],
];

const encoder = new TextEncoder();

/** Takes the place of highlight.js's HTML renderer. */
class SpanEmitter {
  /** @type {number[]} A length in UTF-8 bytes and a kind, for each span in turn. */
  spans = [];
  /** The kinds of the open scopes. A scope with no colour of its own keeps the one around it. */
  #open = [0];

  /** @param {string} scope */
  startScope(scope) {
    const kind = KINDS.findIndex((scopes) => scopes.includes(scope.replace(/\..*/, '')));
    this.#open.push(kind < 0 ? this.#kind() : kind);
  }

  endScope() {
    this.#open.pop();
  }

  openNode = this.startScope;
  closeNode = this.endScope;

  /** @param {string} text */
  addText(text) {
    if (text) this.spans.push(encoder.encode(text).length, this.#kind());
  }

  /** @param {SpanEmitter} inner */
  __addSublanguage(inner) {
    for (const value of inner.spans) this.spans.push(value);
  }

  finalize() {}

  toHTML() {
    return '';
  }

  #kind() {
    return this.#open.at(-1) ?? 0;
  }
}

/**
 * @param {() => void} onLoad Called once the grammars have arrived.
 * @returns {(language: string, code: string) => number[] | null} Gives a SpanEmitter's spans, or null until then.
 */
export function createHighlighter(onLoad) {
  /** @type {import('highlight.js').HLJSApi | undefined} */
  let library;
  /** @type {Promise<void> | undefined} */
  let loading;

  async function load() {
    await new Promise((resolve) => setTimeout(resolve)); // The frame that asked comes first.
    library = (await import('./grammars.js')).default;
    library.configure({ __emitter: SpanEmitter });
    onLoad();
  }

  return (language, code) => {
    loading ??= load().catch((error) => console.warn('Code is shown without colours.', error));
    if (!library) return null;
    if (!library.getLanguage(language)) return [];
    return /** @type {SpanEmitter} */ (library.highlight(code, { language, ignoreIllegals: true })._emitter).spans;
  };
}
