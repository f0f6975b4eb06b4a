// Built by itself, and fetched when code is first shown.
export { default } from 'highlight.js/lib/common';
