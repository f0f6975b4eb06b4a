// The editor in the app's design tokens, which reach it as CSS variables and so follow the light and the dark theme.
import { EditorView } from '@codemirror/view';

/** @param {string} color @param {number} percent */
const tint = (color, percent) => `color-mix(in srgb, var(--${color}) ${percent}%, transparent)`;

const control = {
  boxSizing: 'border-box',
  height: 'var(--control)',
  margin: '0',
  padding: '0 10px',
  borderRadius: '6px',
  color: 'var(--text)',
  font: 'inherit',
};

export const theme = EditorView.theme({
  '&': {
    '--control': '32px',
    height: '100%',
    color: 'var(--text)',
    fontSize: '16px',
    whiteSpace: 'normal',
    userSelect: 'text',
    WebkitUserSelect: 'text',
    forcedColorAdjust: 'auto',
  },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: '24px', scrollbarWidth: 'thin', scrollbarColor: 'var(--divider) transparent' },
  '.cm-content': { padding: '16px var(--inset) 48px', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0' },
  '.cm-specialChar': { color: 'var(--muted)' },

  mark: { color: 'inherit', background: 'none', borderRadius: '2px', textUnderlineOffset: '4px' },
  'mark.lock': { background: tint('muted', 16), textDecoration: 'underline dotted var(--muted)' },
  'mark.comment': { background: tint('warning', 16), textDecoration: 'underline var(--warning)' },
  'mark.finding': { background: tint('plum', 12), textDecoration: 'underline dashed var(--plum)' },
  'mark.wrong-reference': { textDecoration: 'underline wavy var(--danger)' },
  'mark.planned-reference': { textDecoration: 'underline dotted var(--outline)' },
  '.active': { background: tint('warning', 26) },
  '.cm-searchMatch': { background: tint('accent', 18), borderRadius: '2px' },
  '.cm-searchMatch-selected': { background: tint('accent', 32), outline: '1px solid var(--accent)' },

  '.cm-panels': { background: 'var(--panel)', color: 'var(--text)' },
  '.cm-panels-top': { borderBlock: '1px solid var(--divider)' },
  '.cm-panel.cm-search': {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto auto var(--control)',
    alignItems: 'center',
    gap: '6px',
    padding: '8px var(--inset)',
    fontSize: '14px',
    '& .cm-textfield': { ...control, width: '100%', border: '1px solid var(--outline)', background: 'var(--page)' },
    '& .cm-button': { ...control, border: '1px solid var(--divider)', background: 'var(--raised)', fontWeight: '500' },
    '& button': { cursor: 'pointer' },
    '& button:hover': { background: 'var(--hover)' },
    '& :focus-visible': { outline: '2px solid var(--accent)', outlineOffset: '-1px' },
    '& ::placeholder': { color: 'var(--muted)', opacity: '1' },
    '& label': { display: 'flex', alignItems: 'center', margin: '0', color: 'var(--muted)', fontSize: 'inherit' },
    '& input[type=checkbox]': { margin: '0 6px 0 0', accentColor: 'var(--accent)' },
    '& [name=select], & br': { display: 'none' },
    '& [name=replace].cm-textfield': { gridColumn: '1' },
    '& [name=close]': { ...control, position: 'static', gridArea: '1 / 4', padding: '0', color: 'var(--muted)', fontSize: '20px' },
    '& .options': { gridColumn: '1 / -1', display: 'flex', flexWrap: 'wrap', gap: '4px 16px' },
  },
  // Safari zooms in on a field with smaller text.
  '@media (pointer: coarse)': { '&': { '--control': '44px' }, '.cm-panel.cm-search .cm-textfield': { fontSize: '16px' } },
});
