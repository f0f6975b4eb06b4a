// Markdown's colours, its lists, and the direction of each line.
import { deleteMarkupBackward, insertNewlineContinueMarkupCommand, markdownLanguage } from '@codemirror/lang-markdown';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState, Prec } from '@codemirror/state';
import { Decoration, EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: tags.heading, fontWeight: '600', color: 'var(--accent)' },
  { tag: tags.strong, fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
  { tag: [tags.link, tags.labelName], color: 'var(--accent)' },
  { tag: [tags.url, tags.string], color: 'var(--teal)' },
  { tag: tags.monospace, color: 'var(--plum)', fontFamily: 'var(--mono)', fontSize: '14px', lineHeight: '1' },
  { tag: [tags.quote, tags.comment, tags.processingInstruction, tags.contentSeparator, tags.atom], color: 'var(--muted)' },
]);

/** The parser reads a whole paragraph for each keystroke in it, so a text with a longer one is left plain. */
const LONGEST_PARAGRAPH = 50_000;

/** @param {import('@codemirror/state').Text} doc */
function languageFor(doc) {
  let length = 0;
  for (const line of doc.iterLines()) {
    length = line ? length + line.length : 0;
    if (length > LONGEST_PARAGRAPH) return [];
  }
  return markdownLanguage;
}

const language = new Compartment();
const afterLargeChange = EditorState.transactionExtender.of(({ changes, newDoc }) =>
  Math.abs(changes.newLength - changes.length) > LONGEST_PARAGRAPH ? { effects: language.reconfigure(languageFor(newDoc)) } : null,
);

const continueMarkup = insertNewlineContinueMarkupCommand({ nonTightLists: false });

/** A list that ends needs a blank line, or what is typed next would join its last item. @param {EditorView} view */
function continueOrEnd(view) {
  if (!continueMarkup(view)) return false;
  const { doc, selection } = view.state;
  const { number, length, from } = doc.lineAt(selection.main.head);
  if (length === 0 && number > 1 && doc.line(number - 1).text.trim() !== '')
    view.dispatch({ changes: { from, insert: '\n' }, selection: { anchor: from + 1 }, scrollIntoView: true, userEvent: 'input' });
  return true;
}

const OWN_DIRECTION = Decoration.line({ attributes: { dir: 'auto' } });
const directions = EditorView.decorations.of(({ viewportLineBlocks }) =>
  Decoration.set(viewportLineBlocks.map(({ from }) => OWN_DIRECTION.range(from))),
);

/** @param {import('@codemirror/state').Text} doc */
export const markdown = (doc) => [
  language.of(languageFor(doc)),
  afterLargeChange,
  syntaxHighlighting(colours),
  Prec.high(keymap.of([{ key: 'Enter', run: continueOrEnd }, { key: 'Backspace', run: deleteMarkupBackward }])),
  directions,
  EditorView.perLineTextDirection.of(true),
];
