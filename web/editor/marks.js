// Locks, comments and the like: passages that stand out, and follow their text.
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';

/** @typedef {{key: string, look: string, title: string, from: number, to: number}} Mark */

/** @type {import('@codemirror/state').StateEffectType<Mark[]>} */
export const setMarks = StateEffect.define();
/** @type {import('@codemirror/state').StateEffectType<string>} */
export const setActiveMark = StateEffect.define();

/** @param {Mark} mark */
const decorate = ({ key, look, title, from, to }) =>
  Decoration.mark({ key, tagName: 'mark', class: look, attributes: { title, 'data-key': key } }).range(from, to);

const all = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const given = effects.find((effect) => effect.is(setMarks))?.value;
    return given ? Decoration.set(given.filter((/** @type {Mark} */ { from, to }) => from < to).map(decorate), true) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const activeKey = StateField.define({
  create: () => '',
  update: (key, { effects }) => effects.find((effect) => effect.is(setActiveMark))?.value ?? key,
});

/** Those that touch a range, in the order of the text. @param {import('@codemirror/state').EditorState} state @param {{from: number, to: number}} range */
export function marksIn(state, range) {
  /** @type {{key: string, from: number, to: number}[]} */
  const found = [];
  state.field(all).between(range.from, range.to, (from, to, { spec }) => void found.push({ key: spec.key, from, to }));
  return found.sort((a, b) => a.from - b.from);
}

/** The key of the shortest. @param {import('@codemirror/state').EditorState} state @param {number} at */
export const markAt = (state, at) => marksIn(state, { from: at, to: at }).sort((a, b) => a.to - a.from - (b.to - b.from))[0]?.key;

const ACTIVE = Decoration.mark({ class: 'active' });
const active = EditorView.decorations.of(({ state, viewport }) => {
  const marks = marksIn(state, viewport).filter(({ key }) => key === state.field(activeKey));
  return Decoration.set(marks.map(({ from, to }) => ACTIVE.range(from, to)));
});

export const marks = [all, activeKey, active];
